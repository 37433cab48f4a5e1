import { statSync } from 'node:fs';
import path from 'node:path';
import { SOURCE_EXTENSIONS } from '../project.js';
import { searchFolder } from './search.js';

/** Absolute paths. Without `next`, the file is gone. */
export interface FilePair {
  old: string;
  next?: string;
}

export function kindAt(location: string): 'file' | 'folder' | undefined {
  try {
    return statSync(location).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** A file that went from JavaScript to TypeScript is still the same file. */
function successorOf(location: string): string | undefined {
  return [location, location.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')].find((each) => kindAt(each) === 'file');
}

/** Each source file at or under `old`, with the one in the same place under `next`. */
export function filePairs(old: string, next: string, oldRoot: string): FilePair[] {
  if (kindAt(old) !== 'folder') return [{ old, next: successorOf(next) }];
  const isSource = (name: string): boolean => SOURCE_EXTENSIONS.includes(path.extname(name).toLowerCase());
  return searchFolder(old, oldRoot, isSource).map((file) => ({
    old: file,
    next: successorOf(path.join(next, path.relative(old, file))),
  }));
}
