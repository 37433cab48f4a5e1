import { type ClauseResult, createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf, now, plural } from '@isl-lang/evidence/internal';
import { elapsedSince } from './clock.js';
import type { Run } from './run.js';
import type { PipelineHooks, Stage, StageReport, StageResult } from './stage.js';
import { faultOfReport } from './stage-report.js';

function failureOf(
  run: Run,
  stage: string,
  { errors = [], tests }: StageReport,
  clauses: ClauseResult[],
): PipelineError | undefined {
  const [first] = errors;
  // What a test printed may quote secrets that are not known until the traces are read.
  if (first && tests && first.category !== 'config_error')
    return createError(
      first.category,
      `the test run ended with ${plural(errors.length, 'error')}; the result lists them`,
      { stage },
    );
  if (first) return { stage, ...run.redactor.error(first) };
  const violated = clauses.find(({ status }) => status === 'violated');
  if (!violated) return undefined;
  const category = violated.type === 'invariant' ? 'invariant_violation' : 'postcondition_violation';
  return createError(category, `${violated.clauseId} is violated`, { stage, location: violated.sourceLocation });
}

export async function runStage(run: Run, stage: Stage, hooks: PipelineHooks): Promise<StageResult> {
  const { name } = stage;
  const crash = (what: string, thrown: unknown): PipelineError =>
    createError('internal_error', `${what} threw: ${messageOf(thrown)}`, { stage: name });
  const callHook = async (hook: keyof PipelineHooks, call: () => unknown): Promise<void> => {
    try {
      await call();
    } catch (thrown) {
      run.errors.push(crash(`the ${hook} hook`, thrown));
    }
  };
  await callHook('beforeStage', () => hooks.beforeStage?.(name));
  const start = now();
  let report: StageReport;
  try {
    report = (await stage.run(run)) ?? {};
    const fault = faultOfReport(report, run);
    const details = { stage: name, suggestion: 'return a StageReport, with clauses from createClauseResult' };
    if (fault)
      report = { errors: [createError('internal_error', `the ${name} stage gave a wrong report: ${fault}`, details)] };
  } catch (thrown) {
    report = { errors: [crash(`the ${name} stage`, thrown)] };
  }
  const clauses = run.absorb(name, report);
  const error = failureOf(run, name, report, clauses);
  const status = error ? 'failed' : report.skipped ? 'skipped' : 'passed';
  const result: StageResult = {
    stage: name,
    status,
    ...elapsedSince(start),
    output: report.output,
    ...(error && { error }),
  };
  for (const clause of hooks.onClauseEvaluated ? clauses : [])
    await callHook('onClauseEvaluated', () => hooks.onClauseEvaluated?.(structuredClone(clause)));
  await callHook('afterStage', () => hooks.afterStage?.(name, result));
  return result;
}
