import type { ClauseNode } from '../ast.js';
import { type Cursor, Mismatch } from '../text/cursor.js';
import type { Item } from '../text/items.js';
import { readClauses } from './clauses.js';
import { type Reading, seesProperty, takeBlock, takeIndented } from './statements.js';

export interface ClauseBlock {
  type: ClauseNode['type'];
  outcomes?: string[];
  /** The word in `post word: ...`, which is an outcome or only a name for the clause. */
  label?: Item;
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
  const label = seesProperty(cursor) && !cursor.atLineEnd ? cursor.next() : undefined;
  cursor.take(':');
  const items = takeIndented(cursor, keyword);
  const isLoneWord = items[0]?.kind === 'word' && !items[0].startsLine && (items[1]?.startsLine ?? true);
  const lacksBrace = type === 'postcondition' && !label && isLoneWord;
  if (items.length === 0 || lacksBrace)
    throw new Mismatch(`expected '{' or a clause after '${keyword.text}'`, keyword.span);
  // The first clause shares the keyword's line, so later lines are indented relative to the keyword.
  const [first, ...rest] = items as [Item, ...Item[]];
  return { type, label, items: first.startsLine ? items : [{ ...first, offset: keyword.offset }, ...rest] };
}

export function readInvariants(cursor: Cursor, { diagnostics }: Reading): ClauseNode[] {
  return readClauses(takeClauseBlock(cursor, 'invariant').items, { type: 'invariant', diagnostics });
}
