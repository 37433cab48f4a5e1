import { append } from '../append.js';
import type { ClauseNode, SourceFile } from '../ast.js';
import type { Diagnostic } from '../diagnostics.js';
import { attempt, type Cursor, Mismatch, quoted } from '../text/cursor.js';
import { type Group, type Item, isGroup, spanning } from '../text/items.js';
import { clauseLinesOf, continuesLine, needsMore } from './clause-lines.js';
import { clauseSitesIn, comparesValues } from './clause-sites.js';
import { readClauses } from './clauses.js';
import { CLAUSE_KEYWORDS, misspeltKeyword, UNCHECKED_BLOCKS } from './keywords.js';
import { readScenarios } from './scenarios.js';

/** The file being built. */
export interface Reading {
  file: SourceFile;
  diagnostics: Diagnostic[];
  domain?: string;
}

/** Reads statements to the end. One that fails is reported and costs only its own lines. */
export function eachStatement(cursor: Cursor, { diagnostics }: Reading, read: (first: Item) => void): void {
  for (let first = cursor.peek(); first; first = cursor.peek()) {
    if (cursor.take(',') || cursor.take(';')) continue;
    const [start, item] = [cursor.at, first];
    const failure = attempt((): void => read(item));
    if (!(failure instanceof Mismatch)) continue;
    diagnostics.push(failure.diagnostic);
    cursor.at = Math.max(cursor.at, start + 1);
    while (!cursor.atLineEnd || isGroup(cursor.peek(), '{')) cursor.next();
  }
}

function takeWhile(cursor: Cursor, belongs: (item: Item, taken: Item[]) => boolean): Item[] {
  const taken: Item[] = [];
  for (let item = cursor.peek(); item && belongs(item, taken); item = cursor.peek()) taken.push(cursor.next());
  return taken;
}

/** A bare version or path: tokens with no space between them. */
export function takeUnspaced(cursor: Cursor): Item[] {
  return [
    cursor.next(),
    ...takeWhile(cursor, ({ spaced, kind, text }: Item): boolean => !spaced && kind !== 'group' && text !== ';'),
  ];
}

export function seesProperty(cursor: Cursor): boolean {
  const kind = cursor.peek()?.kind;
  const colon = cursor.peek(cursor.peek(1)?.text === '?' ? 2 : 1);
  return (kind === 'word' || kind === 'string') && colon?.text === ':';
}

function seesClauseBlock(cursor: Cursor): boolean {
  return (
    CLAUSE_KEYWORDS.has(cursor.peek()?.text ?? '') && (isGroup(cursor.peek(1), '{') || isGroup(cursor.peek(2), '{'))
  );
}

/** The value after a `:` or `=`: up to a separator, the next property or block, or the end of its lines. */
export function takeValue(cursor: Cursor): Item[] {
  let isConditional = false;
  return takeWhile(cursor, (item: Item, taken: Item[]): boolean => {
    const last = taken.at(-1);
    isConditional ||= item.text === '?';
    if (item.text === ',' || item.text === ';' || seesClauseBlock(cursor)) return false;
    if (!last) return !item.startsLine || !seesProperty(cursor);
    if (taken.length === 1 && last.kind === 'string' && item.kind === 'word') return false;
    if (item.startsLine)
      return (
        continuesLine(item) || (needsMore(last) && last.text !== '>' && last.text !== '?' && !seesProperty(cursor))
      );
    const startsNext = item.spaced && (seesProperty(cursor) || (item.kind === 'word' && isGroup(cursor.peek(1), '{')));
    return isConditional || last.kind === 'symbol' || !startsNext;
  });
}

/** The rest of the statement that `first` began: its line, and the lines indented under it. */
export function takeIndented(cursor: Cursor, first: Item): Item[] {
  return takeWhile(cursor, (item: Item, taken: Item[]): boolean => {
    if (seesClauseBlock(cursor)) return false;
    if (!item.startsLine) return true;
    if (CLAUSE_KEYWORDS.has(item.text)) return false;
    const isBullet = item.text === '-' && item.offset === first.offset;
    return (
      item.offset > first.offset ||
      isBullet ||
      continuesLine(item) ||
      (needsMore(taken.at(-1)) && !seesProperty(cursor))
    );
  });
}

