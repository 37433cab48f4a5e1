import { existsSync } from 'node:fs';
import path from 'node:path';

export function isPackage(folder: string): boolean {
  return existsSync(path.join(folder, '__init__.py'));
}

/** The folder from which absolute imports start: the nearest one that is no package. */
export function rootAbove(folder: string): string {
  return isPackage(folder) && path.dirname(folder) !== folder ? rootAbove(path.dirname(folder)) : folder;
}

/** The path, without an extension, of what the file at `location` means by a module such as `..rates` or `shop.tax`. */
export function pathOfModule(location: string, name: string): string {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const folder = path.dirname(location);
  const base = dots === 0 ? rootAbove(folder) : path.join(folder, '../'.repeat(dots - 1));
  return path.resolve(base, ...name.slice(dots).split('.'));
}
