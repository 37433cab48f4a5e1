import type {
  ClauseResult,
  Coverage,
  PipelineError,
  SourceLocation,
  TestCounts,
  Verdict,
  VerificationResult,
  Warning,
} from '@isl-lang/evidence';
import { countClauses, NO_TESTS } from '@isl-lang/evidence/internal';
import { detailsOf } from '@isl-lang/evidence/internal/text';
import { jsonText } from './text.js';

export interface CIFinding
  extends Pick<
    ClauseResult,
    'type' | 'clauseId' | 'behavior' | 'entity' | 'outcome' | 'expression' | 'basis' | 'derived' | 'proofCheck'
  > {
  reason: string;
  /** Lines with the values and the next step. */
  details: string[];
  /** The reason and the details together. */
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
  domain: string;
  version: string;
  verdict: Verdict;
  verdictReason: string;
  exitCode: 0 | 1 | 2;
  summary: string;
  score: number;
  counts: { tests: TestCounts } & Record<'preconditions' | 'postconditions' | 'invariants', CIClauseCounts>;
  coverage?: Coverage;
  violations: CIFinding[];
  unproven: CIFinding[];
  waived: CIFinding[];
  proven: CIFinding[];
  errors: PipelineError[];
  warnings: Warning[];
  timing: { totalMs: number; stages: Record<string, number> };
}

const SIGNS: Record<Verdict, string> = { PROVEN: '✓', FAILED: '✗', INCOMPLETE_PROOF: '?' };

function findingOf(clause: ClauseResult): CIFinding {
  const { type, clauseId, behavior, entity, outcome, expression, basis, derived, proofCheck, sourceLocation } = clause;
  const reason = clause.reason || clause.status;
  const details = detailsOf(clause);
  const message = details.length > 0 ? `${reason}: ${details.join('; ')}` : reason;
  return {
    type,
    clauseId,
    behavior,
    entity,
    outcome,
    expression,
    basis,
    derived,
    proofCheck,
    reason,
    details,
    message,
    location: sourceLocation,
  };
}

/** The part of a result that a CI job acts on. */
export function generateCIOutput(result: VerificationResult): CIOutput {
  const { schemaVersion, runId, timestamp, domain, version, verdict, verdictReason, exitCode } = result;
  const { score, coverage, clauseResults, errors, warnings, timing } = result;
  const counts = (type: ClauseResult['type']): CIClauseCounts => {
    const { total, proven, violated, notProven, skipped } = countClauses(
      clauseResults.filter((clause) => clause.type === type),
    );
    return { total: total - skipped, proven, violated, notProven };
  };
  const having = (status: ClauseResult['status']): CIFinding[] =>
    clauseResults.filter((clause) => clause.status === status).map(findingOf);
  return {
    ...{ schemaVersion, runId, timestamp, domain, version, verdict, verdictReason, exitCode },
    summary: `${SIGNS[verdict]} ${verdict}: ${verdictReason}. Score: ${score}/100`,
    score,
    counts: {
      tests: result.tests ?? { ...NO_TESTS },
      preconditions: counts('precondition'),
      postconditions: counts('postcondition'),
      invariants: counts('invariant'),
    },
    ...(coverage && { coverage }),
    violations: having('violated'),
    unproven: having('not_proven'),
    waived: having('skipped'),
    proven: having('proven'),
    errors,
    warnings,
    timing: { totalMs: timing.totalMs, stages: timing.stages ?? {} },
  };
}

export function formatCIOutput(output: CIOutput): string {
  return jsonText(output);
}
