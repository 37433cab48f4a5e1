import path from 'node:path';
import { buildResult, type VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { configErrors } from './config/problems.js';
import { gateConfigSchema } from './config/schema.js';

export type GateConfig = z.input<typeof gateConfigSchema>;

/** One verdict for all that differs from the git ref `base`, by the project's isl.config.json. It never throws for bad input. */
export async function gate(config: GateConfig): Promise<VerificationResult> {
  const { data, error } = gateConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(gateConfigSchema, error) });
  const { runGate } = await import('./gate/run-gate.js');
  return runGate({ ...data, cwd: path.resolve(data.cwd ?? '.') });
}
