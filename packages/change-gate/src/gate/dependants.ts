import path from 'node:path';
import { isTestFile } from '@isl-lang/test-audit';
import { bytesAt, type Versions } from './files.js';

/** These decide what any import or operator means. */
const SETTINGS = /^(?:[tj]sconfig.*\.json|package\.json|Cargo\.toml|go\.mod|build\.zig)$/;
/** These speak for their folder, and the files under it use them without a name. */
const OF_FOLDER = /^(?:index\.\w+|__init__\.py|(?:mod|lib|main)\.rs|.*\.go)$/;
const INCLUDED = /\.(?:h|inc|def|json)$/i;

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/**
 * The changed files, and the source files that may depend on one: those that have its name in their text or their path,
 * and so on. This takes in too much on purpose, and needs no resolver for each of seven languages.
 */
export function affectedFiles({ current, files, changed }: Versions, isSource: (file: string) => boolean): string[] {
  const waiting = new Map(
    files
      .filter((file) => isSource(file) || INCLUDED.test(file))
      .map((file) => [file, new Set(wordsIn(`${file} ${bytesAt(current, file) ?? ''}`))]),
  );
  const affected = new Set(changed);
  for (const file of affected) {
    waiting.delete(file);
    const { dir, base, name, ext } = path.posix.parse(file);
    const isOfFolder = OF_FOLDER.test(base);
    const spelling =
      ext === '.isl' ? ['implements'] : wordsIn(isOfFolder ? path.posix.basename(dir) : name.replace(/\.d$/, ''));
    if (!isSource(file) && !INCLUDED.test(file) && !SETTINGS.test(base) && ext !== '.isl') continue;
    const reaches = (other: string, words: Set<string>): boolean =>
      (base === 'conftest.py' && isTestFile(other)) ||
      spelling.every((word) => words.has(word)) ||
      ((isOfFolder || SETTINGS.test(base)) && (!dir || other.startsWith(`${dir}/`)));
    for (const [other, words] of waiting) if (reaches(other, words)) affected.add(other);
  }
  return [...affected].sort();
}
