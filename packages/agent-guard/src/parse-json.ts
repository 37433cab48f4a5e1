import { createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';

const MAX_LENGTH = 5_000_000;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** Where an object of valid JSON has a key for the second time. Parsers differ on which of the two counts. */
function repeatedKeyIn(text: string): number | undefined {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, index } of text.matchAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")\s*:|"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g,
  )) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (key && open.at(-1)?.has(JSON.parse(key))) return index;
    else if (key) open.at(-1)?.add(JSON.parse(key));
  }
  return undefined;
}

/** For JSON that may be hostile. If it gives nothing, `errors` says why. */
export function parseJson(text: string | undefined, name: string, errors: PipelineError[]): unknown {
  const refuse = (fault: string, suggestion: string): undefined =>
    void errors.push(createError('config_error', `${name} ${fault}`, { suggestion }));
  if (text === undefined) return undefined;
  if (text.length > MAX_LENGTH) return refuse(`is longer than ${MAX_LENGTH} characters`, 'shorten it');
  try {
    const [value, repeat] = [JSON.parse(text) as unknown, repeatedKeyIn(text)];
    return repeat === undefined
      ? value
      : refuse(`repeats a key, at line ${lineAt(text, repeat)}`, 'keep one of the two');
  } catch (thrown) {
    // V8 quotes the text around the fault, which may hold a secret.
    const at = /at position (\d+)/.exec(messageOf(thrown))?.[1];
    return refuse(
      `is not valid JSON${at === undefined ? '' : `, at line ${lineAt(text, Number(at))}`}`,
      'JSON allows no comments and no trailing commas, and quotes every key',
    );
  }
}
