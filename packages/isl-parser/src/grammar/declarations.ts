import type { TypeNode } from '../ast.js';
import type { Cursor } from '../text/cursor.js';
import { isGroup } from '../text/items.js';
import { valueFrom } from './constraints.js';
import { readRecord } from './records.js';
import { type Reading, takeValue } from './statements.js';
import { named, readDottedName, readEnum, readSuffixes, readType } from './types.js';

/** The names in `<K, V: Bound = Default>`. */
export function readParameters(cursor: Cursor): string[] {
  const names: string[] = [];
  if (!cursor.take('<')) return names;
  for (let depth = 1, expectsName = true; depth > 0; ) {
    if (cursor.done || isGroup(cursor.peek(), '{')) cursor.fail("'>'");
    const { text } = cursor.next();
    if (expectsName) names.push(text);
    expectsName = text === ',' && depth === 1;
    depth += Number(text === '<') - Number(text === '>');
  }
  return names;
}

function readParents(cursor: Cursor): TypeNode[] {
  const parents: TypeNode[] = [];
  while (
    ['extends', 'with', 'implements', 'uses'].some((word) => cursor.take(word)) ||
    (parents.length > 0 && cursor.take(','))
  ) {
    const first = cursor.peek() ?? cursor.fail('a type');
    const name = readDottedName(cursor, 'a type');
    readParameters(cursor);
    parents.push(named(name, [], cursor.spanFrom(first)));
  }
  return parents;
}

function readDefinition(cursor: Cursor, keyword: string, reading: Reading): TypeNode {
  if (keyword === 'enum') {
    if (cursor.take(':')) cursor.expectKind('word', 'a type');
    cursor.take('=');
    return readEnum(cursor.expectBlock(), reading);
  }
  if (keyword === 'type' && (cursor.take('=') || cursor.take(':'))) return readType(cursor, reading);
  const parents = readParents(cursor);
  const annotations = cursor.takeGroup('[');
  const record = readRecord(cursor.expectBlock(), parents, reading);
  if (annotations) reading.file.uncheckedBlocks.push({ name: `${keyword} annotations`, span: annotations.span });
  return keyword === 'entity' ? record : readSuffixes(cursor, record, reading);
}

/** `type`, `enum` or `entity`. */
export function readTypeDeclaration(cursor: Cursor, reading: Reading): void {
  const keyword = cursor.next();
  const name = cursor.expectKind('word', `the name of the ${keyword.text}`).text;
  const parameters = readParameters(cursor);
  const type = readDefinition(cursor, keyword.text, reading);
  const kind = keyword.text === 'entity' ? 'entity' : 'type';
  reading.file.declarations.push({ kind, name, parameters, type, span: cursor.spanFrom(keyword) });
}

export function readConstant(cursor: Cursor, reading: Reading): void {
  const keyword = cursor.next();
  const name = cursor.expectKind('word', 'the name of the constant').text;
  if (cursor.take(':')) readType(cursor, reading);
  cursor.expect('=');
  const value = takeValue(cursor);
  if (value.length === 0) cursor.fail('a value');
  reading.file.declarations.push({ kind: 'constant', name, value: valueFrom(value), span: cursor.spanFrom(keyword) });
}
