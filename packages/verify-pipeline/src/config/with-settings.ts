import path from 'node:path';
import { buildResult, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import type * as z from 'zod';
import { configErrors } from './problems.js';

/** Runs a check on a valid config, with its defaults and an absolute `cwd`. Any other becomes the result's errors. */
export async function withSettings<Settings extends { cwd?: string }>(
  schema: z.ZodType<Settings>,
  config: unknown,
  check: (settings: Settings & { cwd: string }, start: number) => Promise<VerificationResult>,
): Promise<VerificationResult> {
  const [start, parsed] = [now(), schema.safeParse(config)];
  if (!parsed.success) return buildResult({ clauses: [], errors: configErrors(schema, parsed.error) });
  return check({ ...parsed.data, cwd: path.resolve(parsed.data.cwd ?? '.') }, start);
}
