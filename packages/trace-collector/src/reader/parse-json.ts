import type { Json } from '@isl-lang/evidence';
import { tagRoundedNumbers } from './exact-numbers.js';
import { MAX_NESTING } from './limits.js';

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_RECORD, CLOSE_RECORD] = Buffer.from('"\\[]{}');
const BYTE_ORDER_MARK = 0xfeff;

export function isTooDeep(text: string): boolean {
  if (text.length <= MAX_NESTING) return false;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= MAX_NESTING; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) inString = !inString;
    else if (inString) at += code === BACKSLASH ? 1 : 0;
    else if (code === OPEN_LIST || code === OPEN_RECORD) depth++;
    else if (code === CLOSE_LIST || code === CLOSE_RECORD) depth--;
  }
  return depth > MAX_NESTING;
}

/** Undefined if the text is not JSON. The parser's own message is dropped, because it quotes the text. */
export function parseJson(text: string, mayRound: boolean): Json | undefined {
  const bare = text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text;
  try {
    return JSON.parse(mayRound ? tagRoundedNumbers(bare) : bare) as Json;
  } catch {
    return undefined;
  }
}
