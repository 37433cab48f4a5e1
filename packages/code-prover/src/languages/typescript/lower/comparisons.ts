import {
  and,
  compare,
  conditional,
  FALSE,
  field,
  literal,
  not,
  or,
  type Relation,
  share,
  TRUE,
} from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { FLOAT, isNumeric, isScalar } from '../../../ir/types.js';
import { ensureBuiltIn } from '../names/stability.js';
import type { Node } from '../source/syntax.js';
import { allowsUndefined, innerOf, isExact, NEVER, spell, unify } from '../types/shapes.js';
import type { Context } from './context.js';
import { after, convert, isAbsent, isUndefined, knownPresent, shareAll, unified } from './conversions.js';
import { apply, intIn } from './numbers.js';

export const INHERITED = Object.getOwnPropertyNames(Object.prototype);

function absenceTest(value: Expr, absence: null | undefined, isLoose: boolean): Expr {
  if (value.type.kind !== 'optional') return after(value, FALSE);
  if (isLoose) return isAbsent(value);
  return absence === undefined ? isUndefined(value) : share(value, (it) => and(isAbsent(it), not(isUndefined(it))));
}

function related(relation: Relation, left: Expr, right: Expr): Expr {
  const [a, b] = [intIn(left), intIn(right)];
  return a && b ? compare(relation, a, b) : compare(relation, left, right);
}

export function equals(context: Context, left: Expr, right: Expr, node: Node, isLoose = false): Expr {
  for (const [one, other] of [
    [left, right],
    [right, left],
  ] as const)
    if (one.kind === 'literal' && one.type.kind === 'optional') return absenceTest(other, one.value as null, isLoose);
  if (!isScalar(left.type) || !isScalar(right.type))
    throw context.refusal(node, 'a comparison of objects by identity', 'compare their fields');
  if (!unify(left.type, right.type)) {
    if (isLoose && isNumeric(left.type) && isNumeric(right.type)) return compare('==', left, right);
    throw context.refusal(node, `a comparison of ${spell(left.type)} with ${spell(right.type)}`, 'convert one side');
  }
  if (left.type.kind === right.type.kind && left.type.kind !== 'optional') return related('==', left, right);
  return shareAll(unified(context, [left, right], node), (sides) => {
    const [a, b] = sides as [Expr, Expr];
    return isLoose && a.type.kind === 'optional'
      ? or(and(isAbsent(a), isAbsent(b)), compare('==', a, b))
      : compare('==', a, b);
  });
}

/** As `includes`, `Set` and `Map` compare: NaN is NaN. */
export function isSameKey(context: Context, left: Expr, right: Expr, node: Node): Expr {
  const mayBeNaN = ({ type, ...value }: Expr): boolean =>
    innerOf(type).kind === 'float' && !('value' in value && value.kind === 'literal' && !Number.isNaN(value.value));
  if (!mayBeNaN(left) || !mayBeNaN(right)) return equals(context, left, right, node);
  return shareAll([left, right], (sides) =>
    or(equals(context, ...(sides as [Expr, Expr]), node), and(...sides.map((side) => compare('!=', side, side)))),
  );
}

function orderOfTexts(relation: Relation, left: Expr, right: Expr): Expr {
  return shareAll([left, right], (sides) => {
    const isLess = apply('string.less', ...(relation === '<' || relation === '>=' ? sides : sides.toReversed()));
    return relation.endsWith('=') ? not(isLess) : isLess;
  });
}

/** `undefined` is neither less nor more than anything, and `null` counts as 0. */
export function order(context: Context, relation: Relation, left: Expr, right: Expr, node: Node): Expr {
  if (left.type.kind === 'string' && right.type.kind === 'string') return orderOfTexts(relation, left, right);
  const types = [left, right].map(({ type }) => innerOf(type));
  if (types.some((type) => !isNumeric(type) && type !== NEVER)) {
    const suggestion = 'compare two numbers, or two strings that are present';
    throw context.refusal(node, `'${relation}' on ${types.map(spell).join(' and ')}`, suggestion);
  }
  const number = (value: Expr): Expr => {
    if (value.type === NEVER) return convert(context, value, FLOAT, node);
    if (value.type.kind !== 'optional') return value;
    const inner = number(knownPresent(context, value, node));
    return conditional(isAbsent(value), literal(inner.type.kind === 'int' ? 0n : 0), inner);
  };
  if (left.type.kind !== 'optional' && right.type.kind !== 'optional')
    return related(relation, number(left), number(right));
  return shareAll([left, right], (sides) => {
    const defined = sides.filter(({ type }) => type.kind === 'optional').map((side) => not(isUndefined(side)));
    return and(...defined, compare(relation, ...(sides.map(number) as [Expr, Expr])));
  });
}

/** Whether a literal has the key. It gives nothing for an object whose keys are not all known. */
export function hasKey(key: Expr, owner: Expr, inherited: readonly string[] = []): Expr | undefined {
  const { type } = owner;
  const isKnown = type.kind === 'record' && isExact(type) && ![...type.fields.values()].some(allowsUndefined);
  if (!isKnown || owner.kind !== 'record' || key.type.kind !== 'string' || type.fields.size > 300) return undefined;
  const names = [...type.fields.keys(), ...inherited];
  return share(key, (it) => after(owner, or(...names.map((name) => compare('==', it, literal(name))))));
}

/** `'radius' in shape`, where the type says for each variant whether it has the field. */
export function hasField(context: Context, key: Expr, owner: Expr, node: Node): Expr {
  const { type } = owner;
  if (type.kind === 'record' && key.kind === 'literal' && type.fields.has(String(key.value))) {
    const name = String(key.value);
    if (type.fields.get(name)?.kind !== 'optional') return after(owner, TRUE);
    if (type.variants?.every(({ fields }) => !allowsUndefined(fields.get(name))))
      return apply('not', isUndefined(field(owner, name)));
  }
  ensureBuiltIn(context.script, ['Object', 'prototype', 'toString']);
  const inTable = hasKey(key, owner, INHERITED);
  if (inTable) return inTable;
  throw context.refusal(node, "this use of 'in'", 'compare the field with undefined');
}
