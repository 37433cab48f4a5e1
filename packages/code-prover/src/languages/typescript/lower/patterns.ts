import { array, compare, conditional, field, literal, operation, record, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { keyOf, type Node } from '../source/syntax.js';
import { spell } from '../types/shapes.js';
import type { Context } from './context.js';
import { either, isUndefined, knownPresent, UNDEFINED, unwrap } from './conversions.js';
import { lower } from './expressions.js';
import { fieldOf, itemOrUndefined, lengthOf } from './members.js';

export interface Part {
  target: Node;
  /** Lowered late, since a default may read the parts before it. */
  value(): Expr;
}

/** Only `undefined` takes the default, and `null` does not. */
export function withDefault(context: Context, value: Expr, fallback: Expr, node: Node): Expr {
  const { type } = value;
  if (type.kind !== 'optional') return value;
  return share(value, (it) => {
    const given = type.absences.includes('null')
      ? { ...it, type: { ...type, absences: ['null' as const] } }
      : knownPresent(context, it, node);
    return either(context, isUndefined(it), fallback, given, node);
  });
}

function itemAt(context: Context, whole: Expr, at: number, node: Node): Expr {
  const { type } = whole;
  if (type.kind === 'array') return share(whole, (list) => itemOrUndefined(context, list, literal(BigInt(at)), node));
  if (type.kind === 'record' && type.isTuple) return type.fields.has(`${at}`) ? field(whole, `${at}`) : UNDEFINED;
  throw context.refusal(node, `an array pattern for ${spell(type)}`);
}

function itemsFrom(context: Context, whole: Expr, at: number, node: Node): Expr {
  const { type } = whole;
  if (type.kind !== 'array') throw context.refusal(node, `the rest of ${spell(type)}`);
  return share(whole, (list) => {
    const [start, length] = [literal(BigInt(at)), lengthOf(list)];
    const rest = operation('array.slice', [list, start, length], { check: context.check(node, 'unmodelled') });
    return conditional(compare('<', start, length), rest, array(type.element, []));
  });
}

/** One level of destructuring. `value` is evaluated once for each part. */
export function partsOfPattern(context: Context, pattern: Node, value: Expr): Part[] {
  if (pattern.type === 'AssignmentPattern') {
    const fallback = (): Expr =>
      lower(context, pattern.right, value.type.kind === 'optional' ? value.type.inner : undefined);
    return [
      {
        target: pattern.left,
        value: () => (value.type.kind === 'optional' ? withDefault(context, value, fallback(), pattern) : value),
      },
    ];
  }
  const whole = unwrap(value, context.check(pattern, 'traps'));
  if (pattern.type === 'ArrayPattern' && pattern.elements.some(Boolean))
    return pattern.elements.flatMap((item: Node | null, at): Part[] => {
      if (item?.type === 'RestElement')
        return [{ target: item.argument, value: () => itemsFrom(context, whole, at, item) }];
      return item ? [{ target: item, value: () => itemAt(context, whole, at, item) }] : [];
    });
  const { type } = whole;
  if (pattern.type !== 'ObjectPattern' || pattern.properties.length === 0)
    throw context.refusal(pattern, 'this pattern');
  const taken = pattern.properties.map((part) => (part.type === 'Property' ? keyOf(part) : undefined));
  return pattern.properties.map((part, at): Part => {
    const name = taken[at];
    if (part.type === 'Property' && name !== undefined)
      return { target: part.value, value: () => fieldOf(context, whole, name, part) };
    if (part.type === 'Property' || type.kind !== 'record' || type.isTuple) throw context.refusal(part, 'this pattern');
    const others = [...type.fields.keys()].filter((other) => !taken.includes(other));
    return { target: part.argument, value: () => record(new Map(others.map((other) => [other, field(whole, other)]))) };
  });
}
