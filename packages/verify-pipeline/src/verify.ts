import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { formatResult } from '@isl-lang/ci-output';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import { elapsedSince } from './clock.js';
import { configErrors } from './config/problems.js';
import { type PipelineConfig, pipelineConfigSchema, type ResolvedConfig } from './config/schema.js';
import { buildPipelineResult, type PipelineResult } from './pipeline-result.js';
import { Run } from './run.js';
import { runStage } from './run-stage.js';
import type { PipelineHooks, Stage } from './stage.js';
import { defaultStages } from './stages/index.js';

function writeCIOutput(result: PipelineResult, file: string, cwd: string): PipelineError | undefined {
  try {
    mkdirSync(path.dirname(path.resolve(cwd, file)), { recursive: true });
    writeFileSync(path.resolve(cwd, file), formatResult(result, 'ci'));
    return undefined;
  } catch (thrown) {
    return createError('config_error', `cannot write ${file}: ${(thrown as NodeJS.ErrnoException).code}`, {
      suggestion: "check 'ci.outputPath'",
    });
  }
}

function inRunningOrder(stages: readonly Stage[], config: ResolvedConfig): Stage[] {
  const needed = stages.filter((stage) => stage.isNeeded?.(config) ?? true);
  // The bundle must hold all that the run found.
  const rankOf = ({ name, isFinal }: Stage): number => (name === 'proof_bundle' ? 2 : Number(isFinal === true));
  return needed.sort((a, b) => rankOf(a) - rankOf(b));
}

/** Runs the stages in order. It never throws for bad input: whatever goes wrong is in the result's `errors`. */
export async function verify(
  config: PipelineConfig,
  hooks: PipelineHooks = {},
  stages: readonly Stage[] = defaultStages,
): Promise<PipelineResult> {
  const start = now();
  const parsed = pipelineConfigSchema.safeParse(config);
  if (!parsed.success)
    return buildPipelineResult({ clauses: [], errors: configErrors(pipelineConfigSchema, parsed.error) }, [], start);
  const run = new Run({ ...parsed.data, cwd: path.resolve(parsed.data.cwd ?? '.') }, start);
  try {
    for (const stage of inRunningOrder(stages, run.config)) {
      const cannotGoOn = run.specs.length === 0 && run.errors.length > 0 && !stage.isFinal;
      run.stageResults.push(
        cannotGoOn
          ? { stage: stage.name, status: 'skipped', ...elapsedSince(now()) }
          : await runStage(run, stage, hooks),
      );
    }
  } finally {
    run.close();
  }
  const result = run.result();
  const { enabled, outputPath } = run.config.ci;
  const unwritten = enabled && outputPath ? writeCIOutput(result, outputPath, run.config.cwd) : undefined;
  if (!unwritten) return result;
  run.errors.push(unwritten);
  return run.result();
}
