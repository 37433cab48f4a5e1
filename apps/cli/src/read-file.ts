import { readFileSync } from 'node:fs';
import { createError, type PipelineError } from '@isl-lang/evidence';

const FAULTS: Record<string, [why: string, suggestion: string]> = {
  ENOENT: ['there is no such file', 'check the path, which is relative to the folder where isl runs'],
  EISDIR: ['it is a folder', 'name what is in it'],
  ERR_ENCODING_INVALID_ENCODED_DATA: ['it is not UTF-8', 'save it as UTF-8; the > of Windows PowerShell writes UTF-16'],
};

/** The text of a file that the command line names. If there is none, says why in `errors`. */
export function readNamedFile(file: string, errors: PipelineError[], source: string | 0 = file): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(source));
  } catch (thrown) {
    const { code = '' } = thrown as NodeJS.ErrnoException;
    const [why, suggestion] = FAULTS[code] ?? [code, 'check the path, and that you may read the file'];
    errors.push(createError('config_error', `cannot read ${file}: ${why}`, { suggestion }));
    return undefined;
  }
}
