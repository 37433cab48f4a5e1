import { createError, type PipelineError } from '@isl-lang/evidence';

export function configError(message: string, suggestion: string): PipelineError {
  return createError('config_error', message, { suggestion });
}

export function isError(value: object | undefined): value is PipelineError {
  return value !== undefined && 'category' in value;
}
