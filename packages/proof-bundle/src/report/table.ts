import type { ClauseResult, TriState, Verdict, VerificationResult } from '@isl-lang/evidence';
import { type ClauseCounts, countClauses } from '@isl-lang/evidence/internal';

export interface EvaluationRow
  extends Pick<
    ClauseResult,
    | 'clauseId'
    | 'type'
    | 'behavior'
    | 'entity'
    | 'outcome'
    | 'expression'
    | 'status'
    | 'basis'
    | 'reason'
    | 'sourceLocation'
    | 'traceId'
  > {
  triState: TriState;
}

export interface EvaluationTable {
  version: '1.0.0';
  domain: string;
  specVersion: string;
  /** The result's timestamp. */
  generatedAt: string;
  runId: string;
  verdict: Verdict;
  rows: EvaluationRow[];
  summary: ClauseCounts;
}

function rowOf(clause: ClauseResult): EvaluationRow {
  const { clauseId, type, behavior, entity, outcome, expression, status, triStateResult: triState } = clause;
  const { basis, reason, sourceLocation, traceId } = clause;
  return {
    clauseId,
    type,
    behavior,
    entity,
    outcome,
    expression,
    status,
    triState,
    basis,
    reason,
    sourceLocation,
    traceId,
  };
}

export function generateEvaluationTable(
  result: VerificationResult,
  domain: string = result.domain,
  specVersion: string = result.version,
): EvaluationTable {
  const { timestamp: generatedAt, runId, verdict, clauseResults } = result;
  const rows = clauseResults.map(rowOf);
  return {
    version: '1.0.0',
    domain,
    specVersion,
    generatedAt,
    runId,
    verdict,
    rows,
    summary: countClauses(clauseResults),
  };
}
