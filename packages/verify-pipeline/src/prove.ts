import path from 'node:path';
import { buildResult, now, type VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { configErrors } from './config/problems.js';
import { proveConfigSchema } from './config/schema.js';
import type { Finding } from './prove/input-kind.js';
import { requireChecked } from './prove/require-checked.js';

export type ProveConfig = z.input<typeof proveConfigSchema>;

/** `findings` has one entry for each clause of the result, in the same order, with its script and proof. */
export async function proveWithFindings(
  config: ProveConfig,
): Promise<{ result: VerificationResult; findings: Finding[] }> {
  const start = now();
  const { data, error } = proveConfigSchema.safeParse(config);
  if (error)
    return { result: buildResult({ clauses: [], errors: configErrors(proveConfigSchema, error) }), findings: [] };
  // A run that proves nothing does not pay for loading this.
  const { proveInputs } = await import('./prove/prove-inputs.js');
  const { findings: found, errors } = await proveInputs([data.paths].flat(), path.resolve(data.cwd ?? '.'), data.smt);
  const findings = data.require ? found.map((one) => ({ ...one, clause: requireChecked(one.clause) })) : found;
  const result = buildResult({
    clauses: findings.map(({ clause }) => clause),
    errors,
    failOnIncomplete: data.failOnIncomplete,
    timing: { totalMs: now() - start },
  });
  return { result, findings };
}

/** Proves the claims in files and folders for all inputs. It never throws for bad input. */
export async function prove(config: ProveConfig): Promise<VerificationResult> {
  return (await proveWithFindings(config)).result;
}
