import path from 'node:path';
import { buildResult, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import type * as z from 'zod';
import { configErrors } from './config/problems.js';
import { diffConfigSchema } from './config/schema.js';
import type { ProveHooks } from './prove/prove-inputs.js';
import { resultOf } from './prove/result.js';

export type DiffConfig = z.input<typeof diffConfigSchema>;

/** Compares the functions of `new` with those of `old`, or of the git ref `base`. It never throws for bad input. */
export async function diff(config: DiffConfig, hooks: ProveHooks = {}): Promise<VerificationResult> {
  const start = now();
  const { data, error } = diffConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(diffConfigSchema, error) });
  const settings = { ...data, cwd: path.resolve(data.cwd ?? '.') };
  const { diffInputs } = await import('./diff/diff-inputs.js');
  return resultOf(await diffInputs(settings, hooks), settings, start);
}
