import type { ClauseNode } from '../ast.js';
import { type Cursor, Mismatch } from '../text/cursor.js';
import { type Item, isGroup } from '../text/items.js';
import { readClauses } from './clauses.js';
import { type Reading, takeBlock, takeIndented } from './statements.js';

export interface ClauseBlock {
  type: ClauseNode['type'];
  outcomes?: string[];
  items: Item[];
}

const HEADER_FILLERS = ['on', 'or', ',', '|', ':', 'implies'];

function outcomesOf(header: readonly Item[]): string[] | undefined {
  const names = header.map(({ text }) => text).filter((text) => !HEADER_FILLERS.includes(text));
  // `post failure CODE` means that code alone.
  const outcomes =
    names.length > 1 &&
    ['failure', 'error'].includes(names[0] ?? '') &&
    header.every(({ kind, text }) => kind === 'word' && text !== 'or')
      ? names.slice(1)
      : names;
  return outcomes.length > 0 ? outcomes : undefined;
}

function isName(header: readonly Item[], type: ClauseNode['type']): boolean {
  const names = header.filter(({ text }) => text !== ':');
  if (type === 'postcondition') {
    const words = names.filter(({ text }) => !HEADER_FILLERS.includes(text));
    const isList =
      words.length <= 1 || names.length > words.length || ['failure', 'error'].includes(words[0]?.text ?? '');
    return isList && words.every(({ kind, text }) => kind === 'word' && !['and', 'not', 'when', 'if'].includes(text));
  }
  return (
    names.length === 0 ||
    (names.length === 1 && (names[0]?.kind === 'string' || (type === 'invariant' && names[0]?.kind === 'word')))
  );
}

/** `pre { ... }`, `post outcome { ... }`, `invariants Name { ... }`, or the keyword with its clauses and no braces. */
export function takeClauseBlock(cursor: Cursor, type: ClauseNode['type']): ClauseBlock {
  const keyword = cursor.next();
  const start = cursor.at;
  const block = takeBlock(cursor);
  if (block && isName(block.header, type)) {
    return { type, items: block.body.items, outcomes: type === 'postcondition' ? outcomesOf(block.header) : undefined };
  }
  cursor.at = start;
  const hasOutcome = type === 'postcondition' && cursor.peek()?.kind === 'word' && cursor.peek(1)?.text === ':';
  const outcomes = hasOutcome ? [cursor.next().text] : undefined;
  if (cursor.peek()?.kind === 'string' && cursor.peek(1)?.text === ':') cursor.next();
  cursor.take(':');
  const items = takeIndented(cursor, keyword);
  const lacksBrace =
    type === 'postcondition' &&
    !hasOutcome &&
    items[0]?.startsLine === false &&
    (items[1]?.startsLine ?? true) &&
    !isGroup(items[0], '(');
  if (items.length === 0 || lacksBrace)
    throw new Mismatch(`expected '{' or a clause after '${keyword.text}'`, keyword.span);
  // The first clause shares the keyword's line, so later lines are indented relative to the keyword.
  const [first, ...rest] = items as [Item, ...Item[]];
  return { type, outcomes, items: first.startsLine ? items : [{ ...first, offset: keyword.offset }, ...rest] };
}

export function readInvariants(cursor: Cursor, { diagnostics }: Reading): ClauseNode[] {
  return readClauses(takeClauseBlock(cursor, 'invariant').items, { type: 'invariant', diagnostics });
}
