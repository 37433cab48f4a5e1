import type { ImportNode } from '../ast.js';
import { Cursor } from '../text/cursor.js';
import { type Item, stringValue, textOf } from '../text/items.js';
import { eachStatement, type Reading, takeUnspaced } from './statements.js';

/** Nothing stands for `*`. */
function readNames(cursor: Cursor): ImportNode['names'] {
  if (cursor.take('*')) {
    if (cursor.take('as')) cursor.expectKind('word', 'a name');
    return undefined;
  }
  const names: NonNullable<ImportNode['names']> = [];
  while (!cursor.done && !(cursor.sees('from') && names.length > 0)) {
    const name = cursor.expectKind('word', 'a name to import');
    const alias = cursor.take('as') ? cursor.expectKind('word', 'a name') : name;
    names.push({ name: name.text, alias: alias.text, span: cursor.spanFrom(name) });
    if (!cursor.take(',') && !cursor.atLineEnd) break;
  }
  return names;
}

function readPath(cursor: Cursor): string {
  if (cursor.peek()?.kind === 'string') return stringValue(cursor.next());
  if (cursor.atLineEnd || cursor.peek()?.kind === 'group') cursor.fail('a path in quotes');
  return textOf(takeUnspaced(cursor));
}

function readOne(cursor: Cursor, first: Item, reading: Reading): void {
  const group = cursor.takeGroup('{');
  const isWhole = !group && (cursor.peek()?.kind === 'string' || first.text === 'use');
  const list = group ? Cursor.inside(group) : cursor;
  const names = isWhole ? undefined : readNames(list);
  if (group) list.expectEnd();
  if (!isWhole) cursor.expect('from');
  const from = readPath(cursor);
  if (isWhole && cursor.take('as')) cursor.expectKind('word', 'a name');
  reading.file.imports.push({ from, names, span: cursor.spanFrom(first) });
}

/** `import { A, B as C } from "./x"`, `import "./x"`, `use x` and `imports { A from "./x" }`. */
export function readImport(cursor: Cursor, reading: Reading): void {
  const keyword = cursor.next();
  const list =
    keyword.text === 'imports' && cursor.peek(1)?.text !== 'from' ? Cursor.inside(cursor.expectBlock()) : undefined;
  if (list) eachStatement(list, reading, (first: Item): void => readOne(list, first, reading));
  else readOne(cursor, keyword, reading);
}
