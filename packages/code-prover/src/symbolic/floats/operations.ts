import { type Formula, smt } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from '../context.js';
import { ratio } from '../numbers/division.js';
import * as exact from '../numbers/exact.js';
import { constant, knownValue, type Num, ZERO } from '../numbers/exact.js';
import { around, isWithin, product, type Range, sum } from '../numbers/ranges.js';
import * as bits from './by-bits.js';
import { doubleOf } from './by-bits.js';
import type { Arithmetic, Integral } from './by-value.js';
import * as byValue from './by-value.js';
import { MAX_EXACT, MAX_FINITE, MAX_SAFE, nearestDouble, roundHalfEven } from './doubles.js';
import { type Float, floatConstant, ieee, isInfinite, isWhole, type Quotient, type Valued, valued } from './float.js';
import { round } from './rounding.js';

const { fp } = smt;

const ON_CONSTANTS: Record<Arithmetic | Integral, (a: number, b: number) => number> = {
  ...{ add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b, div: (a, b) => a / b, rem: (a, b) => a % b },
  ...{ min: Math.min, max: Math.max, floor: Math.floor, ceil: Math.ceil, trunc: Math.trunc },
  ...{ roundHalfUp: Math.round, roundHalfEven },
};

const isExact = (range: Range): boolean => isWithin(range, around(MAX_EXACT));

/** Among bits, a value stands for a double only while it is an integer that needs no rounding. */
function goesByValue({ theory }: Context, float: Float): float is Valued {
  return theory !== 'bits' || (isWhole(float) && isExact(float.value));
}

function quotientOf(dividend: Num, divisor: Num, nan: Formula): Quotient {
  const areSafe = [dividend, divisor].map((value) => exact.isInside(value, around(MAX_SAFE)));
  return { dividend, divisor, applies: smt.and(smt.not(nan), ...areSafe, smt.not(exact.equal(divisor, ZERO))) };
}

function needsRounding(operator: Arithmetic, a: Num, b: Num): boolean {
  if (operator === 'add' || operator === 'sub') return !isExact(sum(a, operator === 'add' ? b : exact.neg(b)));
  return operator === 'div' || (operator === 'mul' && !isExact(product(a, b)));
}

export function calculate(context: Context, operator: Arithmetic, a: Float, b: Float): Float {
  if (a.known !== undefined && b.known !== undefined) return floatConstant(ON_CONSTANTS[operator](a.known, b.known));
  const isByValue =
    goesByValue(context, a) &&
    goesByValue(context, b) &&
    (context.theory !== 'bits' || !needsRounding(operator, a.value, b.value));
  const result = isByValue
    ? byValue.calculate(context, operator, a, b)
    : ieee(bits.calculate(operator, doubleOf(context, a), doubleOf(context, b)));
  const isOfIntegers = operator === 'div' && isWhole(a) && isWhole(b) && goesByValue(context, b);
  return isOfIntegers ? { ...result, quotient: quotientOf(a.value, b.value, smt.or(a.nan, b.nan)) } : result;
}

export function unary(context: Context, operator: 'neg' | 'abs' | 'sqrt', operand: Float): Float {
  if (operand.known !== undefined)
    return floatConstant(operator === 'neg' ? -operand.known : Math[operator](operand.known));
  if (!goesByValue(context, operand) || (operator === 'sqrt' && context.theory === 'bits'))
    return ieee(fp[operator](doubleOf(context, operand)));
  if (operator === 'sqrt') return byValue.sqrt(context, operand);
  return valued(operator === 'neg' ? exact.neg(operand.value) : exact.abs(context, operand.value), operand.nan);
}

export function toIntegral(context: Context, operator: Integral, operand: Float): Float {
  if (operand.known !== undefined) return floatConstant(ON_CONSTANTS[operator](operand.known, 0));
  if (isWhole(operand) && !operand.quotient) return operand;
  const general =
    operand.form === 'ieee'
      ? ieee(bits.toIntegral(operator, operand.term))
      : valued(isWhole(operand) ? operand.value : byValue.toIntegral(context, operator, operand.value), operand.nan);
  if (!operand.quotient) return general;
  // The rounding error of a / b is less than its distance to an integer, or for a below 2^52 to a half.
  const { dividend, divisor, applies } = operand.quotient;
  const isSmall = operator.startsWith('round') ? exact.isInside(dividend, around(MAX_SAFE / 2n)) : smt.TRUE;
  const rounded = exact.narrowed(byValue.integralQuotient(context, operator, dividend, divisor), around(MAX_SAFE));
  return choose(context, smt.and(applies, isSmall), valued(rounded), general);
}

