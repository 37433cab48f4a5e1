import { verificationResultSchema } from '@isl-lang/evidence';
import * as z from 'zod';
import type { Run } from './run.js';
import type { StageReport } from './stage.js';

const { clauseResults, errors, warnings, tests, coverage } = verificationResultSchema.shape;
const unchecked = z.unknown();

const reportSchema = z
  .strictObject({
    ...{ clauses: clauseResults, revised: clauseResults, errors, warnings, tests, coverage, skipped: z.boolean() },
    ...{
      records: unchecked,
      testResults: unchecked,
      reword: unchecked,
      specs: unchecked,
      functions: unchecked,
      output: unchecked,
    },
  } satisfies Record<keyof StageReport, z.ZodType>)
  .partial();

/** A finding that is misspelt would be lost, and the run might be PROVEN without it. */
export function faultOfReport(report: StageReport, { clauses }: Run): string | undefined {
  const [issue] = reportSchema.safeParse(report).error?.issues ?? [];
  if (issue) return `${issue.path.join('.') || 'its report'}: ${issue.message}`;
  const stray = report.revised?.find((revision) => !clauses.some(({ clauseId }) => clauseId === revision.clauseId));
  return stray && `it revises ${stray.clauseId}, which no stage has reported`;
}