/** A header and its `{ ... }`, which may open on the next line. Takes nothing if there is no block. */
export function takeBlock(cursor: Cursor): { header: Item[]; body: Group } | undefined {
  const start = cursor.at;
  const header = takeWhile(cursor, (item: Item): boolean => !item.startsLine && !isGroup(item, '{'));
  const body = cursor.takeGroup('{');
  if (!body) cursor.at = start;
  return body && { header, body };
}

/** Clause blocks inside something that is not checked are reported, since dropping them could make a run PROVEN. */
export function strandedClauses(items: readonly Item[], container: string, { diagnostics }: Reading): ClauseNode[] {
  const problem = `it stands inside '${container}', which is not checked`;
  return clauseSitesIn(items).flatMap((site) => readClauses(site.items, { type: site.type, diagnostics, problem }));
}

function refuseMisspelling(word: Item): void {
  const keyword = misspeltKeyword(word.text);
  if (keyword === word.text)
    throw new Mismatch(`'${keyword}' cannot stand here; check the braces around it`, word.span, 'misplaced-block');
  if (keyword)
    throw new Mismatch(`unknown block ${quoted(word)}; did you mean '${keyword}'?`, word.span, 'misspelt-block');
}

/**
 * A statement that is not checked: a decorator, a property or a block.
 * Returns the clauses that it holds all the same, as informal ones.
 */
export function readUnchecked(cursor: Cursor, reading: Reading, expected: string): ClauseNode[] {
  if (cursor.take('@')) {
    const name = cursor.expectKind('word', 'a name');
    cursor.takeGroup('(');
    const startsStatement = (): boolean =>
      cursor.peek()?.spaced === true &&
      (seesProperty(cursor) || [1, 2].some((ahead) => isGroup(cursor.peek(ahead), '{') && !cursor.peek(1)?.startsLine));
    if (CLAUSE_KEYWORDS.has(name.text)) throw new Mismatch(`write '${name.text}' without the '@'`, name.span);
    takeWhile(cursor, (item: Item): boolean => !item.startsLine && !startsStatement());
    return [];
  }
  const isProperty = seesProperty(cursor);
  const word = cursor.expectKind('word', expected);
  const block = !isProperty || isGroup(cursor.peek(1), '{') ? takeBlock(cursor) : undefined;
  const isKnown = UNCHECKED_BLOCKS.has(word.text);
  const problem = `'${word.text}' is not a clause block; move it to pre, post or invariants`;
  const asClauses = (items: Item[]): ClauseNode[] =>
    readClauses(items, { type: 'invariant', diagnostics: reading.diagnostics, problem });
  if (block) {
    refuseMisspelling(word);
    if (!isKnown && block.header.some(({ text }) => text === 'implies' || text === '=='))
      throw new Mismatch('a clause must stand inside pre, post or invariants', word.span, 'misplaced-block');
    reading.file.uncheckedBlocks.push({ name: word.text, span: spanning(word, block.body) });
    append(reading.file.scenarios, readScenarios(word, block.header, block.body));
    const { items } = block.body;
    const stranded = strandedClauses(items, word.text, reading);
    const holdsClauses =
      !isKnown && stranded.length === 0 && clauseLinesOf(items).some((line) => comparesValues(line.items));
    return holdsClauses ? asClauses(items) : stranded;
  }
  if (!cursor.take(':') && (cursor.peek()?.kind !== 'string' || cursor.atLineEnd) && !isKnown) {
    refuseMisspelling(word);
    throw new Mismatch(`expected ${expected}, found ${quoted(word)}`, word.span);
  }
  const isList = cursor.sees('-') && cursor.atLineEnd;
  const value = isList || isKnown ? takeIndented(cursor, word) : takeValue(cursor);
  if (isList || CLAUSE_KEYWORDS.has(misspeltKeyword(word.text) ?? '')) refuseMisspelling(word);
  if (isKnown) reading.file.uncheckedBlocks.push({ name: word.text, span: cursor.spanFrom(word) });
  append(reading.file.scenarios, readScenarios(word, value));
  const isClaim = !isKnown && value.some((item) => item.spaced && comparesValues([item]));
  return isClaim ? asClauses(value) : strandedClauses(value, word.text, reading);
}
