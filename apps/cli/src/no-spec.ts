import { createError, type PipelineError } from '@isl-lang/evidence';
import { CONFIG_FILE } from '@isl-lang/verify-pipeline';

export function noSpecError(howToNameOne: string): PipelineError {
  const suggestion = `${howToNameOne}, set 'spec' in ${CONFIG_FILE}, or start with 'isl init'`;
  return createError('config_error', 'no spec was named', { suggestion });
}
