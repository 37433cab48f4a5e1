import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Context } from '../context.js';
import * as exact from '../numbers/exact.js';
import { atMost, constant, less, type Num, num, ZERO } from '../numbers/exact.js';
import { around, isWithin, type Range } from '../numbers/ranges.js';
import { fractionOf, HUGE, MAX_EXACT, MAX_FINITE } from './doubles.js';

/** From here on, a value rounds to Infinity. */
const OVERFLOW = HUGE - (1n << 970n);
/** More than the error among the subnormals, and a short numeral. */
const TINY = num(smt.real(1n, 1n << 1000n));
const MAX_RELATED = 14;

function roundedRange({ lo, hi }: Range): Range {
  const rounded = (end: bigint): bigint => fractionOf(Number(end)).numerator;
  return { lo: lo === undefined ? -HUGE : rounded(lo), hi: hi === undefined ? HUGE : rounded(hi) };
}

/** Rounding never takes a value past a double. */
function staysOnSide(value: Num, rounded: Num, double: Num): Formula {
  return smt.and(
    smt.implies(atMost(value, double), atMost(rounded, double)),
    smt.implies(atMost(double, value), atMost(double, rounded)),
  );
}

/** The nearest double, of which the solver learns only what holds of every rounding. `doubles` are values it may be compared with. */
export function round(context: Context, value: Num, doubles: readonly Num[] = []): Num {
  const isInteger = !exact.isReal(value);
  if (isInteger && isWithin(value, around(MAX_EXACT))) return value;
  const range = roundedRange(value);
  if (exact.knownValue(range) !== undefined) return num(value.term, range);
  context.isLoose = true;
  const rounded = num(context.symbol(isInteger ? 'roundInt' : 'round', value.term.sort, [value.term]));
  const size = exact.abs(context, value);
  const slack = isInteger ? size : exact.add(size, TINY);
  const error = exact.mul(constant(MAX_EXACT), exact.sub(rounded, value));
  const isClose = smt.and(atMost(error, slack), atMost(exact.neg(slack), error));
  const fits = isWithin(range, around(MAX_FINITE)) ? smt.TRUE : less(size, constant(OVERFLOW));
  const infinity = exact.choose(context, less(value, ZERO), constant(-HUGE), constant(HUGE));
  const staysFinite = fits === smt.TRUE ? smt.TRUE : exact.isInside(rounded, around(MAX_FINITE));
  const marks = isInteger ? [constant(MAX_EXACT), constant(-MAX_EXACT)] : [ZERO];
  const fact = smt.and(
    smt.ite(fits, smt.and(isClose, staysFinite), exact.equal(rounded, infinity)),
    ...[...marks, ...doubles].map((double) => staysOnSide(value, rounded, double)),
  );
  context.note(rounded.term, fact);
  if (!isInteger && context.depth === 0) context.doubles.set(rounded.term, value.term);
  const isExact = isInteger ? exact.isInside(value, around(MAX_EXACT)) : smt.FALSE;
  return num(exact.choose(context, isExact, value, rounded).term, range);
}

/** What ties the roundings in a query to each other, and to the other doubles in it. */
export function orderOfRoundings(doubles: readonly (readonly [Term, Term])[]): Formula[] {
  const roundings = doubles.filter(([double, source]) => double !== source).slice(0, MAX_RELATED);
  const others = doubles.filter(([double, source]) => double === source).slice(0, MAX_RELATED);
  return roundings.flatMap(([double, source], at) => {
    const [rounded, value] = [num(double), num(source)];
    const earlier = roundings.slice(0, at);
    const keepsOrder = earlier.map(([other, otherSource]) =>
      smt.ite(atMost(value, num(otherSource)), atMost(rounded, num(other)), atMost(num(other), rounded)),
    );
    return [...keepsOrder, ...[...others, ...earlier].map(([other]) => staysOnSide(value, rounded, num(other)))];
  });
}
