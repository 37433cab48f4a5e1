import { type ClauseResult, createClauseResult, type PipelineError, type Warning } from '@isl-lang/evidence';
import { type AuditReport, TestAuditor } from '@isl-lang/test-audit';
import { bytesAt, type Versions } from './files.js';
import { isFoundAfterMove, isSearched, newSkips } from './skips.js';

async function auditAll(cwd: string, files: readonly string[], assertions: readonly string[]): Promise<AuditReport> {
  const [auditor, reports] = [new TestAuditor({ cwd, assertions }), [] as AuditReport[]];
  for (const file of files) if (bytesAt(cwd, file)) reports.push(await auditor.audit(file));
  return {
    clauses: reports.flatMap(({ clauses }) => clauses),
    warnings: reports.flatMap(({ warnings }) => warnings),
    errors: reports.flatMap(({ errors }): PipelineError[] => errors),
  };
}

const fileOf = ({ clauseId, expression }: ClauseResult): string => clauseId.slice(0, -` > ${expression}`.length);
const runs = ({ status, rule }: ClauseResult): boolean => status !== 'skipped' || rule !== undefined;

function withdrawn(
  { clauseId, behavior, expression, sourceLocation }: ClauseResult,
  rule: string,
  reason: string,
): ClauseResult {
  return createClauseResult({
    ...{ clauseId, type: 'test', behavior, expression, sourceLocation, rule, reason },
    ...{ status: 'not_proven', unknownCategory: 'missing_data', suggestion: 'undo that, or have a reviewer accept it' },
  });
}

/** Pairs each test with its earlier self: the same name in the same file, or else in any. What is left over is lost. */
function pairTests(
  before: readonly ClauseResult[],
  after: readonly ClauseResult[],
): { earlier: Map<ClauseResult, ClauseResult>; lost: ClauseResult[] } {
  const [earlier, lost] = [new Map<ClauseResult, ClauseResult>(), new Set(before)];
  for (const key of ['clauseId', 'expression'] as const) {
    const byKey = new Map<string, ClauseResult[]>();
    for (const test of lost) byKey.set(test[key], [...(byKey.get(test[key]) ?? []), test]);
    for (const test of after) {
      const namesakes = (!earlier.has(test) && byKey.get(test[key])) || [];
      const old = namesakes.find((each) => lost.has(each) && isFoundAfterMove(fileOf(each), fileOf(test)));
      if (old && lost.delete(old)) earlier.set(test, old);
    }
  }
  return { earlier, lost: [...lost].filter(runs) };
}

/** What a change did to the tests in `files`. A fault that the base had already is only a warning. */
export async function compareTests(
  versions: Versions,
  files: readonly string[],
  assertions: readonly string[],
): Promise<AuditReport> {
  const [before, after] = [
    await auditAll(versions.base, files, assertions),
    await auditAll(
      versions.current,
      files.filter((file) => isSearched(file) || bytesAt(versions.base, file)),
      assertions,
    ),
  ];
  const { earlier, lost } = pairTests(before.clauses, after.clauses);
  const [clauses, warnings]: [ClauseResult[], Warning[]] = [[], []];
  const warn = (code: string, { sourceLocation: location }: ClauseResult, message: string): number =>
    warnings.push({ code, message, location });
  const changed = new Set(versions.changed);

  for (const test of after.clauses) {
    const { status, rule, expression } = test;
    const old = earlier.get(test);
    const isAsBefore = old?.status === status && old.rule === rule;
    if (status === 'proven') clauses.push(...(changed.has(fileOf(test)) ? [test] : []));
    else if (isAsBefore) {
      if (status === 'violated')
        warn('cannot-fail', test, `the test "${expression}" could not fail before this change either`);
    } else if (status !== 'skipped') clauses.push(test);
    else if (rule)
      clauses.push(withdrawn(test, 'waived-test', `it cannot fail, and this change waives that (${test.reason})`));
    else if (old && runs(old)) clauses.push(withdrawn(test, 'skipped-test', 'this change skips it'));
    else warn('skipped-test', test, `the test "${expression}" is skipped`);
  }

  const added = after.clauses.filter((test) => !earlier.has(test) && test.status === 'proven');
  for (const test of lost) {
    const heir = added.findIndex((each) => fileOf(each) === fileOf(test));
    const [renamed] = heir < 0 ? [] : added.splice(heir, 1);
    if (renamed)
      warn('replaced-test', renamed, `the test "${test.expression}" is gone, and "${renamed.expression}" is new`);
    else clauses.push(withdrawn(test, 'deleted-test', 'this change deletes it'));
  }

  const wasFocused = new Set(before.warnings.map(({ message }) => message));
  for (const { code, message, location } of after.warnings) {
    if (code !== 'focused-test' || wasFocused.has(message)) continue;
    const test = after.clauses.find(({ sourceLocation }) => sourceLocation?.file === location?.file) as ClauseResult;
    clauses.push(
      withdrawn(
        { ...test, sourceLocation: location, behavior: location?.file, expression: 'no test is focused' },
        code,
        message,
      ),
    );
  }
  const blamed = new Set(clauses.filter(({ rule }) => rule === 'skipped-test').map(fileOf));
  const watched = versions.changed.filter(
    (file) => (files.includes(file) || file.endsWith('conftest.py')) && !blamed.has(file),
  );
  return { clauses: [...clauses, ...newSkips(versions, watched)], warnings, errors: after.errors };
}
