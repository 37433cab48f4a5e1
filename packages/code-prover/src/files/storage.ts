import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { searchFolder } from './search.js';

const MAX_SOURCE_SIZE = 2 * 2 ** 20;

/** Where source files are read from. Its paths are absolute. */
export interface Storage {
  /** The file's bytes, or why there are none. */
  bytesAt(location: string): Uint8Array | string;
  /** Nothing if there is no such file or folder. */
  realPathOf(location: string): string | undefined;
  /** The wanted files under a folder, each with a digest of its content. */
  digestsUnder(root: string, isWanted: (name: string) => boolean): [location: string, digest: string][];
}

const TOO_LARGE = 'it is larger than 2 MiB';

const digestOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function digestAt(location: string): string {
  try {
    return digestOf(readFileSync(location));
  } catch {
    return location;
  }
}

export const DISK: Storage = {
  bytesAt(location: string): Uint8Array | string {
    try {
      const stats = statSync(location);
      if (!stats.isFile()) return 'it is not a regular file';
      return stats.size > MAX_SOURCE_SIZE ? TOO_LARGE : readFileSync(location);
    } catch (thrown) {
      return `it cannot be read (${(thrown as NodeJS.ErrnoException).code})`;
    }
  },
  realPathOf: (location: string): string | undefined => (existsSync(location) ? realpathSync(location) : undefined),
  digestsUnder: (root, isWanted) =>
    searchFolder(root, root, isWanted).map((location) => [location, digestAt(location)]),
};

/** Without `texts`, the disk. With them, nothing else exists. */
export function storageOf(cwd: string, texts?: Readonly<Record<string, string>>): Storage {
  if (!texts) return DISK;
  const given = Object.entries(texts).map(([file, text]) => ({ location: path.resolve(cwd, file), text }));
  const files = new Map(given.map(({ location, text }) => [location, Buffer.from(text)]));
  const broken = new Set(given.filter(({ text }) => /\p{Cs}/u.test(text)).map(({ location }) => location));
  return {
    bytesAt(location: string): Uint8Array | string {
      const bytes = files.get(location) ?? 'it is not among the texts';
      if (broken.has(location)) return 'it holds half of a surrogate pair, which UTF-8 cannot spell';
      return bytes.length > MAX_SOURCE_SIZE ? TOO_LARGE : bytes;
    },
    realPathOf: (location: string): string | undefined => (files.has(location) ? location : undefined),
    digestsUnder: (root, isWanted) =>
      [...files]
        .filter(([location]) => location.startsWith(path.join(root, path.sep)) && isWanted(path.basename(location)))
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([location, bytes]) => [location, digestOf(bytes)]),
  };
}

export function decodeSource(bytes: Uint8Array): { text: string } | string {
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0')) return 'it holds NUL bytes, as UTF-16 does; save it as UTF-8';
  // Different bytes would be read as one character, and so different texts as equal.
  if (isUtf8(bytes)) return { text };
  return `line ${text.slice(0, text.indexOf('\ufffd')).split('\n').length} is not UTF-8; save the file as UTF-8`;
}
