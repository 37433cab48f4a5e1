import path from 'node:path';
import type { Storage } from '../../../files/storage.js';

type Listing = Pick<Storage, 'realPathOf'>;

/** `pathOfModule`, for one importer. */
export type PathOf = (name: string) => string;

export function isPackage(folder: string, files: Listing): boolean {
  return files.realPathOf(path.join(folder, '__init__.py')) !== undefined;
}

/** The folder from which absolute imports start: the nearest one that is no package. */
export function rootAbove(folder: string, files: Listing): string {
  return isPackage(folder, files) && path.dirname(folder) !== folder ? rootAbove(path.dirname(folder), files) : folder;
}

/** The path, without an extension, of what the file at `location` means by a module such as `..rates` or `shop.tax`. */
export function pathOfModule(location: string, name: string, files: Listing): string {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const folder = path.dirname(location);
  const base = dots === 0 ? rootAbove(folder, files) : path.join(folder, '../'.repeat(dots - 1));
  return path.resolve(base, ...name.slice(dots).split('.'));
}
