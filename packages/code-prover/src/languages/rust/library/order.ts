import { compare, conditional, guard, literal } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { checkDerived } from '../lower/operators.js';
import { ORDERING, typed, type Value } from '../types/types.js';
import { argumentAt, type Invocation } from './method.js';

export const least = (a: Expr, b: Expr): Expr => conditional(compare('<', b, a), b, a);
export const greatest = (a: Expr, b: Expr): Expr => conditional(compare('>', b, a), b, a);

export function signOf(a: Expr, b: Expr): Expr {
  return conditional(compare('<', a, b), literal(-1n), conditional(compare('>', a, b), literal(1n), literal(0n)));
}

export function operandAt(invocation: Invocation, at: number): Expr {
  return invocation.context.coerce(argumentAt(invocation, at), invocation.receiver.type);
}

/** It panics unless its bounds are in order. A NaN stays one. */
export function clamped(invocation: Invocation): Expr {
  const { context, node, receiver } = invocation;
  const [it, low, high] = [receiver.expr, operandAt(invocation, 0), operandAt(invocation, 1)];
  const value = conditional(compare('<', it, low), low, conditional(compare('>', it, high), high, it));
  return guard(compare('<=', low, high), 'bad argument', context.check(node), value);
}

/** The methods of `Ord`, on integers and enums. */
export function orderMethod(invocation: Invocation): Value | undefined {
  const {
    name,
    receiver: { expr, type },
  } = invocation;
  if (!['min', 'max', 'clamp', 'cmp'].includes(name)) return undefined;
  for (const trait of ['Ord', 'PartialOrd']) checkDerived(type, trait);
  if (name === 'cmp') return typed(signOf(expr, operandAt(invocation, 0)), ORDERING);
  return typed(
    name === 'clamp' ? clamped(invocation) : (name === 'min' ? least : greatest)(expr, operandAt(invocation, 0)),
    type,
  );
}
