import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

const MAX_LINES = 6;
const MAX_LENGTH = 500;
/** Stack frames, code frames and Node's sign-off. */
const NOISE = /^(at .*(:\d+|\)|<anonymous>)( \{)?$|❯ |>? *\d* \||\^+$|Node\.js v\d|Require stack:)/;
const TELLING = /error\b|cannot|could not|not found|no test|process\.exit|threshold|unrecognized|bad option/i;

function linesOf(text: string, cwd: string): string[] {
  const plain = stripVTControlCharacters(text);
  const relative =
    path.dirname(cwd) === cwd ? plain : plain.replaceAll(`${pathToFileURL(cwd)}/`, '').replaceAll(cwd + path.sep, '');
  return relative
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !NOISE.test(line));
}

function join(lines: readonly string[]): string {
  const text = lines.slice(0, MAX_LINES).join('\n');
  // Cut between words: half a secret would get past redaction.
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).replace(/\S*$/, '')}…` : text;
}

/** The start of a failure's message, without its stack. */
export function shorten(message: string, cwd: string): string {
  return join(linesOf(message, cwd));
}

/** The few lines of a runner's output that most likely say what went wrong. */
export function tellingLines(output: string, cwd: string): string {
  const lines = linesOf(output, cwd);
  const telling = lines.filter((line) => TELLING.test(line) && !/^(✔|✓|-)/.test(line));
  return join([...new Set(telling.length > 0 ? telling : lines)].slice(-MAX_LINES));
}
