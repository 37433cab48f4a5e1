import { append } from '../append.js';
import type { FieldNode, TypeNode, TypeNodeOf } from '../ast.js';
import { Cursor } from '../text/cursor.js';
import { type Group, type Item, isGroup, stringValue, textOf } from '../text/items.js';
import { readBehavior } from './behaviors.js';
import { readInvariants } from './clause-blocks.js';
import { valueFrom } from './constraints.js';
import { CLAUSE_KEYWORDS } from './keywords.js';
import { readLifecycle } from './lifecycles.js';
import { eachStatement, type Reading, readUnchecked, seesProperty, takeValue } from './statements.js';
import { readSuffixes, readType } from './types.js';

const NOTES = ['description', 'version', 'owner', 'doc'];

function readField(cursor: Cursor, reading: Reading): FieldNode {
  const name = cursor.next();
  const isOptional = cursor.take('?');
  cursor.expect(':');
  const start = cursor.at;
  let type = readType(cursor, reading);
  const text = textOf(cursor.items.slice(start, cursor.at)) + (isOptional ? '?' : '');
  if (isOptional) type = { kind: 'optional', inner: type, span: type.span };
  const written = cursor.take('=') ? takeValue(cursor) : [];
  const last = written.at(-1);
  if (
    written.length > 1 &&
    isGroup(last, '[') &&
    last.spaced &&
    written.at(-2)?.kind !== 'symbol' &&
    written.at(-2)?.text !== 'in'
  ) {
    written.pop();
    cursor.at--;
    type = readSuffixes(cursor, type, reading);
  }
  return {
    name: name.kind === 'string' ? stringValue(name) : name.text,
    type,
    text,
    default: valueFrom(written),
    hasDefault: written.length > 0,
    span: cursor.spanFrom(name),
  };
}

function seesNote(cursor: Cursor): boolean {
  const name = cursor.peek()?.text ?? '';
  // `domain: Name` is a note only in a heading, where a version follows; elsewhere it is a field.
  if (name === 'domain') return cursor.peek(3)?.text === 'version' && cursor.peek(5)?.kind === 'string';
  return NOTES.includes(name) && cursor.peek(2)?.kind === 'string' && cursor.peek(3)?.text !== '|';
}

export function emptyRecord(span: TypeNode['span'], parents: TypeNode[] = []): TypeNodeOf<'record'> {
  return { kind: 'record', parents, fields: [], invariants: [], lifecycles: [], span };
}

export function readRecordStatement(cursor: Cursor, record: TypeNodeOf<'record'>, reading: Reading): void {
  const first = cursor.peek() as Item;
  const isField = seesProperty(cursor);
  const isInvariant = CLAUSE_KEYWORDS.get(first.text) === 'invariant';
  if (isInvariant) append(record.invariants, readInvariants(cursor, reading));
  else if (isField && !seesNote(cursor)) record.fields.push(readField(cursor, reading));
  else if (isField) append(record.invariants, readUnchecked(cursor, reading, 'a field'));
  else if (cursor.take('-') || cursor.take('readonly')) return;
  else if (cursor.take('...') || cursor.take('extends')) record.parents.push(readType(cursor, reading));
  else if (first.text === 'lifecycle') record.lifecycles.push(readLifecycle(cursor, reading));
  else if (first.text === 'behavior') readBehavior(cursor, reading);
  else if (first.text === 'fields' && isGroup(cursor.peek(1), '{')) {
    cursor.next();
    readInto(record, cursor.expectBlock(), reading);
  } else append(record.invariants, readUnchecked(cursor, reading, "a field such as 'name: String'"));
}

function readInto(record: TypeNodeOf<'record'>, body: Group, reading: Reading): void {
  const cursor = Cursor.inside(body);
  eachStatement(cursor, reading, (): void => readRecordStatement(cursor, record, reading));
}

/** The body of an entity, of an input block or of any `{ name: Type }`. */
export function readRecord(body: Group, parents: TypeNode[], reading: Reading): TypeNodeOf<'record'> {
  const record = emptyRecord(body.span, parents);
  readInto(record, body, reading);
  return record;
}
