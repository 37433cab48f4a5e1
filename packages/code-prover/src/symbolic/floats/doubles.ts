import type { Rational } from '@isl-lang/smt-bridge';
import { bitLength, magnitude } from '../numbers/ranges.js';

export const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
/** Every integer up to here is a double. */
export const MAX_EXACT = MAX_SAFE + 1n;
export const MAX_FINITE = BigInt(Number.MAX_VALUE);
/** Stands for Infinity, which keeps the order of all doubles. */
export const HUGE = 1n << 1024n;

const SMALLEST_EXPONENT = 1074;

/** The exact value of a double that is not NaN. */
export function fractionOf(value: number): Rational {
  if (!Number.isFinite(value)) return { numerator: value < 0 ? -HUGE : HUGE, denominator: 1n };
  let [scaled, denominator] = [value, 1n];
  for (; !Number.isInteger(scaled); scaled *= 2) denominator *= 2n;
  return { numerator: BigInt(scaled), denominator };
}

/** Rounds once, to nearest and ties to even. */
export function nearestDouble({ numerator, denominator }: Rational): number {
  const sign = numerator < 0n !== denominator < 0n ? -1 : 1;
  const [a, b] = [magnitude(numerator), magnitude(denominator)];
  const scaled = (shift: number): [bigint, bigint] => (shift < 0 ? [a, b << BigInt(-shift)] : [a << BigInt(shift), b]);
  const guess = 53 - bitLength(a) + bitLength(b);
  const [high, low] = scaled(guess);
  const shift = Math.min(high / low >= MAX_EXACT ? guess - 1 : guess, SMALLEST_EXPONENT);
  const [top, bottom] = scaled(shift);
  const [digits, twiceRest] = [top / bottom, (top % bottom) * 2n];
  const rounded = digits + (twiceRest > bottom || (twiceRest === bottom && digits % 2n === 1n) ? 1n : 0n);
  if (shift <= 0) return sign * Number(rounded << BigInt(-shift));
  const half = shift >> 1;
  return (sign * Number(rounded)) / Number(1n << BigInt(half)) / Number(1n << BigInt(shift - half));
}

export function roundHalfEven(value: number): number {
  const rounded = Math.round(value);
  const even = Math.abs(value % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  return even === 0 && value < 0 ? -0 : even;
}
