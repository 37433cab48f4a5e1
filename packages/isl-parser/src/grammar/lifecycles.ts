import { append } from '../append.js';
import type { LifecycleNode } from '../ast.js';
import { Cursor } from '../text/cursor.js';
import { type Group, type Item, isGroup, stringValue } from '../text/items.js';
import { eachStatement, type Reading, seesProperty, strandedClauses, takeIndented, takeValue } from './statements.js';

/** `A`, `A | B`, `[A, B]` or `*`. A comma lists states only before an arrow; after one it ends the transition. */
function readStates(cursor: Cursor, isSource: boolean): string[] {
  const nameOf = (item: Item): string => (item.kind === 'string' ? stringValue(item) : item.text);
  const list = cursor.takeGroup('[');
  if (list) return list.items.filter(({ kind }) => kind !== 'symbol').map(nameOf);
  const states: string[] = [];
  const takeComma = (): boolean =>
    cursor.peek(1)?.startsLine === false && (isSource || cursor.peek(2)?.text !== '->') && cursor.take(',');
  do {
    let state =
      cursor.sees('*') || cursor.peek()?.kind === 'string' ? cursor.next() : cursor.expectKind('word', 'a state');
    if (cursor.take('.')) state = cursor.expectKind('word', 'a state');
    states.push(nameOf(state));
  } while (cursor.take('|') || cursor.take('or') || takeComma());
  return states;
}

function readTransitions(body: Group, lifecycle: LifecycleNode, reading: Reading): void {
  const cursor = Cursor.inside(body);
  eachStatement(cursor, reading, (first: Item): void => {
    if (cursor.take('transitions')) {
      cursor.take(':');
      readTransitions(cursor.takeGroup('[') ?? cursor.expectBlock(), lifecycle, reading);
      return;
    }
    if (seesProperty(cursor)) {
      cursor.at += 2;
      const value = takeValue(cursor);
      if (first.text === 'field') lifecycle.field = value[0]?.text;
      return;
    }
    cursor.take('-');
    let sources = readStates(cursor, true);
    cursor.expect('->');
    do {
      const targets = readStates(cursor, false);
      const span = cursor.spanFrom(first);
      append(
        lifecycle.transitions,
        sources.flatMap((from) => targets.map((to) => ({ from, to, span }))),
      );
      sources = targets;
    } while (cursor.take('->'));
    const hasNote = !cursor.atLineEnd && [':', 'on', 'when', 'if', 'via'].some((word) => cursor.sees(word));
    const note = hasNote
      ? takeIndented(cursor, first)
      : cursor.peek()?.kind === 'group' && !(cursor.atLineEnd && isGroup(cursor.peek(), '['))
        ? [cursor.next()]
        : [];
    append(reading.file.invariants, strandedClauses(note, 'lifecycle', reading));
  });
}

export function readLifecycle(cursor: Cursor, reading: Reading): LifecycleNode {
  const keyword = cursor.next();
  const field = cursor.peek()?.kind === 'word' ? cursor.next().text : undefined;
  const body = cursor.expectBlock();
  const lifecycle: LifecycleNode = { field, transitions: [], span: cursor.spanFrom(keyword) };
  readTransitions(body, lifecycle, reading);
  return lifecycle;
}
