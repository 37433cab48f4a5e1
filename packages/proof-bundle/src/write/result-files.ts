import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { countClauses } from '@isl-lang/evidence/internal';
import * as z from 'zod';
import { BundleError } from '../error.js';
import { firstIssueOf, jsonBytes } from '../format/bytes.js';
import { REPORT, RESULT, SUMMARY, TABLE } from '../format/layout.js';
import { formatReport } from '../report/html.js';
import { generateEvaluationTable } from '../report/table.js';

// The schema drops everything else that a PipelineResult adds, such as a stage's output, which is not redacted.
const publishedSchema = verificationResultSchema.extend({
  stages: z
    .record(z.string(), z.object({ stage: z.string(), status: z.string(), durationMs: z.number() }).optional())
    .optional(),
});
export type Published = z.infer<typeof publishedSchema>;

export function publishedPartOf(result: VerificationResult): Published {
  const { data, error } = publishedSchema.safeParse(result);
  if (data) return data;
  throw new BundleError(
    `the result is malformed (${firstIssueOf(error)})`,
    'pass what verify or runVerification returned',
  );
}

export function resultFiles(
  { stages = {}, ...result }: Published,
  domain: string,
  specVersion: string,
): [string, Buffer][] {
  const { runId, verdict, score, tests, errors, warnings } = result;
  const table = generateEvaluationTable(result, domain, specVersion);
  const counts = {
    clauses: countClauses(result.clauseResults),
    tests,
    errors: errors.length,
    warnings: warnings.length,
  };
  return [
    [RESULT, jsonBytes(result)],
    [TABLE, jsonBytes(table)],
    [SUMMARY, jsonBytes({ runId, verdict, score, counts, stages: Object.values(stages).filter(Boolean) })],
    [REPORT, Buffer.from(formatReport(result, domain, specVersion))],
  ];
}
