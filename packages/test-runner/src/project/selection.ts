import { realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError, type ShardPosition } from '@isl-lang/evidence';
import { filesOfShard } from '../shard.js';

/** All paths are absolute, so none can be taken for a flag. */
export interface Selection {
  files: string[];
  byPattern: Map<string, string[]>;
  /** What a file or glob names although none of it looks like a test, so a framework's defaults would pass it over. */
  forced: string[];
}

const IGNORED = ['**/node_modules/**'];
const SCRIPTS = '**/*.{js,jsx,cjs,mjs,ts,tsx,cts,mts}';
const TEST_PLACE = /(^|\/)((tests?|specs?|__tests__)\/|test([-.][^/]+)$)/;
const SUPPORT_PLACE = /(^|\/)_*(fixtures?|helpers?|support|mocks)_*\/|\.d\.[cm]?ts$/;

export function isNamedLikeTest(file: string): boolean {
  return /[._-](test|spec)\.\w+$/.test(file);
}

export async function selectFiles(patterns: readonly string[], cwd: string): Promise<Selection | PipelineError> {
  const exclusions = patterns.filter((pattern) => pattern.startsWith('!') && !statOf(pattern, cwd));
  const inclusions = patterns.filter((pattern) => !exclusions.includes(pattern));
  if (inclusions.length === 0) return noMatch(patterns.join(', '));
  const excluded = new Set((await Promise.all(exclusions.map((pattern) => expand(pattern.slice(1), cwd)))).flat());

  const byPattern = new Map<string, string[]>();
  const forced: string[] = [];
  for (const pattern of inclusions) {
    const files = (await expand(pattern, cwd)).filter((file) => !excluded.has(file));
    if (files.length === 0) return noMatch(pattern);
    byPattern.set(pattern, files);
    if (!statOf(pattern, cwd)?.isDirectory() && !files.some(isNamedLikeTest)) forced.push(...files);
  }
  return { files: [...new Set([...byPattern.values()].flat())].sort(), byPattern, forced };
}

export function sliceOf({ files, byPattern, forced }: Selection, shard: ShardPosition): Selection {
  const own = new Set(filesOfShard(files, shard));
  const isOwn = (file: string): boolean => own.has(file);
  // Whether a pattern is in vain can be told only from all of its files.
  const whole = [...byPattern].filter(([, matches]) => matches.every(isOwn));
  return { files: [...own], byPattern: new Map(whole), forced: forced.filter(isOwn) };
}

async function expand(pattern: string, cwd: string): Promise<string[]> {
  if (pattern === '') return [];
  const target = path.resolve(cwd, pattern);
  const stats = statOf(pattern, cwd);
  if (stats?.isFile()) return [realpathSync.native(target)];

  const { glob } = await import('tinyglobby');
  const options = { absolute: true, expandDirectories: false, ignore: IGNORED };
  const found = stats
    ? (await glob(SCRIPTS, { ...options, cwd: target })).filter((file) => mayHoldTests(path.relative(cwd, file)))
    : await glob(pattern, { ...options, cwd });
  return found.map((file) => realpathSync.native(file));
}

/** A folder may also hold the code under test, which must not be run as a test. */
function mayHoldTests(relativePath: string): boolean {
  const file = relativePath.replaceAll(path.sep, '/');
  return isNamedLikeTest(file) || (TEST_PLACE.test(file) && !SUPPORT_PLACE.test(file));
}

function statOf(pattern: string, cwd: string): Stats | undefined {
  try {
    return statSync(path.resolve(cwd, pattern));
  } catch {
    return undefined;
  }
}

function noMatch(pattern: string): PipelineError {
  return createError('test_failure', `No test file matches "${pattern}".`, {
    suggestion: 'Give a file, a folder of tests or a glob such as "test/**/*.test.js", relative to the project.',
  });
}
