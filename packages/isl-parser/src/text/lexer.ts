import type { Span } from '../ast.js';
import { type Diagnostic, diagnostic } from '../diagnostics.js';
import type { Token } from './items.js';

const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/uy;
const NUMBER = /0[xX][\da-fA-F_]+|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][+-]?\d+)?/y;
const SYMBOL = /===|!==|<=>|==>|\.\.\.?|[=!<>+-]=|=>|->|&&|\|\||\?\?|\?\.(?!\d)|./suy;
const HOST_TOKEN = /\/\/|\*\*|<<|>>|::/y;
const SPACE = /[\s\u200b]/;
const REST_OF_LINE = /[^\r\n]*/y;
const REGEX = /\/(?:[^\\/[\r\n]|\\.|\[(?:[^\\\]\r\n]|\\.){0,1000}\]){1,5000}\/[gimsuy]*(?![\w/])/y;
const BEFORE_REGEX = new Set([':', '(', '[', ',', '=', '==', '!=', 'matches', 'pattern']);
const TAB_WIDTH = 4;

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

/** The length of the quoted text at `at`, or 0 if it does not close on its line. */
function quotedLength(text: string, at: number): number {
  for (let end = at + 1; end < text.length && text[end] !== '\n' && text[end] !== '\r'; end++) {
    if (text[end] === text[at]) return end + 1 - at;
    if (text[end] === '\\' && text[end + 1] !== '\n' && text[end + 1] !== '\r') end++;
  }
  return 0;
}

/** Any character makes a token, because prose clauses may hold anything. */
export function tokenize(text: string, file: string | undefined, diagnostics: Diagnostic[], isHost = false): Token[] {
  const tokens: Token[] = [];
  let at = text.startsWith('\ufeff') ? 1 : 0;
  let [line, lineStart, tabs, startsLine, spaced] = [1, at, 0, true, false];

  const spanOf = (length: number): Span => ({ file, start: at, end: at + length, line, column: at - lineStart + 1 });

  function advance(length: number): void {
    for (const end = at + length; at < end; at++) {
      if (text[at] === '\t') tabs++;
      else if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) {
        [line, lineStart, tabs, startsLine] = [line + 1, at + 1, 0, true];
      }
    }
  }

  function delimitedLength(opener: string, closer: string, what: string): number {
    const end = text.indexOf(closer, at + opener.length);
    if (end >= 0) return end + closer.length - at;
    diagnostics.push(
      diagnostic('unterminated-text', `this ${what} is never closed with ${closer}`, spanOf(opener.length)),
    );
    return text.length - at;
  }

  function skippedLength(char: string): number {
    if (char === ' ' || SPACE.test(char)) return 1;
    if (char === '#' || (!isHost && text.startsWith('//', at))) return lengthAt(REST_OF_LINE, text, at);
    // The star of a path such as /api/* opens no comment.
    const followsWord = !spaced && tokens.at(-1)?.kind === 'word' && text[at + 2] !== ' ';
    return text.startsWith('/*', at) && !followsWord ? delimitedLength('/*', '*/', 'comment') : 0;
  }

  function stringLength(char: string): number {
    if (text.startsWith('"""', at)) return delimitedLength('"""', '"""', 'string');
    const previous = tokens.at(-1);
    const isApostrophe = char === "'" && !spaced && (previous?.kind === 'word' || previous?.kind === 'number');
    if (char !== '"') return (char === "'" || char === '`') && !isApostrophe ? quotedLength(text, at) : 0;
    const length = quotedLength(text, at);
    if (length === 0)
      diagnostics.push(diagnostic('unterminated-text', 'this string is not closed on its line', spanOf(1)));
    return length;
  }

  function next(char: string): [Token['kind'], number] {
    let length = lengthAt(WORD, text, at);
    if (length > 0) return ['word', length];
    length = lengthAt(NUMBER, text, at);
    if (length > 0) return ['number', length];
    length = stringLength(char);
    if (length > 0) return ['string', length];
    length = isHost ? lengthAt(HOST_TOKEN, text, at) : 0;
    if (length > 0) return ['symbol', length];
    length = char === '/' && BEFORE_REGEX.has(tokens.at(-1)?.text ?? '') ? lengthAt(REGEX, text, at) : 0;
    return length > 0 ? ['regex', length] : ['symbol', lengthAt(SYMBOL, text, at)];
  }

  while (at < text.length) {
    const char = text.charAt(at);
    const skipped = skippedLength(char);
    if (skipped > 0) {
      advance(skipped);
      spaced = true;
      continue;
    }
    const [kind, length] = next(char);
    const offset = at - lineStart + tabs * (TAB_WIDTH - 1);
    tokens.push({ kind, text: text.slice(at, at + length), span: spanOf(length), startsLine, spaced, offset });
    advance(length);
    startsLine = false;
    spaced = false;
  }
  return tokens;
}
