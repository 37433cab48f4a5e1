import { and, compare, conditional, literal, not, operation } from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Expr } from '../../../ir/program.js';
import { BOOLEAN, F64, typed, type Value } from '../types/types.js';
import { type Invocation, lookUp } from './method.js';
import { clamped, operandAt } from './order.js';

const unary =
  (operator: Operator) =>
  (it: Expr): Expr =>
    operation(operator, [it]);
const [isNotANumber, isFiniteNumber, negated, halfUp] = [
  unary('float.isNaN'),
  unary('float.isFinite'),
  unary('float.neg'),
  unary('float.roundHalfUp'),
];

/** A NaN loses. The language leaves open which of two zeros wins. */
const extreme =
  (operator: Operator) =>
  (it: Expr, invocation: Invocation): Expr => {
    const other = operandAt(invocation, 0);
    return conditional(isNotANumber(it), other, conditional(isNotANumber(other), it, operation(operator, [it, other])));
  };

const METHODS: Record<string, (it: Expr, invocation: Invocation) => Expr> = {
  abs: unary('float.abs'),
  sqrt: unary('float.sqrt'),
  floor: unary('float.floor'),
  ceil: unary('float.ceil'),
  trunc: unary('float.trunc'),
  round_ties_even: unary('float.roundHalfEven'),
  round: (it) => conditional(compare('<', it, literal(0)), negated(halfUp(negated(it))), halfUp(it)),
  fract: (it) => operation('float.sub', [it, operation('float.trunc', [it])]),
  is_nan: isNotANumber,
  is_finite: isFiniteNumber,
  is_infinite: (it) => and(not(isFiniteNumber(it)), not(isNotANumber(it))),
  min: extreme('float.min'),
  max: extreme('float.max'),
  clamp: (_, invocation) => clamped(invocation),
};

export function floatMethod(invocation: Invocation): Value | undefined {
  const expr = lookUp(METHODS, invocation.name)?.(invocation.receiver.expr, invocation);
  return expr && typed(expr, expr.type.kind === 'bool' ? BOOLEAN : F64);
}
