import { type FloatSort, smt, type Term } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from '../context.js';
import * as exact from '../numbers/exact.js';
import { type Num, num } from '../numbers/exact.js';
import { around } from '../numbers/ranges.js';
import type { Arithmetic, Integral } from './by-value.js';
import type { Float } from './float.js';

type Double = Term<FloatSort>;

const { fp } = smt;
const NAN = fp.literal(Number.NaN);
const CONVERTED_WIDTH = 66;

export function fromInteger(value: Num): Double {
  return fp.fromSigned(exact.bitsTerm(value, exact.widthFor(value)));
}

export function doubleOf(context: Context, float: Float): Double {
  if (float.form === 'ieee') return float.term;
  if (float.known !== undefined) return fp.literal(float.known);
  // An integer does not say which zero it stands for.
  const isNegativeZero = smt.and(exact.equal(float.value, exact.ZERO), context.fresh('negativeZero', smt.BOOL));
  return smt.ite(float.nan, NAN, smt.ite(isNegativeZero, fp.literal(-0), fromInteger(float.value)));
}

export function calculate(operator: Arithmetic, a: Double, b: Double): Double {
  if (operator === 'rem') throw new GaveUp('the remainder of doubles is too hard in bits');
  if (operator !== 'min' && operator !== 'max') return fp[operator](a, b);
  const isBelow = smt.or(fp.lt(a, b), smt.and(fp.eq(a, b), fp.isNegative(a)));
  return smt.ite(
    smt.or(fp.isNaN(a), fp.isNaN(b)),
    NAN,
    operator === 'min' ? smt.ite(isBelow, a, b) : smt.ite(isBelow, b, a),
  );
}

export function toIntegral(operator: Integral, value: Double): Double {
  if (operator !== 'roundHalfUp')
    return fp.round(value, ({ floor: 'down', ceil: 'up', trunc: 'zero', roundHalfEven: 'nearest' } as const)[operator]);
  const [up, away] = [fp.round(value, 'up'), fp.round(value, 'away')];
  return smt.ite(smt.and(fp.isNegative(value), fp.eq(fp.sub(up, value), fp.literal(0.5))), up, away);
}

/** Truncates. A run that converts 2^64 or more is dropped. */
export function toInteger(context: Context, value: Double): Num {
  context.isRestricted = true;
  const isLarge = smt.and(fp.le(fp.literal(2 ** 64), fp.abs(value)), smt.not(fp.isInfinite(value)));
  context.reach = smt.and(context.reach, smt.not(isLarge));
  return num(fp.toSigned(value, CONVERTED_WIDTH), around(1n << 64n));
}
