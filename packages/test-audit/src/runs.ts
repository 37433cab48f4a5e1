import { type ClauseResult, createClauseResult, type Warning } from '@isl-lang/evidence';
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

/** The clauses of a file that a test which ran may have come from. */
function sourcesOf({ name }: RanTest, clauses: readonly ClauseResult[]): ClauseResult[] {
  const exact = clauses.filter(({ expression }) => expression === name);
  return exact.length > 0 ? exact : clauses.filter((clause) => patternOf(clause).test(name));
}

/**
 * `clauses` without those of tests that lack an assertion only because the spec asserts for them. A call holds the name
 * of its test and not the file, so a name that two tests share excuses neither.
 */
export function withoutDrivers(
  clauses: readonly ClauseResult[],
  tests: readonly RanTest[],
  recordingTests: Iterable<string>,
): ClauseResult[] {
  const recording = new Set([...recordingTests].map(plain));
  const ran = tests.filter(({ status }) => status !== 'skipped');
  return clauses.flatMap((clause): ClauseResult[] => {
    if (clause.rule ? clause.rule !== 'no-assertion' : clause.status !== 'not_proven') return [clause];
    const isIn = ({ clauseId }: ClauseResult, { file }: RanTest): boolean => clauseId.startsWith(`${file} > `);
    const own = ran.filter(
      (test) =>
        isIn(clause, test) &&
        sourcesOf(
          test,
          clauses.filter((each) => isIn(each, test)),
        ).includes(clause),
    );
    if (own.length === 0 || own.some(({ name }) => !recording.has(plain(name)))) return [clause];
    const hasNamesake = own.some((test) => ran.some((other) => other.name === test.name && !own.includes(other)));
    const isShared = own.some(
      (test) =>
        sourcesOf(
          test,
          clauses.filter((each) => isIn(each, test)),
        ).length > 1,
    );
    if (!hasNamesake && !isShared) return [];
    return [
      createClauseResult({
        ...clause,
        ...{ status: 'not_proven', unknownCategory: 'missing_data', rule: undefined },
        reason: 'it has no assertion, and the recorded calls under its name may be those of another test',
        suggestion: 'give it a name of its own, or an assertion',
      }),
    ];
  });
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
    for (const test of passed.filter((each) => each.file === file)) {
      const [first, ...others] = sourcesOf(test, clauses);
      // A name that several tests may have is blamed only if all of them deserve it.
      if (first && [first, ...others].every(({ status }) => status === 'violated')) found.set(test, first);
    }
  }
  const drivers = [...found].filter(([, { rule }]) => rule === 'no-assertion').map(([test]) => test);
  const recording = new Set(drivers.length > 0 ? [...(await recordingTests())].map(plain) : []);
  for (const test of drivers) if (recording.has(plain(test.name))) found.delete(test);
  return { clauses: [...new Set(found.values())], hollow: found.size, warnings };
}
