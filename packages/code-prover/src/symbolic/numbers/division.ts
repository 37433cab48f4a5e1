import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Context } from '../context.js';
import * as exact from './exact.js';
import { bitsTerm, constant, intTerm, isBits, knownValue, type Num, narrowed, num, ONE, ZERO } from './exact.js';
import { linearFacts, nonlinear } from './products.js';
import { around, floorQuotient, intersection, isNonNegative, type Range, sizeOf, union } from './ranges.js';

export type Rounding = 'trunc' | 'floor';

/** Holds for both roundings. */
function quotientRange(a: Num, b: Num): Range {
  const size = sizeOf(a);
  if (b.lo === undefined || b.lo < 0n) return size === undefined ? {} : around(size);
  const divisor = b.lo > 0n ? b.lo : 1n;
  return union({ lo: 0n, hi: 0n }, { lo: a.lo && floorQuotient(a.lo, divisor), hi: a.hi && a.hi / divisor });
}

function remainderRange(rounding: Rounding, a: Num, b: Num): Range {
  const size = sizeOf(b);
  const signed = union(rounding === 'trunc' ? a : b, ZERO);
  return size ? intersection(signed, around(size - 1n)) : signed;
}

function inBits(context: Context, rounding: Rounding, a: Num, b: Num): [Num, Num] {
  const width = exact.widthFor(a, b) + 1;
  const [top, bottom] = [bitsTerm(a, width), bitsTerm(b, width)];
  const quotient = num(smt.bv.sdiv(top, bottom), quotientRange(a, b));
  const remainder = num(smt.bv.srem(top, bottom), remainderRange('trunc', a, b));
  const signsDiffer = smt.ite(exact.less(b, ZERO), exact.less(ZERO, remainder), exact.less(remainder, ZERO));
  const isOff = rounding === 'floor' ? signsDiffer : smt.FALSE;
  return [
    exact.choose(context, isOff, exact.sub(quotient, ONE), quotient),
    exact.choose(context, isOff, exact.add(remainder, b), remainder),
  ];
}

/** SMT-LIB's division is Euclidean: it truncates a dividend that is not negative, and floors by a positive divisor. */
function inArithmetic(context: Context, rounding: Rounding, a: Num, b: Num): [Num, Num] {
  const euclid = (top: Num, bottom: Num): [Num, Num] => {
    const [quotient, remainder] = [smt.div, smt.mod].map((apply) => num(apply(intTerm(top), intTerm(bottom)))) as [
      Num,
      Num,
    ];
    if (knownValue(bottom) !== undefined) return [quotient, remainder];
    const unlessZero = (fact: Formula): Formula => smt.or(exact.equal(bottom, ZERO), fact);
    const isBelow = (value: Num): Formula =>
      smt.and(exact.atMost(ZERO, value), exact.less(value, exact.abs(context, bottom)));
    const rest = nonlinear(context, 'mod', remainder, [top, bottom], (value) => unlessZero(isBelow(value)));
    return [
      nonlinear(context, 'div', quotient, [top, bottom], (value) =>
        unlessZero(linearFacts(context, exact.sub(top, rest), value, bottom)),
      ),
      rest,
    ];
  };
  const isFlipped = isNonNegative(a) && isNonNegative(b) ? smt.FALSE : exact.less(rounding === 'trunc' ? a : b, ZERO);
  const [plain, flipped] = [euclid(a, b), euclid(exact.neg(a), exact.neg(b))];
  return [
    exact.choose(context, isFlipped, flipped[0], plain[0]),
    exact.choose(context, isFlipped, exact.neg(flipped[1]), plain[1]),
  ];
}

/** Gives any values for a zero divisor. */
export function divide(context: Context, rounding: Rounding, a: Num, b: Num): { quotient: Num; remainder: Num } {
  const [top, bottom] = [knownValue(a), knownValue(b)];
  if (bottom === 0n || bottom === 1n) return { quotient: a, remainder: ZERO };
  if (top !== undefined && bottom !== undefined) {
    const quotient = rounding === 'trunc' ? top / bottom : floorQuotient(top, bottom);
    return { quotient: constant(quotient), remainder: constant(top - quotient * bottom) };
  }
  const [quotient, remainder] = (isBits(a) || isBits(b) ? inBits : inArithmetic)(context, rounding, a, b);
  return {
    quotient: narrowed(quotient, quotientRange(a, b)),
    remainder: narrowed(remainder, remainderRange(rounding, a, b)),
  };
}

/** The exact quotient, as a real. Gives any value for a zero divisor. */
export function ratio(
  context: Context,
  a: Num,
  b: Num,
  knownDivisor?: { numerator: bigint; denominator: bigint },
): Num {
  const [size, bottom] = [sizeOf(a), knownDivisor ?? { numerator: knownValue(b) ?? 0n, denominator: 1n }];
  if (bottom.numerator === 0n) {
    const isShrinking = size !== undefined && (!exact.isReal(b) || (b.lo ?? 0n) >= 1n);
    const quotient = num(smt.divide(exact.realTerm(a), exact.realTerm(b)), isShrinking ? around(size) : {});
    return nonlinear(context, 'over', quotient, [a, b], (value) =>
      smt.or(exact.equal(b, ZERO), linearFacts(context, a, value, b)),
    );
  }
  const sign = bottom.numerator < 0n ? -1n : 1n;
  const [times, over] = [bottom.denominator * sign, bottom.numerator * sign];
  const scaled = exact.mul(a, constant(times));
  const range = { lo: scaled.lo && floorQuotient(scaled.lo, over), hi: scaled.hi && -floorQuotient(-scaled.hi, over) };
  return num(smt.mul(smt.real(times, over), exact.realTerm(a)), range);
}
