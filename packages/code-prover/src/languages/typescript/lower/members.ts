import {
  and,
  compare,
  conditional,
  field,
  guard,
  literal,
  not,
  operation,
  or,
  present,
  share,
} from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import type { RecordType, Type } from '../../../ir/types.js';
import { countOf } from '../built-ins/arrays.js';
import { ensureBuiltIn } from '../names/stability.js';
import { keyOf, type Member, type Node } from '../source/syntax.js';
import { allowsUndefined, innerOf, isExact, NEVER, spell } from '../types/shapes.js';
import { omittedFrom } from '../types/unions.js';
import { equals, INHERITED } from './comparisons.js';
import type { Context } from './context.js';
import { after, either, failing, required, shareAll, UNDEFINED, unified, unwrap } from './conversions.js';
import { expectsUndefined } from './expectations.js';
import { lower } from './expressions.js';
import { outerValue } from './names.js';
import { apply, exactInt, fromSmallInt, intIn, ZERO } from './numbers.js';

/** The object of a member or a method. It is a TypeError if that is absent. */
export function ownerOf(context: Context, node: Member): Expr {
  return unwrap(lower(context, node.object), context.check(node, 'traps'));
}

export function lengthOf(value: Expr): Expr {
  return apply(value.type.kind === 'string' ? 'string.length' : 'array.length', value);
}

/** `owner` and `index` are evaluated more than once. */
export function itemOf(owner: Expr, index: Expr, check: Check): Expr {
  if (owner.type.kind === 'array') return operation('array.get', [owner, index], { check });
  return operation('string.slice', [owner, index, apply('int.add', index, literal(1n))], { check });
}

export function isInside(owner: Expr, index: Expr): Expr {
  return and(compare('<=', ZERO, index), compare('<', index, lengthOf(owner)));
}

export function itemOrUndefined(context: Context, owner: Expr, index: Expr, node: Node): Expr {
  return either(
    context,
    isInside(owner, index),
    itemOf(owner, index, context.check(node, 'unmodelled')),
    UNDEFINED,
    node,
  );
}

export function fieldOf(context: Context, owner: Expr, name: string, node: Node): Expr {
  const { type } = owner;
  if (name === 'length' && (type.kind === 'array' || type.kind === 'string')) return fromSmallInt(lengthOf(owner));
  if (name === 'length' && type.kind === 'record' && type.isTuple) return after(owner, literal(type.fields.size));
  if (type.kind === 'record' && type.fields.has(name)) return field(owner, name);
  if (isExact(type) && !(name in Object.prototype)) return after(owner, UNDEFINED);
  const omission = omittedFrom(type).get(name);
  if (omission)
    throw context.refusal(node, `the field '${name}', which has ${omission.construct}`, omission.suggestion);
  throw context.refusal(node, `the member '${name}' of ${spell(type)}`);
}

function element(context: Context, owner: Expr, key: Expr, node: Member, isLenient: boolean): Expr {
  if (innerOf(key.type).kind !== 'float' && innerOf(key.type).kind !== 'int')
    throw context.refusal(node, `an index of type ${spell(key.type)}`);
  const index = required(context, key, node.property);
  const known = index.type.kind === 'int' ? index : intIn(index);
  if (!isLenient) {
    const check = context.silent(node, 'bad index', 'undefined');
    return shareAll([owner, known ?? exactInt(index, 'bad index', check)], ([list, at]) =>
      itemOf(list as Expr, at as Expr, check),
    );
  }
  return shareAll([owner, known ?? index], (shared) => {
    const [list, at] = shared as [Expr, Expr];
    if (known) return itemOrUndefined(context, list, at, node);
    const whole = operation('float.toInt', [at], { check: context.check(node, 'unmodelled') });
    const item = share(whole, (it) => itemOrUndefined(context, list, it, node));
    return either(context, apply('float.isInteger', at), item, UNDEFINED, node);
  });
}

/** The key that names `field`, in the type of `key`. */
export function keyFor(name: string, key: Type): Expr | undefined {
  const { kind } = innerOf(key);
  if (kind === 'string') return literal(name);
  return kind === 'float' && String(Number(name)) === name && name !== 'NaN' ? literal(Number(name)) : undefined;
}

/** `table[key]`, where the key is computed. */
function lookUp(context: Context, owner: Expr, type: RecordType, given: Expr, node: Member, isLenient: boolean): Expr {
  const key = unwrap(given, context.check(node.property, 'unmodelled'));
  if (key.type.kind !== 'string' && key.type.kind !== 'float')
    throw context.refusal(node, `a key of type ${spell(key.type)}`);
  if (type.fields.size > 300 || type.fields.has('NaN')) throw context.refusal(node, 'a look-up in a table this large');
  ensureBuiltIn(context.script, ['Object', 'prototype', 'toString']);
  return shareAll([owner, key], (shared) => {
    const [table, it] = shared as [Expr, Expr];
    const names = [...type.fields.keys()].filter((name) => keyFor(name, key.type));
    const values = unified(
      context,
      names.map((name) => field(table, name)),
      node,
    );
    const result = values[0]?.type ?? NEVER;
    const isKey = (name: string): Expr => equals(context, it, keyFor(name, key.type) as Expr, node);
    let otherwise: Expr;
    // Only a literal is known to have no other keys.
    if (!isExact(type) && !type.isTuple) otherwise = failing(result, 'bad index', context.check(node, 'unmodelled'));
    else if (!isLenient && !allowsUndefined(result))
      otherwise = failing(result, 'bad index', context.silent(node, 'bad index', 'undefined or inherited'));
    else if (key.type.kind === 'float') otherwise = UNDEFINED;
    else
      otherwise = guard(
        not(or(...INHERITED.map(isKey))),
        'bad index',
        context.silent(node, 'bad index', 'inherited'),
        UNDEFINED,
      );
    const widen = (value: Expr): Expr => (otherwise.type.kind === 'optional' ? present(value) : value);
    const [last, ...sides] = unified(context, [otherwise, ...values.map(widen)], node);
    return names.reduceRight((rest, name, at) => conditional(isKey(name), sides[at] as Expr, rest), last as Expr);
  });
}

function isCharacterTest(context: Context, node: Node): boolean {
  const { parent } = context.script.placeOf(node);
  return parent.type === 'SwitchStatement' || (parent.type === 'BinaryExpression' && /^[!=]=/.test(parent.operator));
}

export function member(context: Context, node: Member, hint?: Type): Expr {
  const known = outerValue(context, node) ?? countOf(context, node);
  if (known) return known;
  const owner = ownerOf(context, node);
  const { type } = owner;
  const name = keyOf(node);
  if (name !== undefined && (type.kind === 'record' || !node.computed)) return fieldOf(context, owner, name, node);
  const key = lower(context, node.property);
  const endsChain = context.script.scopes.parent(node).type === 'ChainExpression';
  const isLenient = endsChain || allowsUndefined(hint) || expectsUndefined(context.script, node);
  if (type.kind === 'array') return element(context, owner, key, node, isLenient || allowsUndefined(type.element));
  if (type.kind === 'string') return element(context, owner, key, node, isLenient || isCharacterTest(context, node));
  if (type.kind !== 'record' || (type.isTuple && innerOf(key.type).kind !== 'float'))
    throw context.refusal(node, `an index into ${spell(type)}`);
  if (key.kind === 'literal' && type.fields.has(String(key.value))) return field(owner, String(key.value));
  return lookUp(context, owner, type, key, node, isLenient);
}
