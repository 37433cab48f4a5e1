import path from 'node:path';
import { applyWaivers, buildResult, now, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { rememberQueries, writeConfiguredBundle } from './bundle/write.js';
import { configErrors } from './config/problems.js';
import { proveConfigSchema } from './config/schema.js';
import type { ProveHooks } from './prove/prove-inputs.js';
import { requireChecked } from './prove/require-checked.js';
import { recordsOf } from './prove/shared-queries.js';

export type ProveConfig = z.input<typeof proveConfigSchema>;

/** Proves the claims in files and folders for all inputs. It never throws for bad input. */
export async function prove(config: ProveConfig, hooks: ProveHooks = {}): Promise<VerificationResult> {
  const start = now();
  const { data, error } = proveConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(proveConfigSchema, error) });
  const { waivers, failOnIncomplete, proofBundle } = data;
  const cwd = path.resolve(data.cwd ?? '.');
  // A run that proves nothing does not pay for loading this.
  const { proveInputs } = await import('./prove/prove-inputs.js');
  const { findings, errors, warnings: ofInputs } = await proveInputs({ ...data, cwd }, hooks);
  const judged = findings.map(({ clause }) => (data.require ? requireChecked(clause) : clause));
  const { clauses, warnings: ofWaivers } = applyWaivers(judged, waivers);
  const parts = {
    clauses,
    warnings: [...ofInputs, ...ofWaivers],
    failOnIncomplete,
    timing: { totalMs: now() - start },
  };
  const records = recordsOf(findings);
  const resultWith = (more: PipelineError[]): VerificationResult =>
    rememberQueries(buildResult({ ...parts, errors: [...errors, ...more] }), records);
  const result = resultWith([]);
  const unwritten = proofBundle && (await writeConfiguredBundle(result, cwd, proofBundle)).errors;
  return unwritten ? resultWith(unwritten) : result;
}
