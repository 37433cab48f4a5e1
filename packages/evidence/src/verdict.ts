import { type ClauseResult, countClauses } from './clause.js';
import type { ErrorCategory, PipelineError } from './errors.js';
import type { ShardPosition } from './shard.js';
import type { TestCounts } from './tests.js';
import { plural } from './wording.js';

export type Verdict = 'PROVEN' | 'FAILED' | 'INCOMPLETE_PROOF';

/** All that a verdict rests on. `tests` is present exactly when tests were asked for. */
export interface Findings {
  clauses: readonly ClauseResult[];
  errors?: readonly PipelineError[];
  tests?: TestCounts;
  failOnIncomplete?: boolean;
  shard?: ShardPosition;
}

const FATAL: Partial<Record<ErrorCategory, string>> = {
  config_error: 'the configuration has an error',
  spec_error: 'a spec or a source file has an error',
  internal_error: 'an internal error stopped the run',
};

function reasonsToFail({ clauses, errors = [], tests }: Findings): string[] {
  const { violated } = countClauses(clauses);
  const reasons = new Set(errors.flatMap((error) => FATAL[error.category] ?? []));
  if (violated > 0) reasons.add(`${plural(violated, 'clause')} violated`);
  if (tests && tests.failed > 0) reasons.add(`${plural(tests.failed, 'test')} failed`);
  return [...reasons];
}

function reasonsToDoubt({ clauses, errors = [], tests }: Findings): string[] {
  const { notProven } = countClauses(clauses);
  const [reasons, written] = [[] as string[], clauses.filter(({ derived }) => !derived)];
  if (notProven > 0) reasons.push(`${plural(notProven, 'clause')} not proven`);
  else if (written.length === 0)
    reasons.push('there is no written clause to prove; add a precondition, a postcondition or an invariant');
  else if (written.every(({ status }) => status === 'skipped'))
    reasons.push('all that could be proven is waived or skipped');
  if (errors.length > 0) reasons.push(plural(errors.length, 'error'));
  if (tests && tests.passed === 0) reasons.push('no test passed');
  return reasons;
}

/** What of the findings decides the verdict. */
interface Tally {
  violated: number;
  notProven: number;
  /** Those that are not derived. */
  provenWritten: number;
  errors: number;
  fatalErrors: number;
  failedTests: number;
  /** Absent if no tests were asked for. */
  passedTests?: number;
  /** The calls of another shard may violate any clause, or supply what this one lacks. */
  isShard: boolean;
  failOnIncomplete: boolean;
}

// @isl:ensures result === 'PROVEN' implies tally.violated === 0 && tally.notProven === 0 && tally.provenWritten > 0
// @isl:ensures result === 'PROVEN' implies tally.errors === 0 && tally.failedTests === 0 && tally.passedTests !== 0
// @isl:ensures result === 'PROVEN' implies !tally.isShard
// @isl:ensures tally.violated > 0 || tally.failedTests > 0 || tally.fatalErrors > 0 implies result === 'FAILED'
// @isl:ensures result === 'FAILED' implies tally.violated !== 0 || tally.failedTests !== 0 || tally.fatalErrors !== 0 || tally.failOnIncomplete
function verdictOf(tally: Tally): Verdict {
  if (tally.violated !== 0 || tally.failedTests !== 0 || tally.fatalErrors !== 0) return 'FAILED';
  if (tally.isShard) return 'INCOMPLETE_PROOF';
  if (tally.notProven === 0 && tally.provenWritten > 0 && tally.errors === 0 && tally.passedTests !== 0)
    return 'PROVEN';
  return tally.failOnIncomplete ? 'FAILED' : 'INCOMPLETE_PROOF';
}

function reasonFor(verdict: Verdict, findings: Findings): string {
  const { proven, skipped } = countClauses(findings.clauses);
  if (verdict === 'PROVEN') return `${plural(proven, 'clause')} held${skipped > 0 ? `, ${skipped} waived` : ''}`;
  const doubts = reasonsToDoubt(findings).join(', ');
  if (verdict === 'FAILED') return reasonsToFail(findings).join(', ') || `${doubts} (failOnIncomplete)`;
  const { index, total = 1 } = findings.shard ?? {};
  return total > 1 ? `this is only shard ${index}/${total}; isl merge gives the verdict` : doubts;
}

export function decideVerdict(findings: Findings): { verdict: Verdict; reason: string } {
  const { clauses, errors = [], tests, shard, failOnIncomplete = false } = findings;
  const verdict = verdictOf({
    ...countClauses(clauses),
    provenWritten: clauses.filter(({ status, derived }) => status === 'proven' && !derived).length,
    errors: errors.length,
    fatalErrors: errors.filter(({ category }) => FATAL[category]).length,
    failedTests: tests?.failed ?? 0,
    passedTests: tests?.passed,
    isShard: (shard?.total ?? 1) > 1,
    failOnIncomplete,
  });
  return { verdict, reason: reasonFor(verdict, findings) };
}

// @isl:ensures (result === 0) === (verdict === 'PROVEN')
// @isl:ensures (result === 1) === (verdict === 'FAILED')
export function exitCodeOf(verdict: Verdict): 0 | 1 | 2 {
  if (verdict === 'PROVEN') return 0;
  return verdict === 'FAILED' ? 1 : 2;
}

/** `total` leaves out skipped clauses. */
// @isl:requires Number.isInteger(proven) && Number.isInteger(violated) && Number.isInteger(total)
// @isl:requires proven >= 0 && violated >= 0 && proven + violated <= total && total <= 4294967295
// @isl:ensures 0 <= result <= 100
// @isl:ensures proven === 0 || failedTests > 0 implies result === 0
export function scoreOf(proven: number, violated: number, total: number, failedTests: number): number {
  if (total === 0 || failedTests > 0) return 0;
  return Math.max(0, Math.round((100 * proven - 50 * violated) / total));
}
