import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Context } from '../context.js';
import { divide, ratio } from '../numbers/division.js';
import * as exact from '../numbers/exact.js';
import { atMost, choose, constant, less, type Num, narrowed, num, ONE, TWO, ZERO } from '../numbers/exact.js';
import { multiply } from '../numbers/products.js';
import { around, sizeOf } from '../numbers/ranges.js';
import { fractionOf, HUGE, MAX_FINITE } from './doubles.js';
import { ABOVE_ALL, BELOW_ALL, isInfinite, isWhole, type Valued, valued } from './float.js';
import { round } from './rounding.js';

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'rem' | 'min' | 'max';
export type Integral = 'floor' | 'ceil' | 'trunc' | 'roundHalfUp' | 'roundHalfEven';

const HALF = num(smt.real(1, 2), { lo: 0n, hi: 1n });
const isZero = ({ value }: Valued): Formula => exact.equal(value, ZERO);
const isNegative = ({ value }: Valued): Formula => less(value, ZERO);

function infinity(context: Context, isBelow: Formula): Num {
  return choose(context, isBelow, BELOW_ALL, ABOVE_ALL);
}

const signsDiffer = (a: Valued, b: Valued): Formula => smt.not(smt.eq(isNegative(a), isNegative(b)));

function quotientOf(context: Context, a: Valued, b: Valued): Num {
  return ratio(
    context,
    a.value,
    b.value,
    b.known === undefined || Number.isNaN(b.known) ? undefined : fractionOf(b.known),
  );
}

/** Nothing, unless the theory leaves this operation open. */
function opaque(context: Context, operator: 'add' | 'mul', a: Valued, b: Valued): Valued | undefined {
  if (context.theory !== 'opaque' || (isWhole(a) && isWhole(b))) return undefined;
  context.isNonlinear = true;
  const [x, y] = [exact.realTerm(a.value), exact.realTerm(b.value)];
  const [value, swapped] = [
    [x, y],
    [y, x],
  ].map((args) => context.symbol(`opaque.${operator}`, smt.REAL, args)) as [Term, Term];
  const [nan, swappedNaN] = [
    [x, y],
    [y, x],
  ].map((args) => context.symbol(`opaque.${operator}.nan`, smt.BOOL, args)) as [Formula, Formula];
  context.define(value, exact.equal(num(value), num(swapped)));
  context.define(nan, smt.eq(nan, swappedNaN));
  const result = num(value, around(HUGE));
  // A sum adds a zero for an item that it leaves out.
  return operator === 'add'
    ? valued(choose(context, isZero(b), a.value, result), smt.and(smt.not(isZero(b)), nan))
    : valued(result, nan);
}

function add(context: Context, a: Valued, b: Valued): Valued {
  const open = opaque(context, 'add', a, b);
  if (open) return open;
  const sum = round(context, exact.add(a.value, b.value), [a.value, b.value]);
  const value = choose(context, isInfinite(a), a.value, choose(context, isInfinite(b), b.value, sum));
  return valued(value, smt.and(isInfinite(a), isInfinite(b), signsDiffer(a, b)));
}

function mul(context: Context, a: Valued, b: Valued): Valued {
  const open = opaque(context, 'mul', a, b);
  if (open) return open;
  const product = round(context, multiply(context, a.value, b.value), [a.value, b.value]);
  const value = choose(context, smt.or(isInfinite(a), isInfinite(b)), infinity(context, signsDiffer(a, b)), product);
  return valued(value, smt.or(smt.and(isInfinite(a), isZero(b)), smt.and(isZero(a), isInfinite(b))));
}

function div(context: Context, a: Valued, b: Valued): Valued {
  const quotient = quotientOf(context, a, b);
  const finite = choose(context, isInfinite(b), ZERO, round(context, quotient, [a.value, ONE, exact.neg(ONE)]));
  const byOther = choose(context, isInfinite(a), infinity(context, signsDiffer(a, b)), finite);
  // The sign of a zero is not kept.
  const value = choose(context, isZero(b), infinity(context, context.fresh('negativeZero', smt.BOOL)), byOther);
  return valued(value, smt.or(smt.and(isInfinite(a), isInfinite(b)), smt.and(isZero(a), isZero(b))));
}

