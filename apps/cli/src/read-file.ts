import { readFileSync } from 'node:fs';
import { createError, messageOf, type PipelineError } from '@isl-lang/evidence';

const MAX_JSON_LENGTH = 5_000_000;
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

export function parseJson(text: string | undefined, name: string, errors: PipelineError[]): unknown {
  if (text === undefined) return undefined;
  if (text.length > MAX_JSON_LENGTH) {
    errors.push(createError('config_error', `${name} is longer than ${MAX_JSON_LENGTH} characters`));
    return undefined;
  }
  try {
    return JSON.parse(text);
  } catch (thrown) {
    // V8 quotes the text around the fault, which may hold a secret.
    const at = /at position (\d+)/.exec(messageOf(thrown))?.[1];
    const place = at === undefined ? '' : `, at line ${text.slice(0, Number(at)).split('\n').length}`;
    const suggestion = 'JSON allows no comments and no trailing commas, and quotes every key';
    errors.push(createError('config_error', `${name} is not valid JSON${place}`, { suggestion }));
    return undefined;
  }
}
