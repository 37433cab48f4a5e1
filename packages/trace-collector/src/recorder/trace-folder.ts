import { TRACE_VERSION } from '@isl-lang/evidence/internal/values';
import { TRACE_DIR_VARIABLE, type UnrecordedReason } from '../protocol.js';
import { shared, sharedIfCreated } from './shared.js';

const STDERR = 2;

/** Writes synchronously, because test workers are ended without a chance to flush. */
export class TraceFolder {
  private readonly callsFile: string;

  constructor(private readonly folder: string) {
    this.callsFile = this.loudly(() => this.createFile('calls'));
  }

  append(call: object): void {
    this.loudly(() => appendLine(this.callsFile, call));
  }

  /** Keeps the run from being proven, until the returned function is called. The file's name gives the behavior. */
  markUnrecorded(behavior: string, reason: UnrecordedReason): () => void {
    const file = this.loudly(() => this.createFile(behavior.replace(/[^\w.-]/g, '_').slice(0, 100)));
    this.loudly(() => appendLine(file, { v: TRACE_VERSION, unrecorded: reason }));
    return () => this.loudly(() => shared().fs.unlinkSync(file));
  }

  private createFile(name: string): string {
    const { mkdirSync, openSync, closeSync } = shared().fs;
    mkdirSync(this.folder, { recursive: true });
    // The clock may be fake; only the exclusive open makes the name unique.
    for (let serial = process.hrtime.bigint(); ; serial++) {
      const file = `${this.folder}/${name}-${process.pid}-${serial}.jsonl`;
      try {
        closeSync(openSync(file, 'wx', 0o600));
        return file;
      } catch (thrown) {
        if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') throw thrown;
      }
    }
  }

  private loudly<T>(write: () => T): T {
    try {
      return write();
    } catch (cause) {
      const message =
        `isl could not write to the trace folder ${this.folder} (${(cause as Error).message}). ` +
        'A lost call could hide a violation: keep the folder writable and in place while tests run.';
      const error = new Error(message, { cause });
      // The code under test may catch the throw, but it cannot catch this.
      void Promise.reject(error);
      shared().fs.writeSync(STDERR, `${message}\n`);
      throw error;
    }
  }
}

/** Never creates the file: if it is gone, so are the calls before this one. */
function appendLine(file: string, line: object): void {
  const { openSync, writeSync, closeSync, constants } = shared().fs;
  const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_APPEND);
  try {
    for (let written = 0; written < bytes.length; ) {
      const count = writeSync(descriptor, bytes, written);
      if (!(count > 0)) throw new Error('nothing was written');
      written += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The first answer is remembered, since tests clear the environment and change directory. */
function folderPath(): string | undefined {
  const given = globalThis.process?.env?.[TRACE_DIR_VARIABLE];
  const first = sharedIfCreated()?.firstFolder;
  if (!given || given === first?.given) return first?.resolved;
  const resolved = process.getBuiltinModule('node:path').resolve(given);
  shared().firstFolder ??= { given, resolved };
  return resolved;
}

const pathAtLoad = folderPath();
const folders = new Map<string, TraceFolder>();

/** Undefined outside a verification run. */
export function currentTraceFolder(): TraceFolder | undefined {
  const path = folderPath() ?? pathAtLoad;
  if (path === undefined) return undefined;
  const folder = folders.get(path) ?? new TraceFolder(path);
  folders.set(path, folder);
  return folder;
}
