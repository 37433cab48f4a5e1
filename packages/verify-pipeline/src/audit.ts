import path from 'node:path';
import { buildResult, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import type * as z from 'zod';
import { configErrors } from './config/problems.js';
import { auditConfigSchema } from './config/schema.js';
import { resultOf } from './prove/result.js';

export type AuditConfig = z.input<typeof auditConfigSchema>;

/** Finds the tests that cannot fail in files and folders. It never throws for bad input. */
export async function audit(config: AuditConfig): Promise<VerificationResult> {
  const start = now();
  const { data, error } = auditConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(auditConfigSchema, error) });
  const settings = { ...data, cwd: path.resolve(data.cwd ?? '.') };
  const { readTests } = await import('./audit/read-tests.js');
  return resultOf(await readTests(settings), settings, start);
}