export function choose(context: Context, condition: Formula, a: Float, b: Float): Float {
  if (condition === smt.TRUE || (a.known !== undefined && Object.is(a.known, b.known))) return a;
  if (condition === smt.FALSE) return b;
  return goesByValue(context, a) && goesByValue(context, b)
    ? valued(exact.choose(context, condition, a.value, b.value), smt.ite(condition, a.nan, b.nan))
    : ieee(smt.ite(condition, doubleOf(context, a), doubleOf(context, b)));
}

export function isNotANumber(operand: Float): Formula {
  return operand.form === 'ieee' ? fp.isNaN(operand.term) : operand.nan;
}

export function isFiniteNumber(operand: Float): Formula {
  return smt.not(
    smt.or(isNotANumber(operand), operand.form === 'ieee' ? fp.isInfinite(operand.term) : isInfinite(operand)),
  );
}

export function isInteger(operand: Float): Formula {
  if (operand.known !== undefined) return smt.bool(Number.isInteger(operand.known));
  if (isWhole(operand)) return isFiniteNumber(operand);
  const isIntegral =
    operand.form === 'ieee'
      ? fp.eq(operand.term, fp.round(operand.term, 'zero'))
      : exact.equal(operand.value, exact.floor(operand.value));
  return smt.and(isFiniteNumber(operand), isIntegral);
}

export function isSafeInteger(context: Context, operand: Float): Formula {
  const limit = floatConstant(Number.MAX_SAFE_INTEGER);
  const isSafe = smt.and(
    compare(context, 'atMost', operand, limit),
    compare(context, 'atMost', unary(context, 'neg', limit), operand),
  );
  return smt.and(isSafe, isWhole(operand) ? smt.TRUE : isInteger(operand));
}

export function fromInteger(context: Context, value: Num): Float {
  const known = knownValue(value);
  if (known !== undefined) return floatConstant(Number(known));
  return context.theory === 'bits' && !isExact(value) ? ieee(bits.fromInteger(value)) : valued(round(context, value));
}

export function fromRatio(context: Context, a: Num, b: Num): Float {
  const [numerator, denominator] = [knownValue(a), knownValue(b)];
  if (numerator !== undefined && denominator) return floatConstant(nearestDouble({ numerator, denominator }));
  if (context.theory === 'bits' && !(isExact(a) && isExact(b))) throw new GaveUp('a quotient needs too many bits');
  const result =
    context.theory === 'bits'
      ? ieee(fp.div(bits.fromInteger(a), bits.fromInteger(b)))
      : valued(round(context, ratio(context, a, b), [exact.ONE]));
  return { ...result, quotient: quotientOf(a, b, smt.FALSE) };
}

/** Gives any value unless the operand is finite. */
export function toInteger(context: Context, operand: Float): Num {
  if (operand.known !== undefined)
    return constant(BigInt(Math.trunc(Number.isFinite(operand.known) ? operand.known : 0)));
  const whole = toIntegral(context, 'trunc', operand);
  return whole.form === 'ieee' ? bits.toInteger(context, whole.term) : exact.narrowed(whole.value, around(MAX_FINITE));
}

/** An int is compared by its exact value. Beyond the finite doubles it is put just short of Infinity. */
function comparable(context: Context, operand: Float | Num): Float {
  if (operand.kind === 'float') return operand;
  const [above, below] = [constant(MAX_FINITE + 1n), constant(-MAX_FINITE - 1n)];
  const capped = exact.choose(context, exact.less(above, operand), above, operand);
  return valued(exact.choose(context, exact.less(operand, below), below, capped));
}

export function compare(
  context: Context,
  relation: 'equal' | 'less' | 'atMost',
  left: Float | Num,
  right: Float | Num,
): Formula {
  if (left.kind === 'int' && right.kind === 'int') return exact[relation](left, right);
  const [x, y] = [left, right].map((each) => (each.kind === 'int' ? knownValue(each) : each.known));
  if (x !== undefined && y !== undefined)
    return smt.bool({ equal: x <= y && x >= y, less: x < y, atMost: x <= y }[relation]);
  const [a, b] = [comparable(context, left), comparable(context, right)];
  if (a.form === 'valued' && b.form === 'valued' && (context.theory !== 'bits' || (isWhole(a) && isWhole(b)))) {
    for (const { known, value } of [a, b]) if (known !== undefined) context.doubles.set(value.term, value.term);
    return smt.and(smt.not(a.nan), smt.not(b.nan), exact[relation](a.value, b.value));
  }
  if ([left, right].some((each) => each.kind === 'int' && !isExact(each)))
    throw new GaveUp('a comparison needs too many bits');
  return fp[({ equal: 'eq', less: 'lt', atMost: 'le' } as const)[relation]](doubleOf(context, a), doubleOf(context, b));
}
