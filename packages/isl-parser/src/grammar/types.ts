import { append } from '../append.js';
import type { EnumMemberNode, Span, TypeNode } from '../ast.js';
import { LIMITS } from '../limits.js';
import { Cursor, Mismatch } from '../text/cursor.js';
import { type Group, type Item, isGroup, splitAt } from '../text/items.js';
import { readClauses } from './clauses.js';
import { readConstraints, valueFrom } from './constraints.js';
import { readRecord } from './records.js';
import { eachStatement, type Reading, strandedClauses, takeValue } from './statements.js';

export function named(name: string, args: TypeNode[], span: Span): TypeNode {
  return { kind: 'named', name, args, span };
}

export function readDottedName(cursor: Cursor, what: string): string {
  let name = cursor.expectKind('word', what).text;
  while ((cursor.sees('.') || cursor.sees('-')) && !cursor.peek()?.spaced)
    name += cursor.next().text + cursor.expectKind('word', what).text;
  return name;
}

export function readEnum(body: Group, reading: Reading): TypeNode {
  const members: EnumMemberNode[] = [];
  const cursor = Cursor.inside(body);
  eachStatement(cursor, reading, (first: Item): void => {
    if (cursor.take('|') || cursor.take('-')) return;
    if (first.kind !== 'string') cursor.expectKind('word', 'an enum member');
    else cursor.next();
    const written = cursor.take('=') ? cursor.items.slice(cursor.at, cursor.at + (cursor.sees('-') ? 2 : 1)) : [];
    cursor.at += written.length;
    if (cursor.take(':')) takeValue(cursor);
    while (cursor.peek()?.kind === 'group') {
      append(reading.file.invariants, strandedClauses([first, cursor.next()], 'enum', reading));
    }
    const literal = first.kind === 'string' ? valueFrom([first]) : undefined;
    const name = literal?.kind === 'literal' ? String(literal.value) : first.text;
    members.push({ name, value: valueFrom(written), span: cursor.spanFrom(first) });
  });
  return { kind: 'enum', members, span: body.span };
}

function readArguments(cursor: Cursor, reading: Reading, depth: number): TypeNode[] {
  const args: TypeNode[] = [];
  if (!cursor.take('<')) return args;
  do args.push(readType(cursor, reading, depth + 1));
  while (cursor.take(','));
  cursor.expect('>');
  return args;
}

function readBracketed(cursor: Cursor, group: Group, reading: Reading, depth: number): TypeNode {
  if (group.text === '{') return readRecord(group, [], reading);
  if (group.text === '(' && (cursor.take('->') || cursor.take('=>'))) {
    readType(cursor, reading, depth + 1);
    return named('Function', [], cursor.spanFrom(group));
  }
  const parts = splitAt(group.items, ',').map((items: Item[]): TypeNode => {
    const inner = new Cursor(items, group.span);
    const type = readType(inner, reading, depth + 1);
    inner.expectEnd();
    return type;
  });
  const [only] = parts;
  if (!only || parts.length > 1) return named('List', [], group.span);
  return group.text === '[' ? named('List', [only], group.span) : only;
}

function readBase(cursor: Cursor, reading: Reading, depth: number): TypeNode {
  const first = cursor.peek() ?? cursor.fail('a type');
  if (first.kind === 'group') return readBracketed(cursor, cursor.next() as Group, reading, depth);
  if (first.kind === 'string' || first.kind === 'number' || ['true', 'false', '-'].includes(first.text)) {
    const value = valueFrom(first.text === '-' ? [cursor.next(), cursor.next()] : [cursor.next()]);
    return { kind: 'literal', value: value ?? cursor.fail('a type'), span: cursor.spanFrom(first) };
  }
  if (first.startsLine && cursor.peek(1)?.text === ':' && cursor.at > 0) cursor.fail('a type');
  const name = readDottedName(cursor, 'a type');
  if (/^enum$/i.test(name) && cursor.peek()?.kind === 'group') return readEnum(cursor.next() as Group, reading);
  if (name === 'union' && isGroup(cursor.peek(), '{')) {
    // How variants are told apart in a trace is up to the program, so their values are not checked.
    const body = cursor.expectBlock();
    reading.file.uncheckedBlocks.push({ name, span: body.span });
    append(reading.file.invariants, strandedClauses([body], name, reading));
    return named('Any', [], cursor.spanFrom(first));
  }
  if (/^(struct|record|object)$/i.test(name) && isGroup(cursor.peek(), '{'))
    return readRecord(cursor.expectBlock(), [], reading);
  return named(name, readArguments(cursor, reading, depth), cursor.spanFrom(first));
}

/** One `?`, `[]`, `{ constraints }`, `[annotations]` or `where` after a type; nothing if none follows. */
function readSuffix(cursor: Cursor, base: TypeNode, reading: Reading): TypeNode | undefined {
  const item = cursor.peek();
  if (!item || (item.startsLine && item.kind !== 'group')) return undefined;
  if (cursor.take('?')) return { kind: 'optional', inner: base, span: cursor.spanFrom(base) };
  if (cursor.take('where')) {
    const items = cursor.takeGroup('{')?.items ?? takeValue(cursor);
    const invariants = readClauses(items, { type: 'invariant', diagnostics: reading.diagnostics });
    return { kind: 'constrained', base, constraints: [], invariants, span: cursor.spanFrom(base) };
  }
  if (cursor.sees('@') && cursor.peek(1)?.kind === 'word') {
    cursor.next();
    const items = [cursor.next(), ...(isGroup(cursor.peek(), '(') ? [cursor.next()] : [])];
    return {
      kind: 'constrained',
      base,
      ...readConstraints({ ...item, kind: 'group', items }, reading),
      span: cursor.spanFrom(base),
    };
  }
  if (item.kind !== 'group' || (item.text === '(' && item.spaced)) return undefined;
  cursor.next();
  if (item.text === '[' && item.items.length === 0) return named('List', [base], cursor.spanFrom(base));
  return { kind: 'constrained', base, ...readConstraints(item, reading), span: cursor.spanFrom(base) };
}

function refuseDepth(depth: number, span: Span): void {
  if (depth > LIMITS.nesting)
    throw new Mismatch(`this type nests deeper than ${LIMITS.nesting} levels`, span, 'limit-exceeded');
}

export function readSuffixes(cursor: Cursor, base: TypeNode, reading: Reading, depth = 0): TypeNode {
  refuseDepth(depth, base.span);
  const longer = readSuffix(cursor, base, reading);
  return longer ? readSuffixes(cursor, longer, reading, depth + 1) : base;
}

export function readType(cursor: Cursor, reading: Reading, depth = 0): TypeNode {
  const first = cursor.peek() ?? cursor.fail('a type');
  refuseDepth(depth, first.span);
  cursor.take('|');
  const options: TypeNode[] = [];
  do {
    const parts = [readSuffixes(cursor, readBase(cursor, reading, depth), reading, depth)];
    while (cursor.take('&')) parts.push(readSuffixes(cursor, readBase(cursor, reading, depth), reading, depth));
    const span = cursor.spanFrom(first);
    options.push(
      parts.length > 1
        ? { kind: 'record', parents: parts, fields: [], invariants: [], lifecycles: [], span }
        : (parts[0] as TypeNode),
    );
  } while (cursor.take('|'));
  return options.length > 1 ? { kind: 'union', options, span: cursor.spanFrom(first) } : (options[0] as TypeNode);
}
