import { compare, literal, operation, overItems } from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { Node } from '../../compiled/file.js';
import { itemOf } from '../../compiled/values.js';
import type { Context } from '../lower/context.js';
import { tuple } from '../lower/literals.js';
import { checkDerived, relate } from '../lower/operators.js';
import { arrayOf, BOOLEAN, typed, USIZE, type Value } from '../types/types.js';
import { argumentAt, type Invocation } from './method.js';
import { someIf } from './optionals.js';
import { boundsOf } from './ranges.js';

const [ZERO, ONE] = [literal(0n), literal(1n)];

export function lengthOf({ expr }: Value): Expr {
  return operation('array.length', [expr]);
}

export function sliceOf({ expr, type }: Value, from: Expr, to: Expr, check: Check): Value {
  if (type.kind !== 'array') throw new Unsupported(`a slice of ${type.name}`);
  return typed(operation('array.slice', [expr, from, to], { check }), arrayOf(type.element));
}

export function lowerSlice(context: Context, node: Node, owner: Value, range: Node): Value {
  const held = context.hold(owner);
  const { from = ZERO, to = lengthOf(held) } = boundsOf(context, range, USIZE);
  return sliceOf(held, from, to, context.check(node));
}

export function sliceMethod(invocation: Invocation): Value | undefined {
  const { context, node, name, receiver } = invocation;
  const [length, check] = [lengthOf(receiver), context.check(node)];
  const index = (): Expr => context.coerce(argumentAt(invocation, 0), USIZE);
  const item = (at: Expr): Value => itemOf(receiver, at, check);
  const [hasItems, last] = [compare('>', length, ZERO), operation('int.sub', [length, ONE])];
  switch (name) {
    case 'len':
      return typed(length, USIZE);
    case 'is_empty':
      return typed(compare('==', length, ZERO), BOOLEAN);
    case 'first':
    case 'last':
      return someIf(hasItems, item(name === 'first' ? ZERO : last));
    case 'get':
      return someIf(compare('<', index(), length), item(index()));
    case 'split_first':
      return someIf(hasItems, tuple([item(ZERO), sliceOf(receiver, ONE, length, check)]));
    case 'split_last':
      return someIf(hasItems, tuple([item(last), sliceOf(receiver, ZERO, last, check)]));
    case 'split_at':
      return tuple([sliceOf(receiver, ZERO, index(), check), sliceOf(receiver, index(), length, check)]);
    case 'as_slice':
    case 'to_vec':
      if (name === 'to_vec') checkDerived(receiver.type, 'Clone');
      return typed(receiver.expr, arrayOf(item(ZERO).type));
    case 'contains': {
      const isSought = (expr: Expr): Expr =>
        relate(context, '==', { expr, type: item(ZERO).type }, argumentAt(invocation, 0));
      return typed(overItems('any', { name: 'item', of: receiver.expr, site: check.site }, isSought), BOOLEAN);
    }
  }
  return undefined;
}
