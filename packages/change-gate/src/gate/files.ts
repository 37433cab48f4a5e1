import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { git } from '../git.js';

/** The project's folder in both versions, and its files, which are relative to it. */
export interface Versions {
  base: string;
  current: string;
  /** Those of either version, without what git ignores. */
  files: string[];
  /** Those that were added, edited or removed. */
  changed: string[];
}

export function bytesAt(folder: string, file: string): Buffer | undefined {
  const location = path.join(folder, file);
  try {
    // A link may lead to a pipe, which would never end.
    return statSync(location).isFile() ? readFileSync(location) : undefined;
  } catch {
    return undefined;
  }
}

/** Compares bytes, since git's own diff overlooks a file that is marked `assume-unchanged`. Nothing if git fails. */
export function versionsOf(current: string, base: string, commit: string): Versions | undefined {
  const lists = [
    git(current, ['ls-tree', '-r', '-z', '--name-only', commit]),
    git(current, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
  ];
  if (lists.includes(undefined)) return undefined;
  const names = new Set(lists.flatMap((list) => String(list).split('\0')));
  const files = [...names].filter((file) => file && !file.split('/').includes('node_modules')).sort();
  const changed = files.filter((file) => {
    const [before, after] = [bytesAt(base, file), bytesAt(current, file)];
    return before && after ? !before.equals(after) : before !== after;
  });
  return { base, current, files, changed };
}