function realRemainder(context: Context, a: Valued, b: Valued): Num {
  const rest = exact.sub(a.value, multiply(context, b.value, exact.trunc(context, quotientOf(context, a, b))));
  const [size, limit] = [exact.abs(context, rest), exact.abs(context, b.value)];
  const hasSign = smt.ite(isNegative(a), atMost(rest, ZERO), atMost(ZERO, rest));
  context.note(rest.term, smt.or(isZero(b), smt.and(hasSign, less(size, limit))));
  return narrowed(rest, around(sizeOf(b.value) ?? HUGE));
}

function rem(context: Context, a: Valued, b: Valued): Valued {
  const rest =
    isWhole(a) && isWhole(b) ? divide(context, 'trunc', a.value, b.value).remainder : realRemainder(context, a, b);
  return valued(choose(context, isInfinite(b), a.value, rest), smt.or(isInfinite(a), isZero(b)));
}

const ARITHMETIC: Record<Arithmetic, (context: Context, a: Valued, b: Valued) => Valued> = {
  ...{ add, mul, div, rem },
  sub: (context, a, b) => add(context, a, valued(exact.neg(b.value))),
  min: (context, { value: a }, { value: b }) => valued(choose(context, less(b, a), b, a)),
  max: (context, { value: a }, { value: b }) => valued(choose(context, less(a, b), b, a)),
};

export function calculate(context: Context, operator: Arithmetic, a: Valued, b: Valued): Valued {
  for (const { known, value } of [a, b]) if (known !== undefined) context.doubles.set(value.term, value.term);
  const { value, nan } = ARITHMETIC[operator](context, a, b);
  return valued(value, smt.or(a.nan, b.nan, nan));
}

export function sqrt(context: Context, operand: Valued): Valued {
  context.isLoose = true;
  const { value, nan } = operand;
  const root = num(context.symbol('sqrt', smt.REAL, [exact.realTerm(value)]));
  const isBetween = (low: Num, high: Num): Formula => smt.and(atMost(low, root), atMost(root, high));
  const isNear = smt.ite(less(value, ONE), isBetween(value, ONE), isBetween(ONE, value));
  const keepsZero = smt.implies(isZero(operand), exact.equal(root, ZERO));
  context.note(root.term, smt.or(isNegative(operand), smt.and(isNear, keepsZero, atMost(root, constant(1n << 512n)))));
  const finite = narrowed(root, { lo: 0n, hi: MAX_FINITE });
  return valued(choose(context, isInfinite(operand), ABOVE_ALL, finite), smt.or(nan, isNegative(operand)));
}

function toEven(context: Context, rounded: Num, isTie: Formula): Num {
  const isOdd = exact.equal(divide(context, 'floor', rounded, TWO).remainder, ONE);
  return choose(context, smt.and(isTie, isOdd), exact.sub(rounded, ONE), rounded);
}

export function toIntegral(context: Context, operator: Integral, value: Num): Num {
  if (operator === 'trunc') return exact.trunc(context, value);
  if (operator === 'floor' || operator === 'ceil') return exact[operator](value);
  const raised = exact.add(value, HALF);
  const rounded = exact.floor(raised);
  return narrowed(operator === 'roundHalfUp' ? rounded : toEven(context, rounded, exact.equal(rounded, raised)), value);
}

/** The same for an exact quotient, in integers alone. */
export function integralQuotient(context: Context, operator: Integral, a: Num, b: Num): Num {
  if (operator === 'trunc' || operator === 'floor') return divide(context, operator, a, b).quotient;
  if (operator === 'ceil') return exact.neg(divide(context, 'floor', exact.neg(a), b).quotient);
  const { quotient, remainder } = divide(context, 'floor', exact.add(exact.mul(TWO, a), b), exact.mul(TWO, b));
  return operator === 'roundHalfUp' ? quotient : toEven(context, quotient, exact.equal(remainder, ZERO));
}
