import {
  type ClauseResult,
  countClauses,
  NO_TESTS,
  type PipelineError,
  type SourceLocation,
  type TestCounts,
  type Verdict,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { detailOf } from '@isl-lang/evidence/text';

export interface CIFinding
  extends Pick<ClauseResult, 'type' | 'clauseId' | 'behavior' | 'entity' | 'outcome' | 'expression'> {
  message: string;
  location?: SourceLocation;
}

export interface CIClauseCounts {
  total: number;
  proven: number;
  violated: number;
  notProven: number;
}

export interface CIOutput {
  schemaVersion: '1.0.0';
  runId: string;
  timestamp: string;
  verdict: Verdict;
  exitCode: 0 | 1 | 2;
  summary: string;
  score: number;
  counts: { tests: TestCounts } & Record<'preconditions' | 'postconditions' | 'invariants', CIClauseCounts>;
  violations: CIFinding[];
  unproven: CIFinding[];
  waived: CIFinding[];
  errors: PipelineError[];
  warnings: Warning[];
  timing: { totalMs: number; stages: Record<string, number> };
}

const SIGNS: Record<Verdict, string> = { PROVEN: '✓', FAILED: '✗', INCOMPLETE_PROOF: '?' };

export function findingOf(clause: ClauseResult): CIFinding {
  const { type, clauseId, behavior, entity, outcome, expression, sourceLocation } = clause;
  const message = [clause.reason ?? clause.status, detailOf(clause)].filter(Boolean).join(': ');
  return { type, clauseId, behavior, entity, outcome, expression, message, location: sourceLocation };
}

/** The part of a result that a CI job acts on. */
export function generateCIOutput(result: VerificationResult): CIOutput {
  const { schemaVersion, runId, timestamp, verdict, exitCode, score, clauseResults, errors, warnings, timing } = result;
  const counts = (type: ClauseResult['type']): CIClauseCounts => {
    const { total, proven, violated, notProven, skipped } = countClauses(
      clauseResults.filter((clause) => clause.type === type),
    );
    return { total: total - skipped, proven, violated, notProven };
  };
  const having = (status: ClauseResult['status']): CIFinding[] =>
    clauseResults.filter((clause) => clause.status === status).map(findingOf);
  return {
    ...{ schemaVersion, runId, timestamp, verdict, exitCode },
    summary: `${SIGNS[verdict]} ${verdict}: ${result.verdictReason}. Score: ${score}/100`,
    score,
    counts: {
      tests: result.tests ?? { ...NO_TESTS },
      preconditions: counts('precondition'),
      postconditions: counts('postcondition'),
      invariants: counts('invariant'),
    },
    violations: having('violated'),
    unproven: having('not_proven'),
    waived: having('skipped'),
    errors,
    warnings,
    timing: { totalMs: timing.totalMs, stages: timing.stages ?? {} },
  };
}

export function formatCIOutput(output: CIOutput): string {
  return JSON.stringify(output, null, 2);
}
