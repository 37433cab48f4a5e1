import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { bytesAt, type Versions } from './files.js';

const WAYS_TO_SKIP = [
  /\b(?:importorskip|skip_?if|skipUnless|skipTest|runIf|xfail|expectedFailure|__test__)\b|\.(?:skip|fails|failing)\b|\b(?:skip|fails)\s*:/gi,
  /\b(?:collect_ignore\w*|pytest_ignore_collect|pytest_collection_modifyitems|del[ \t]+[tT]est\w*)\b/g,
  // pytest does not collect a class that has a constructor.
  /^class Test[^\n]*\n(?:[ \t][^\n]*\n|\r?\n)*?[ \t]+def (__init__|__new__)\b/gm,
  /\b(if)\b[^\n]{0,200}?(?:\b(?:process\.(?:env|platform)|os\.(?:environ|getenv)|sys\.platform)\b|\)\s*(?:\{\s*)?(?:it|test|describe)[.(])/g,
];
/** The names that every runner of the language takes for tests. */
const USUAL_NAME = /(?:^|\/)test_[^/]*\.py$|_test\.py$|\.(?:test|spec)\.\w+$/;
/** By default, pytest or the runners of JavaScript do not look in these. */
const UNSEARCHED = /(?:^|\/)(?:\.[^/]+|dist)\/|(?:^|\/)(?:build|venv|[^/]+\.egg)\/.*\.py$/;

export const isSearched = (file: string): boolean => !UNSEARCHED.test(file);

/** Whether a runner that found a test in one file is sure to find it in the other. */
export const isFoundAfterMove = (from: string, to: string): boolean => USUAL_NAME.test(to) || !USUAL_NAME.test(from);

function skipsIn(text = ''): string[] {
  return WAYS_TO_SKIP.flatMap((way) => [...text.matchAll(way)].map(([whole, word]) => word ?? whole));
}

/** Reading cannot tell whether a skip under a condition applies, so a new one in a file of tests needs a reviewer. */
export function newSkips({ base, current }: Versions, files: readonly string[]): ClauseResult[] {
  return files.flatMap((file) => {
    const [before, after] = [base, current].map((folder) => skipsIn(bytesAt(folder, file)?.toString()));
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
