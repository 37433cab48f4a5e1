import path from 'node:path';
import { buildResult, now, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { rememberQueries, writeConfiguredBundle } from './bundle/write.js';
import { configErrors } from './config/problems.js';
import { proveConfigSchema } from './config/schema.js';
import { requireChecked } from './prove/require-checked.js';

export type ProveConfig = z.input<typeof proveConfigSchema>;

/** Proves the claims in files and folders for all inputs. It never throws for bad input. */
export async function prove(config: ProveConfig): Promise<VerificationResult> {
  const start = now();
  const { data, error } = proveConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(proveConfigSchema, error) });
  const { paths, smt, failOnIncomplete, proofBundle } = data;
  const cwd = path.resolve(data.cwd ?? '.');
  // A run that proves nothing does not pay for loading this.
  const { proveInputs } = await import('./prove/prove-inputs.js');
  const { findings, errors } = await proveInputs([paths].flat(), cwd, smt);
  const clauses = findings.map(({ clause }) => (data.require ? requireChecked(clause) : clause));
  const records = findings.flatMap(({ clause, queries = [] }) =>
    queries.map((query) => ({ ...query, clauseIds: [clause.clauseId] })),
  );
  const timing = { totalMs: now() - start };
  const resultWith = (more: PipelineError[]): VerificationResult =>
    rememberQueries(buildResult({ clauses, errors: [...errors, ...more], failOnIncomplete, timing }), records);
  const result = resultWith([]);
  const unwritten = proofBundle && (await writeConfiguredBundle(result, cwd, proofBundle)).errors;
  return unwritten ? resultWith(unwritten) : result;
}
