import * as z from 'zod';

export const locationSchema = z.object({ file: z.string().optional(), line: z.number(), column: z.number() });
export type SourceLocation = z.infer<typeof locationSchema>;

export const errorSchema = z.object({
  category: z.enum([
    'config_error',
    'spec_error',
    'test_failure',
    'trace_error',
    'evaluation_error',
    'invariant_violation',
    'postcondition_violation',
    'smt_timeout',
    'smt_unknown',
    'internal_error',
    'timeout',
  ]),
  message: z.string(),
  recoverable: z.boolean(),
  stage: z.string().optional(),
  suggestion: z.string().optional(),
  location: locationSchema.optional(),
});
export type PipelineError = z.infer<typeof errorSchema>;
export type ErrorCategory = PipelineError['category'];

export const ERROR_CATEGORIES: readonly ErrorCategory[] = errorSchema.shape.category.options;
const RECOVERABLE: readonly ErrorCategory[] = ['smt_timeout', 'smt_unknown', 'timeout'];

export function createError(
  category: ErrorCategory,
  message: string,
  details: Pick<PipelineError, 'stage' | 'suggestion' | 'location'> = {},
): PipelineError {
  return { category, message, recoverable: RECOVERABLE.includes(category), ...details };
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
