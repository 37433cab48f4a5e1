import { randomUUID } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';

/** Nothing else in the folder is ever deleted. A draft is left by a run that was killed. */
const OWN_FILE = /^[\da-f]{64}\.json(?:\.[\da-f-]{36})?$/;
const MAX_ENTRY_BYTES = 8 * 2 ** 20;
/** What the smallest file takes on a disk. */
const BLOCK_BYTES = 4096;
const HOUR_MS = 3_600_000;

/** A cache that fails must cost only time. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** JSON values by their hash, in a folder that several runs may share. No method throws. */
export class Store {
  #isUsed = false;

  constructor(private readonly folder: string) {}

  read(hash: string): unknown {
    const file = this.#fileOf(hash);
    return attempt((): unknown => {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size > MAX_ENTRY_BYTES) return undefined;
      if (Date.now() - stats.mtimeMs > HOUR_MS) attempt(() => utimesSync(file, new Date(), new Date()));
      return JSON.parse(readFileSync(file, 'utf8'));
    });
  }

  write(hash: string, value: unknown): void {
    const text = JSON.stringify(value);
    if (Buffer.byteLength(text) > MAX_ENTRY_BYTES) return;
    if (!this.#isUsed) {
      this.#isUsed = true;
      attempt(() => mkdirSync(this.folder, { recursive: true }));
      attempt(() => writeFileSync(path.join(this.folder, '.gitignore'), '*\n', { flag: 'wx' }));
    }
    const draft = `${this.#fileOf(hash)}.${randomUUID()}`;
    try {
      writeFileSync(draft, text, { flag: 'wx' });
      renameSync(draft, this.#fileOf(hash));
    } catch {
      attempt(() => rmSync(draft, { force: true }));
    }
  }

  /** If this run has added anything, drops what was used longest ago until the rest fits. */
  prune(maxBytes: number): void {
    if (!this.#isUsed) return;
    const entries = (attempt(() => readdirSync(this.folder)) ?? [])
      .filter((name) => OWN_FILE.test(name))
      .flatMap((name) => {
        const file = path.join(this.folder, name);
        const stats = attempt(() => lstatSync(file));
        return stats ? [{ file, used: stats.mtimeMs, bytes: Math.max(stats.size, BLOCK_BYTES) }] : [];
      });
    let total = 0;
    for (const { file, bytes } of entries.sort((a, b) => b.used - a.used)) {
      total += bytes;
      if (total > maxBytes) attempt(() => rmSync(file));
    }
  }

  #fileOf(hash: string): string {
    return path.join(this.folder, `${hash}.json`);
  }
}
