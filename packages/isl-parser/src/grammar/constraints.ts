import { append } from '../append.js';
import type { ClauseNode, ConstraintNode, Expression } from '../ast.js';
import { Cursor, Mismatch } from '../text/cursor.js';
import { type Group, type Item, isGroup, spanning, textOf } from '../text/items.js';
import { readInvariants } from './clause-blocks.js';
import { readClauses } from './clauses.js';
import { CLAUSE_KEYWORDS, misspeltKeyword } from './keywords.js';
import { expressionFrom } from './operators.js';
import { eachStatement, type Reading, readUnchecked, seesProperty, takeValue } from './statements.js';

export interface Constraints {
  constraints: ConstraintNode[];
  invariants: ClauseNode[];
}

/** The items as an expression, or nothing if they are prose. */
export function valueFrom(items: readonly Item[]): Expression | undefined {
  const value = items[0] && expressionFrom(items, items[0].span);
  return value instanceof Mismatch ? undefined : value;
}

/** The contents of `{ min: 0 }` or `[unique, default: 1]` after a type. */
export function readConstraints(group: Group, reading: Reading): Constraints {
  const found: Constraints = { constraints: [], invariants: [] };
  const cursor = Cursor.inside(group);
  eachStatement(cursor, reading, (first: Item): void => {
    if (CLAUSE_KEYWORDS.get(first.text) === 'invariant')
      return void append(found.invariants, readInvariants(cursor, reading));
    if (isGroup(cursor.peek(1), '{') && CLAUSE_KEYWORDS.has(misspeltKeyword(first.text) ?? ''))
      return void readUnchecked(cursor, reading, 'a constraint');
    if (cursor.take('@')) return;
    const isProperty = seesProperty(cursor);
    const [start, name] = [cursor.at, cursor.next()];
    const hasMark = isProperty ? cursor.take(':') : cursor.take('=');
    const rest = hasMark || !cursor.atLineEnd ? takeValue(cursor) : [];
    const written = cursor.items.slice(start, cursor.at);
    const [only] = rest;
    if (name.text === 'constraints' && only?.kind === 'group' && rest.length === 1) {
      const inner = readConstraints(only, reading);
      append(found.constraints, inner.constraints);
      append(found.invariants, inner.invariants);
    } else if (!hasMark && rest.some(({ text }) => /^([=!<>]=|[<>]|in|matches)$/.test(text))) {
      append(found.invariants, readClauses(written, { type: 'invariant', diagnostics: reading.diagnostics }));
    } else {
      const range = rest.findIndex(({ text }) => text === '..');
      const [low, high] = range < 0 ? [] : [valueFrom(rest.slice(0, range)), valueFrom(rest.slice(range + 1))];
      const value: Expression | undefined =
        low && high
          ? {
              kind: 'call',
              name: 'between',
              args: [low, high].map((bound) => ({ value: bound, span: bound.span })),
              span: spanning(low, high),
            }
          : valueFrom(rest);
      const prose: Expression | undefined = only && { kind: 'name', name: textOf(rest), span: only.span };
      found.constraints.push({
        name: name.text,
        value: value ?? prose,
        text: textOf(written),
        span: cursor.spanFrom(name),
      });
    }
  });
  return found;
}
