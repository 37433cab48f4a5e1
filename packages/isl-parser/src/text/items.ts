import type { Span } from '../ast.js';

interface Placed {
  span: Span;
  /** Whether this is the first thing on its line. */
  startsLine: boolean;
  /** Whether white space or a comment comes before it. */
  spaced: boolean;
  /** How far from the left margin it stands, with a tab as four. */
  offset: number;
}

export interface Token extends Placed {
  kind: 'word' | 'number' | 'string' | 'regex' | 'symbol';
  text: string;
}

/** A pair of brackets and what they hold. `text` is the opening bracket. */
export interface Group extends Placed {
  kind: 'group';
  text: string;
  items: Item[];
}

export type Item = Token | Group;

export const CLOSERS: Record<string, string> = { '{': '}', '(': ')', '[': ']' };

export function isGroup(item: Item | undefined, bracket: '{' | '(' | '['): item is Group & { text: typeof bracket } {
  return item?.kind === 'group' && item.text === bracket;
}

export function isCapitalized(item: Item | undefined): boolean {
  return item?.kind === 'word' && /^\p{Lu}/u.test(item.text);
}

export function spanning(first: { span: Span }, last: { span: Span } | undefined = first): Span {
  return { ...first.span, end: Math.max(first.span.end, last.span.end) };
}

/** The items as written, on one line and without comments. */
export function textOf(items: readonly Item[]): string {
  let text = '';
  for (const item of items) {
    if (text !== '' && item.spaced) text += ' ';
    if (item.kind !== 'group') text += item.text;
    else {
      const padding = item.text === '{' && item.items.length > 0 ? ' ' : '';
      text += item.text + padding + textOf(item.items) + padding + CLOSERS[item.text];
    }
  }
  return text;
}

/** Splits at each separator, and drops a last part that is empty. */
export function splitAt(items: readonly Item[], ...separators: string[]): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) {
    if (separators.includes(item.text)) parts.push([]);
    else parts.at(-1)?.push(item);
  }
  return parts.at(-1)?.length === 0 ? parts.slice(0, -1) : parts;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"', "'": "'", '`': '`' };

/** An unknown escape keeps its backslash, so that "\d" works as a pattern. */
export function stringValue({ text }: Item): string {
  if (text.startsWith('"""')) return text.slice(3, -3).replace(/\r\n?/g, '\n');
  return text
    .slice(1, -1)
    .replace(/\\(u[0-9a-fA-F]{4}|.)/g, (whole: string, code: string): string =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
    );
}
