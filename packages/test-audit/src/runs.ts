import type { ClauseResult, Warning } from '@isl-lang/evidence';
import { type AuditOptions, TestAuditor } from './auditor.js';

/** A test as its runner reported it. Its suites come before its title, each followed by ` > `. */
export interface RanTest {
  name: string;
  file?: string;
  status: 'passed' | 'failed' | 'skipped';
}

export interface RunAudit {
  /** One violated clause for each test in the source that passed and cannot fail. */
  clauses: ClauseResult[];
  /** How many of the passed tests those stand for. */
  hollow: number;
  warnings: Warning[];
}

const PLACEHOLDER = /%[sdifjop#$]|\$\{.*?\}|\$[\w.]+/;

/** A name that is computed stands for any that it could come to. */
function patternOf({ expression }: ClauseResult): RegExp {
  const pieces = expression.split(PLACEHOLDER).map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}$`, 's');
}

/** Jest joins the parts of a name with a space alone. */
const plain = (name: string): string => name.replaceAll(' > ', ' ');

/** Whether this finding is of a test that lacks an assertion only because the spec asserts for it. */
export function drivesRecordedCalls(clause: ClauseResult, recordingTests: Iterable<string>): boolean {
  const pattern = patternOf({ ...clause, expression: plain(clause.expression) });
  const lacksAssertion = clause.rule ? clause.rule === 'no-assertion' : clause.status === 'not_proven';
  return lacksAssertion && [...recordingTests].some((name) => pattern.test(plain(name)));
}

/**
 * Finds the passed tests of a run that cannot fail. One that has no assertion is fair if it made a recorded call, since
 * the spec then does the asserting. `recordingTests` gives the names of those, and is called only if that matters.
 */
export async function auditRun(
  tests: readonly RanTest[],
  recordingTests: () => Promise<Iterable<string>>,
  options: AuditOptions = {},
): Promise<RunAudit> {
  const auditor = new TestAuditor(options);
  const passed = tests.filter(({ status }) => status === 'passed');
  const [found, warnings]: [Map<RanTest, ClauseResult>, Warning[]] = [new Map(), []];
  for (const file of new Set(passed.flatMap((test) => test.file ?? []))) {
    const { clauses, errors } = await auditor.audit(file);
    for (const { message, location } of errors)
      warnings.push({ code: 'not-audited', message: `its tests were not audited: ${message}`, location });
    if (clauses.every(({ status }) => status !== 'violated')) continue;
    const patterns = clauses.map(patternOf);
    for (const test of passed.filter((each) => each.file === file)) {
      const exact = clauses.filter(({ expression }) => expression === test.name);
      const [first, ...others] = exact.length > 0 ? exact : clauses.filter((_, at) => patterns[at]?.test(test.name));
      // A name that several tests may have is blamed only if all of them deserve it.
      if (first && [first, ...others].every(({ status }) => status === 'violated')) found.set(test, first);
    }
  }
  const drivers = [...found].filter(([, { rule }]) => rule === 'no-assertion').map(([test]) => test);
  const recording = new Set(drivers.length > 0 ? [...(await recordingTests())].map(plain) : []);
  for (const test of drivers) if (recording.has(plain(test.name))) found.delete(test);
  return { clauses: [...new Set(found.values())], hollow: found.size, warnings };
}
