import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plan } from '../frameworks/framework.js';
import { isNamedLikeTest } from '../project/selection.js';
import type { TestResult } from '../types.js';
import { shorten } from './excerpts.js';
import type { Report } from './read.js';

const NO_TESTS_MESSAGE = 'the file defines no tests';

function absolute(file: string, cwd: string): string {
  return path.resolve(cwd, file.startsWith('file:') ? fileURLToPath(file) : file);
}

/** The files that the framework took. */
export function filesIn({ events }: Report, cwd: string): Set<string> {
  return new Set(events.flatMap((event) => (event.type !== 'end' && event.file ? absolute(event.file, cwd) : [])));
}

/** The tests by file, and within a file as the framework reported them. A file's own result is named after it. */
export function resultsOf(report: Report, { cwd, selection }: Plan): TestResult[] {
  const relative = (file: string): string => path.relative(cwd, absolute(file, cwd)).replaceAll(path.sep, '/');
  const results: TestResult[] = [];
  const hollow = new Set<string>();
  for (const event of report.events) {
    if (event.type === 'file' && event.hollow) hollow.add(relative(event.file));
    if (event.type !== 'test') continue;
    const file = event.file && relative(event.file);
    const message = event.status === 'failed' && shorten(event.message ?? '', cwd);
    const name = event.name || file || 'unnamed test';
    results.push({ name, ...(file && { file }), status: event.status, ...(message && { message }) });
  }

  // A file that is not named like a test may be a helper, which Mocha and node:test load along with the tests.
  const withResults = new Set(results.map(({ file }) => file));
  for (const file of hollow) {
    if (withResults.has(file) || !isNamedLikeTest(file)) continue;
    results.push({ name: file, file, status: 'failed', message: NO_TESTS_MESSAGE });
  }

  const taken = filesIn(report, cwd);
  const leftOut = report.complete ? (selection?.files ?? []).filter((file) => !taken.has(file)) : [];
  for (const file of leftOut.filter(isNamedLikeTest).map(relative)) {
    results.push({ name: file, file, status: 'skipped', message: "left out by the framework's configuration" });
  }
  return results.sort(({ file: left = '' }, { file: right = '' }) => Number(left > right) - Number(left < right));
}
