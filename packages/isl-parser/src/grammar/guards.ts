import type { Expression } from '../ast.js';
import { Mismatch } from '../text/cursor.js';
import { type Item, spanning, textOf } from '../text/items.js';
import { someNode } from '../walk.js';
import { binary, not } from './expression-input.js';
import { expressionFrom } from './operators.js';

/** What the header of a block does to each clause in it. Without `wrap`, the header is prose. */
export interface Guard {
  text: string;
  wrap?: (body: Expression) => Expression;
}

/** No word can be spelt like this, so it marks the place of the body. */
const HOLE = '<body>';
const BODY_MARKS = ['implies', '==>', ':', '=>', 'then'];

/** A block means "each of these", which only `implies` and `all` let us check one by one. */
function fill(template: Expression, body: Expression): Expression | undefined {
  if (template.kind === 'name') return template.name === HOLE ? body : undefined;
  if (template.kind === 'binary' && template.operator === 'implies') {
    const right = fill(template.right, body);
    return right && { ...template, right };
  }
  if (template.kind !== 'quantifier' || template.operator !== 'all') return undefined;
  const inner = fill(template.body, body);
  return inner && { ...template, body: inner };
}

export function conditionGuard(items: readonly Item[], holds = true): Guard {
  const text = holds ? `${textOf(items)} implies` : `not (${textOf(items)}) implies`;
  const condition = items[0] && expressionFrom(items, items[0].span);
  if (!condition || condition instanceof Mismatch) return { text };
  return { text, wrap: (body: Expression): Expression => binary('implies', holds ? condition : not(condition), body) };
}

export function headerGuard(header: readonly [Item, ...Item[]]): Guard {
  const [first] = header;
  const last = header.at(-1) ?? first;
  const isMarked = BODY_MARKS.includes(last.text);
  if (first.text === 'when' || first.text === 'if') return conditionGuard(header.slice(1, isMarked ? -1 : undefined));
  const marked: Item[] = isMarked ? [...header] : [...header, { ...last, kind: 'symbol', text: ':', spaced: false }];
  const template = expressionFrom([...marked, { ...last, kind: 'word', text: HOLE }], spanning(first, last));
  const text = textOf(marked);
  if (template instanceof Mismatch || !fill(template, template)) return { text };
  return { text, wrap: (body: Expression): Expression => fill(template, body) as Expression };
}

/** `let name = value`, for the clauses after it. */
export function letGuard(items: readonly Item[]): Guard | undefined {
  const [keyword, name, equals] = items;
  if (keyword?.text !== 'let' || name?.kind !== 'word' || equals?.text !== '=') return undefined;
  const value = expressionFrom(items.slice(3), equals.span);
  if (value instanceof Mismatch) return undefined;
  const isUse = (node: Expression): boolean => node.kind === 'name' && node.name === name.text;
  const wrap = (body: Expression): Expression =>
    someNode(body, isUse) ? { kind: 'let', variable: name.text, value, body, span: body.span } : body;
  return { text: `${textOf(items)};`, wrap };
}
