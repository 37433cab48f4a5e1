import { readFileSync } from 'node:fs';
import { createError, type PipelineError } from '@isl-lang/evidence';

/** The text of a file that the command line names. If there is none, says why in `errors`. */
export function readNamedFile(file: string, errors: PipelineError[]): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (thrown) {
    const message = `cannot read ${file}: ${(thrown as NodeJS.ErrnoException).code}`;
    errors.push(
      createError('config_error', message, { suggestion: 'check the path, and that the file is saved as UTF-8' }),
    );
    return undefined;
  }
}
