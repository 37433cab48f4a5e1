import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { bytesAt, type Versions } from './files.js';

const WAYS_TO_SKIP =
  /\b(?:importorskip|skip_?if|skipUnless|skipTest|runIf|xfail|__test__|collect_ignore\w*|pytest_ignore_collect|pytest_collection_modifyitems)\b|\.skip\b|\bskip\s*:/gi;
/** By default, pytest or the runners of JavaScript do not look in these. */
const UNSEARCHED = /(?:^|\/)(?:\.[^/]+|dist)\/|(?:^|\/)(?:build|venv|[^/]+\.egg)\/.*\.py$/;

export const isSearched = (file: string): boolean => !UNSEARCHED.test(file);

/** Reading cannot tell whether a skip under a condition applies, so a new one in a file of tests needs a reviewer. */
export function newSkips({ base, current }: Versions, files: readonly string[]): ClauseResult[] {
  return files.flatMap((file) => {
    const [before, after] = [base, current].map(
      (folder) => bytesAt(folder, file)?.toString().match(WAYS_TO_SKIP) ?? [],
    );
    const isNewTestFile = !bytesAt(base, file) && !file.endsWith('conftest.py');
    if (isNewTestFile || (after?.length ?? 0) <= (before?.length ?? 0)) return [];
    return createClauseResult({
      ...{
        clauseId: `${file}_skips`,
        type: 'test',
        behavior: file,
        expression: 'its tests still run',
        rule: 'skipped-test',
      },
      ...{ status: 'not_proven', unknownCategory: 'missing_data', sourceLocation: { file, line: 1, column: 1 } },
      reason: `this change adds a way to skip tests; the file now has ${[...new Set(after)].join(', ')}`,
      suggestion: 'undo that, or have a reviewer accept it',
    });
  });
}
