import { type Call, type ClauseResult, type PipelineError, Redactor, type Warning } from '@isl-lang/evidence';
import { type ClauseCounts, countClauses } from '@isl-lang/evidence/internal';
import type { Spec, SpecReading } from '@isl-lang/isl-parser';
import type { SolverOptions } from '@isl-lang/smt-bridge';
import { readTraces } from '@isl-lang/trace-collector';
import { readTraceValues } from '@isl-lang/trace-collector/internal';
import { Checker, type CheckOptions } from '@isl-lang/tristate-eval';
import { specErrorsIn } from './stages/setup.js';
import { examineAll, NOTHING_EXAMINED, type SmtSummary } from './stages/smt-checker.js';

export interface CollectTracesConfig {
  traceDir: string;
  maxEvents?: number;
  /** Default: true. A clause that needs a redacted value is unknown, so turn it off to evaluate the calls. */
  redactPii?: boolean;
  /** Keeps only the calls of these behaviors. */
  behaviors?: readonly string[];
}

export interface CollectedTraces {
  traces: Call[];
  summary: { totalTraces: number; behaviors: string[] };
  errors: PipelineError[];
}

/** Reads all the calls into memory. `verify` streams them instead. */
export async function collectTraces({
  traceDir,
  maxEvents,
  redactPii = true,
  behaviors,
}: CollectTracesConfig): Promise<CollectedTraces> {
  const calls: Call[] = [];
  const redactor = new Redactor();
  const { errors } = await readTraces({ traceDir, maxEvents }, (call: Call): void => {
    if (redactPii) redactor.learnCall(call);
    if (!behaviors || behaviors.includes(call.behavior)) calls.push(call);
  });
  return {
    traces: redactPii ? calls.map((call) => redactor.call(call)) : calls,
    summary: { totalTraces: calls.length, behaviors: [...new Set(calls.map(({ behavior }) => behavior))].sort() },
    errors,
  };
}

export interface EvaluationConfig extends Pick<CheckOptions, 'functions' | 'timeoutPerClause' | 'redactPii'> {
  /** A parsed spec, or what `parseSpec` or `loadSpec` returned. */
  domain: Spec | SpecReading;
  /** Calls, or traces in an event format. */
  traces: Iterable<unknown>;
}

export interface Evaluation {
  evidence: ClauseResult[];
  summary: ClauseCounts;
  errors: PipelineError[];
  warnings: Warning[];
}

function readingOf(domain: Spec | SpecReading): Pick<SpecReading, 'spec' | 'diagnostics'> {
  return 'diagnostics' in domain ? domain : { spec: domain, diagnostics: [] };
}

function evaluate({ domain, traces, ...options }: EvaluationConfig, types: ClauseResult['type'][]): Evaluation {
  const { spec, diagnostics } = readingOf(domain);
  if (!spec) return { evidence: [], summary: countClauses([]), errors: specErrorsIn(diagnostics), warnings: [] };
  const checker = new Checker(spec, options);
  const { errors } = readTraceValues(traces, {}, checker.add.bind(checker));
  const { clauses, warnings } = checker.report();
  const evidence = clauses.filter(({ type }) => types.includes(type));
  return { evidence, summary: countClauses(evidence), errors, warnings };
}

/** Preconditions are included, since each says that success implies it. */
export async function evaluatePostconditions(config: EvaluationConfig): Promise<Evaluation> {
  return evaluate(config, ['precondition', 'postcondition']);
}

export async function checkInvariants(config: EvaluationConfig): Promise<Evaluation> {
  return evaluate(config, ['invariant']);
}

export interface SmtConfig extends SolverOptions, Pick<EvaluationConfig, 'domain'> {}

export interface SmtCheck extends Omit<Evaluation, 'summary'> {
  summary: SmtSummary;
}

/** Examines the spec alone. `evidence` has the clauses that it has something to say of, and none of them is proven. */
export async function checkWithSMT({ domain, ...options }: SmtConfig): Promise<SmtCheck> {
  const { spec, diagnostics } = readingOf(domain);
  if (!spec) return { evidence: [], summary: { ...NOTHING_EXAMINED }, errors: specErrorsIn(diagnostics), warnings: [] };
  const { revised, summary, errors, warnings } = await examineAll([spec], options);
  return { evidence: revised, summary, errors, warnings };
}
