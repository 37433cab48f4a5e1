import path from 'node:path';
import { buildResult, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import type * as z from 'zod';
import { configErrors } from './config/problems.js';
import { proveConfigSchema } from './config/schema.js';
import type { ProveHooks } from './prove/prove-inputs.js';
import { resultOf } from './prove/result.js';

export type ProveConfig = z.input<typeof proveConfigSchema>;

/** Proves the claims in files and folders for all inputs. It never throws for bad input. */
export async function prove(config: ProveConfig, hooks: ProveHooks = {}): Promise<VerificationResult> {
  const start = now();
  const { data, error } = proveConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(proveConfigSchema, error) });
  const settings = { ...data, cwd: path.resolve(data.cwd ?? '.') };
  // A run that proves nothing does not pay for loading this.
  const { proveInputs } = await import('./prove/prove-inputs.js');
  return resultOf(await proveInputs(settings, hooks), settings, start);
}
