import { type Formula, smt } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from '../context.js';
import { divide } from './division.js';
import * as exact from './exact.js';
import { add, atMost, constant, intTerm, isBits, knownValue, less, type Num, num, ONE, sub, ZERO } from './exact.js';
import {
  bitLength,
  greatest,
  isBounded,
  isNonNegative,
  isWithin,
  least,
  type Range,
  union,
  widthOf,
} from './ranges.js';

type BitOperator = 'and' | 'or' | 'xor';

/** Up to here, each exponent is a case of its own, which keeps the arithmetic linear. */
const MAX_CASES = 128n;
const MAX_POWER_BITS = 100_000n;

export function wrap(context: Context, value: Num, range: Required<Range>): Num {
  if (isWithin(value, range)) return value;
  const [size, start] = [range.hi - range.lo + 1n, constant(range.lo)];
  if (isBits(value)) {
    const width = bitLength(size - 1n);
    const low = exact.bitsTerm(value, width);
    return num(range.lo < 0n ? low : smt.bv.zeroExtend(low, width + 1), range);
  }
  if (!isWithin(value, { lo: range.lo - size, hi: range.hi + size }))
    return add(divide(context, 'floor', sub(value, start), constant(size)).remainder, start);
  const raised = exact.choose(context, less(value, start), add(value, constant(size)), value);
  return exact.narrowed(
    exact.choose(context, less(constant(range.hi), value), sub(value, constant(size)), raised),
    range,
  );
}

function rangeOf(operator: BitOperator, a: Num, b: Num): Range {
  const limits = [a, b].flatMap((each) => (isNonNegative(each) && each.hi !== undefined ? each.hi : []));
  if (operator === 'and' && limits.length > 0) return { lo: 0n, hi: least(...limits) };
  const range = union(a, b);
  if (!isBounded(range)) return isNonNegative(range) ? { lo: 0n } : {};
  const size = 1n << BigInt(widthOf(range) - 1);
  return { lo: range.lo < 0n ? -size : 0n, hi: size - 1n };
}

/** Each run of ones in the mask is a quotient and a remainder. */
function masked(context: Context, value: Num, mask: bigint): Num {
  if (mask < 0n) return sub(value, masked(context, value, ~mask));
  const digits = [...mask.toString(2)].reverse().join('');
  const fields = [...digits.matchAll(/1+/g)].map(({ index, 0: ones }): Num => {
    const place = constant(1n << BigInt(index));
    const above = divide(context, 'floor', value, place).quotient;
    return exact.mul(place, divide(context, 'floor', above, constant(1n << BigInt(ones.length))).remainder);
  });
  return fields.reduce(add, ZERO);
}

function boundedAnd(context: Context, a: Num, b: Num): Num {
  context.isLoose = true;
  const apply = (x: Num, y: Num): Num => num(context.symbol('bitAnd', smt.INT, [x.term, y.term]));
  const value = apply(a, b);
  const isPartOf = (whole: Num, other: Num): Formula =>
    smt.and(
      smt.implies(atMost(ZERO, whole), atMost(ZERO, value)),
      smt.implies(smt.or(atMost(ZERO, whole), less(other, ZERO)), atMost(value, whole)),
    );
  const ofNegatives = smt.and(less(add(a, b), value), less(value, ZERO));
  const facts = [isPartOf(a, b), isPartOf(b, a), smt.implies(smt.and(less(a, ZERO), less(b, ZERO)), ofNegatives)];
  facts.push(exact.equal(value, apply(b, a)), smt.implies(exact.equal(a, b), exact.equal(value, a)));
  context.note(value.term, smt.and(...facts));
  return value;
}

export function bitwise(context: Context, operator: BitOperator, a: Num, b: Num): Num {
  const [x, y] = [knownValue(a), knownValue(b)];
  if (x !== undefined && y !== undefined) return constant({ and: x & y, or: x | y, xor: x ^ y }[operator]);
  const range = rangeOf(operator, a, b);
  if (isBits(a) || isBits(b)) {
    const width = exact.widthFor(a, b);
    return num(smt.bv[operator](exact.bitsTerm(a, width), exact.bitsTerm(b, width)), range);
  }
  const mask = x ?? y;
  const common = mask === undefined ? boundedAnd(context, a, b) : masked(context, x === undefined ? a : b, mask);
  const value = operator === 'and' ? common : sub(add(a, b), operator === 'or' ? common : add(common, common));
  if (mask === undefined) context.note(common.term, exact.isInside(value, range));
  return exact.narrowed(value, range);
}

function repeated(base: Num, exponent: bigint): Num {
  const known = knownValue(base);
  if (exponent * BigInt(known === undefined ? 3000 : bitLength(known)) > MAX_POWER_BITS)
    throw new GaveUp('a power gets too large');
  return known === undefined
    ? Array.from({ length: Number(exponent) }, () => base).reduce(exact.mul, ONE)
    : constant(known ** exponent);
}

function openPower(context: Context, base: Num, exponent: Num): Num {
  if (context.theory === 'bits') throw new GaveUp('a power needs too many bits');
  const apply = (to: Num): Num => num(context.symbol('power', smt.INT, [intTerm(base), intTerm(to)]));
  const [value, before] = [apply(exponent), apply(sub(exponent, ONE))];
  const unfolded = exact.choose(context, less(ZERO, exponent), exact.mul(base, before), ONE);
  const grows = smt.implies(less(ONE, base), less(exponent, value));
  const isPositive = smt.implies(less(ZERO, base), smt.and(less(ZERO, value), less(ZERO, before)));
  context.note(value.term, smt.and(exact.equal(value, unfolded), grows, isPositive));
  return value;
}

/** What `use` makes of `base` to the power of `exponent`, which is not negative. */
export function withPower(context: Context, base: Num, exponent: Num, use: (power: Num) => Num): Num {
  const first = greatest(exponent.lo ?? 0n, 0n);
  const { hi } = exponent;
  if (hi === undefined || (hi > first && (hi > MAX_CASES || knownValue(base) === undefined)))
    return use(openPower(context, base, exponent));
  let value = use(repeated(base, first));
  for (let each = first + 1n; each <= hi; each++)
    value = exact.choose(context, exact.equal(exponent, constant(each)), use(repeated(base, each)), value);
  return value;
}
