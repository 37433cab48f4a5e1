import { DURATION_UNITS } from '@isl-lang/isl-parser/internal';
import Fraction from 'fraction.js';
import { calculate, minus, total } from '../values/arithmetic.js';
import { and } from '../values/kleene.js';
import { compareNumbers, fromFraction, isWhole, multiply, toFraction } from '../values/numbers.js';
import { GREATER, LESS, SAME } from '../values/order.js';
import { asTime } from '../values/times.js';
import {
  type Finite,
  failure,
  isFiniteNumber,
  isList,
  Time,
  type Truth,
  Unknown,
  type Value,
} from '../values/value.js';
import { itemsOf, orderIn, sorted } from './collections.js';
import type { LibraryFunction, Site } from './function.js';

const EMPTY = failure(
  'an empty list has no least, greatest or average value',
  "guard the clause, as in 'items.length > 0 implies ...'",
);
const TOO_LARGE = failure(
  'its exponent or number of places is not a whole number of a workable size',
  'use a whole number up to 1000',
);
const MAX_POWER = 1000;
const MAX_POWER_BITS = 100_000;

function onNumber(apply: (value: Fraction) => Fraction): LibraryFunction {
  return (_: Site, value: Value): Value | undefined =>
    isFiniteNumber(value) ? fromFraction(apply(toFraction(value))) : undefined;
}

function power(base: Finite, exponent: Value): Finite | Unknown {
  if (typeof exponent !== 'number' || !Number.isInteger(exponent) || Math.abs(exponent) > MAX_POWER) return TOO_LARGE;
  if (base === 0 && exponent < 0) return calculate('/', 1, 0) as Unknown;
  const { s, n, d } = toFraction(base);
  if ((n * d).toString(2).length * Math.abs(exponent) > MAX_POWER_BITS) return TOO_LARGE;
  const [top, bottom] = [(s * n) ** BigInt(Math.abs(exponent)), d ** BigInt(Math.abs(exponent))];
  return fromFraction(exponent < 0 ? new Fraction(bottom, top) : new Fraction(top, bottom));
}

/** Halves go away from zero. */
function round(_: Site, value: Value, places: Value = 0): Value | undefined {
  const scale = power(10, places);
  if (!isFiniteNumber(value) || scale instanceof Unknown) return isFiniteNumber(value) ? scale : undefined;
  const scaled = toFraction(multiply(value, scale));
  return fromFraction(scaled.abs().add(1, 2).floor().mul(scaled.s).div(toFraction(scale)));
}

function hasPrecision(_: Site, value: Value, places: Value): Value | undefined {
  if (!isFiniteNumber(value)) return undefined;
  const scale =
    typeof places === 'number' && Number.isInteger(places) && places >= 0 && places < 15
      ? 10 ** places
      : power(10, places);
  return scale instanceof Unknown ? scale : isWhole(multiply(value, scale));
}

function extreme(index: 0 | -1): LibraryFunction {
  return (site: Site, ...args: Value[]): Value | undefined => {
    const [first = null] = args;
    if (args.length === 1 && !isList(first)) return undefined;
    const ordered = sorted(args.length === 1 && isList(first) ? itemsOf(site, first) : args, site);
    return ordered instanceof Unknown ? ordered : ordered.length === 0 ? EMPTY : ordered.at(index);
  };
}

function between(site: Site, value: Value, low: Value, high: Value): Truth {
  const holds = (bound: Value, accepted: number): Truth => {
    const found = orderIn(site, value, bound);
    return found instanceof Unknown ? found : (found & accepted) !== 0;
  };
  return and(holds(low, GREATER | SAME), holds(high, LESS | SAME));
}

function absolute(_: Site, value: Value): Value | undefined {
  if (isFiniteNumber(value)) return compareNumbers(value, 0) < 0 ? minus(value) : value;
  if (!(value instanceof Time) || value.kind !== 'duration') return undefined;
  const ends = [value.ms, calculate('+', value.ms, value.drift) as Finite];
  if (ends.every((end) => compareNumbers(end, 0) >= 0)) return value;
  if (ends.every((end) => compareNumbers(end, 0) <= 0)) return minus(value);
  // It passes through zero during the call, so it takes every length up to its farther end.
  const [start, end] = ends.map((side) => absolute(_, side)) as [Finite, Finite];
  return new Time('duration', 0, compareNumbers(start, end) > 0 ? start : end);
}

/** `ttl.seconds` makes a duration of a number, and `(end - start).seconds` a number of a duration. */
function unit(name: string): LibraryFunction {
  const length = new Time('duration', DURATION_UNITS.get(name) ?? 1);
  return (_: Site, value: Value): Value =>
    isFiniteNumber(value) ? calculate('*', length, value) : calculate('/', asTime(value, name), length);
}

export const MATH_FUNCTIONS = {
  sum: (site: Site, list: Value): Value | undefined => (isList(list) ? total(itemsOf(site, list)) : undefined),
  average: (site: Site, list: Value): Value | undefined =>
    isList(list) ? (list.length === 0 ? EMPTY : calculate('/', total(itemsOf(site, list)), list.length)) : undefined,
  min: extreme(0),
  max: extreme(-1),
  between,
  abs: absolute,
  floor: onNumber((value: Fraction): Fraction => value.floor()),
  ceil: onNumber((value: Fraction): Fraction => value.ceil()),
  round,
  pow: (_: Site, base: Value, exponent: Value): Value | undefined =>
    isFiniteNumber(base) ? power(base, exponent) : undefined,
  has_precision: hasPrecision,
  milliseconds: unit('milliseconds'),
  seconds: unit('seconds'),
  minutes: unit('minutes'),
  hours: unit('hours'),
  days: unit('days'),
} satisfies Record<string, LibraryFunction>;
