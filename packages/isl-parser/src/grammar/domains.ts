import { append } from '../append.js';
import { Cursor } from '../text/cursor.js';
import { type Item, isGroup, stringValue, textOf } from '../text/items.js';
import { readBehavior } from './behaviors.js';
import { readInvariants } from './clause-blocks.js';
import { readConstant, readTypeDeclaration } from './declarations.js';
import { readImport } from './imports.js';
import { eachStatement, type Reading, readUnchecked, seesProperty, takeUnspaced } from './statements.js';
import { readDottedName } from './types.js';

type StatementReader = (cursor: Cursor, reading: Reading) => void;

function readWrittenVersion(cursor: Cursor): string {
  if (cursor.atLineEnd || cursor.peek()?.kind === 'group') cursor.fail('a version');
  return textOf(takeUnspaced(cursor));
}

function readVersion(cursor: Cursor, { file }: Reading): void {
  cursor.next();
  cursor.take(':');
  const version = cursor.peek()?.kind === 'string' ? stringValue(cursor.next()) : readWrittenVersion(cursor);
  file.version ??= version;
}

function readDomain(cursor: Cursor, reading: Reading): void {
  cursor.next();
  cursor.take(':');
  reading.domain =
    cursor.peek()?.kind === 'string' ? stringValue(cursor.next()) : readDottedName(cursor, 'the name of the domain');
  reading.file.domain ??= reading.domain;
  if (cursor.sees('version') && !cursor.atLineEnd) readVersion(cursor, reading);
  if (/^v\d+$/.test(cursor.peek()?.text ?? '')) reading.file.version ??= readWrittenVersion(cursor).slice(1);
  if (cursor.peek()?.kind === 'string' && !cursor.atLineEnd) cursor.next();
  const body = cursor.takeGroup('{');
  if (body) readDeclarations(Cursor.inside(body), { ...reading });
  else if (!cursor.atLineEnd && !cursor.sees(';')) cursor.fail("'{'");
}

function readDomainInvariants(cursor: Cursor, reading: Reading): void {
  for (const clause of readInvariants(cursor, reading)) reading.file.invariants.push(clause);
}

const READERS = new Map<string, StatementReader>([
  ['domain', readDomain],
  ['module', readDomain],
  ['version', readVersion],
  ['import', readImport],
  ['imports', readImport],
  ['use', readImport],
  ['type', readTypeDeclaration],
  ['enum', readTypeDeclaration],
  ['entity', readTypeDeclaration],
  ['const', readConstant],
  ['behavior', readBehavior],
  ['behaviour', readBehavior],
  ['invariant', readDomainInvariants],
  ['invariants', readDomainInvariants],
]);
const MODIFIERS = ['abstract', 'export', 'public', 'private'];

/** The top level of a file and the body of a domain have the same grammar. */
export function readDeclarations(cursor: Cursor, reading: Reading): void {
  eachStatement(cursor, reading, ({ text }: Item): void => {
    const isModifier =
      MODIFIERS.includes(text) &&
      !seesProperty(cursor) &&
      !isGroup(cursor.peek(1), '{') &&
      cursor.peek(1) !== undefined;
    const read = READERS.get(text);
    if (isModifier) cursor.next();
    else if (read) read(cursor, reading);
    else
      append(reading.file.invariants, readUnchecked(cursor, reading, 'a declaration such as entity, type or behavior'));
  });
}
