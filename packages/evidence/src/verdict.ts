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
  const reasons: string[] = [];
  if (notProven > 0) reasons.push(`${plural(notProven, 'clause')} not proven`);
  else if (!clauses.some((clause) => clause.status === 'proven' && !clause.derived)) {
    reasons.push('there is no written clause to prove; add a precondition, a postcondition or an invariant');
  }
  if (errors.length > 0) reasons.push(plural(errors.length, 'error'));
  if (tests && tests.passed === 0) reasons.push('no test passed');
  return reasons;
}

export function decideVerdict(findings: Findings): { verdict: Verdict; reason: string } {
  const failures = reasonsToFail(findings);
  if (failures.length > 0) return { verdict: 'FAILED', reason: failures.join(', ') };
  const { index, total = 1 } = findings.shard ?? {};
  // The calls of another shard may violate any clause, or supply what this one lacks.
  if (total > 1)
    return { verdict: 'INCOMPLETE_PROOF', reason: `this is only shard ${index}/${total}; isl merge gives the verdict` };
  const doubts = reasonsToDoubt(findings).join(', ');
  if (doubts && findings.failOnIncomplete) return { verdict: 'FAILED', reason: `${doubts} (failOnIncomplete)` };
  if (doubts) return { verdict: 'INCOMPLETE_PROOF', reason: doubts };
  const { proven, skipped } = countClauses(findings.clauses);
  return { verdict: 'PROVEN', reason: `${plural(proven, 'clause')} held${skipped > 0 ? `, ${skipped} waived` : ''}` };
}

export function exitCodeOf(verdict: Verdict): 0 | 1 | 2 {
  if (verdict === 'PROVEN') return 0;
  return verdict === 'FAILED' ? 1 : 2;
}

/** `total` leaves out skipped clauses. */
export function scoreOf(proven: number, violated: number, total: number, failedTests: number): number {
  if (total === 0 || failedTests > 0) return 0;
  return Math.max(0, Math.round((100 * proven - 50 * violated) / total));
}
