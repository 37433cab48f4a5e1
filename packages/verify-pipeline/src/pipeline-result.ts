import {
  buildResult,
  type ClauseResult,
  type ResultParts,
  type TestCounts,
  type VerificationResult,
} from '@isl-lang/evidence';
import { type ClauseCounts, countClauses, NO_TESTS } from '@isl-lang/evidence/internal';
import type { WrittenBundle } from '@isl-lang/proof-bundle';
import { elapsedSince } from './clock.js';
import type { StageResult } from './stage.js';
import type { SmtSummary } from './stages/smt-checker.js';

type Groups<Value> = Record<'preconditions' | 'postconditions' | 'invariants', Value>;
type BuiltInStage =
  | 'setup'
  | 'testRunner'
  | 'generator'
  | 'traceCollector'
  | 'postconditionEvaluator'
  | 'invariantChecker'
  | 'smtChecker'
  | 'seal'
  | 'proofBundle';

/** A VerificationResult with the stages that led to it, so whatever takes the one takes the other. */
export interface PipelineResult extends VerificationResult {
  /** By stage name, in camel case. */
  stages: Partial<Record<BuiltInStage | (string & {}), StageResult>>;
  evidence: Groups<ClauseResult[]>;
  proofBundle?: WrittenBundle;
  summary: VerificationResult['summary'] & Groups<ClauseCounts> & { tests: TestCounts; smt?: SmtSummary };
  timing: VerificationResult['timing'] & { startedAt: string; completedAt: string; totalDurationMs: number };
}

export function buildPipelineResult(
  parts: ResultParts,
  stageResults: readonly StageResult[],
  start: number,
): PipelineResult {
  const named = stageResults.map(
    (result) =>
      [result.stage.replace(/[_-](\w)/g, (_: string, letter: string): string => letter.toUpperCase()), result] as const,
  );
  const durations = Object.fromEntries(
    named.filter(([, { status }]) => status !== 'skipped').map(([name, { durationMs }]) => [name, durationMs]),
  );
  const { startedAt, completedAt, durationMs: totalMs } = elapsedSince(start);
  const evaluatorMs = (durations.postconditionEvaluator ?? 0) + (durations.invariantChecker ?? 0);
  const timing = {
    totalMs,
    parseMs: durations.setup,
    traceCollectorMs: durations.traceCollector,
    evaluatorMs,
    stages: durations,
  };
  const result = buildResult({ ...parts, timestamp: startedAt, timing });
  const grouped = <Value>(summarize: (clauses: ClauseResult[]) => Value): Groups<Value> => {
    const of = (type: ClauseResult['type']): Value =>
      summarize(result.clauseResults.filter((clause) => clause.type === type));
    return { preconditions: of('precondition'), postconditions: of('postcondition'), invariants: of('invariant') };
  };
  const stages: PipelineResult['stages'] = Object.fromEntries(named);
  const proofBundle = stages.proofBundle?.output as WrittenBundle | undefined;
  const smt = (stages.smtChecker?.output as { summary?: SmtSummary } | undefined)?.summary;
  return {
    ...result,
    stages,
    ...(proofBundle && { proofBundle }),
    evidence: grouped((clauses) => clauses),
    summary: {
      ...result.summary,
      ...grouped(countClauses),
      tests: result.tests ?? { ...NO_TESTS },
      ...(smt && { smt }),
    },
    timing: { ...timing, startedAt, completedAt, totalDurationMs: totalMs },
  };
}
