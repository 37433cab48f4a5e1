import type { ArithmeticOperator } from '@isl-lang/isl-parser';
import Fraction from 'fraction.js';
import { Exact, type Finite, failure, type Unknown } from './value.js';

const MAX = Number.MAX_SAFE_INTEGER;
const DECIMAL = /^([+-]?)(\d{1,2000})?(?:\.(\d{1,2000}))?(?:[eE]([+-]?\d{1,4}))?$/;
/** A decimal of up to 15 digits survives the trip through a double. */
const SHORT = 1e15;
const MILLIONTHS = 1e6;

const DIVISION_BY_ZERO = failure('it divides by zero', "guard the clause, as in 'divisor != 0 implies ...'");

function fractionFrom(text: string): Fraction | undefined {
  const [, sign, whole = '', part = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (whole + part === '') return undefined;
  const shift = Number(exponent) - part.length;
  const digits = BigInt(`${sign}${whole}${part}`);
  return shift >= 0 ? new Fraction(digits * 10n ** BigInt(shift), 1n) : new Fraction(digits, 10n ** BigInt(-shift));
}

export function toFraction(value: Finite): Fraction {
  if (typeof value !== 'number') return value.fraction;
  return Number.isInteger(value) ? new Fraction(BigInt(value), 1n) : (fractionFrom(String(value)) as Fraction);
}

/** Every number has one form: a double if it prints as that number, else a fraction. */
export function fromFraction(fraction: Fraction): Finite {
  const { s: sign, n: numerator, d: denominator } = fraction;
  if (denominator === 1n) return numerator <= MAX ? Number(sign * numerator) : new Exact(fraction);
  const text = decimalText(fraction);
  const near = Number(text);
  return text !== undefined && Math.abs(near) <= MAX && toFraction(near).equals(fraction) ? near : new Exact(fraction);
}

/** Nothing if the digits never end. */
function decimalText({ s: sign, n: numerator, d: denominator }: Fraction): string | undefined {
  const places = denominator === 1n ? 0 : denominator.toString(2).length;
  const scaled = numerator * 10n ** BigInt(places);
  if (scaled % denominator !== 0n) return undefined;
  const digits = (scaled / denominator).toString().padStart(places + 1, '0');
  const point = digits.length - places;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end--;
  return `${sign < 0n ? '-' : ''}${digits.slice(0, point)}${end > point ? `.${digits.slice(point, end)}` : ''}`;
}

export function numberText(value: Finite): string {
  const fraction = toFraction(value);
  return decimalText(fraction) ?? fraction.toFraction();
}

export function parseNumber(text: string): Finite | undefined {
  const fraction = fractionFrom(text);
  return fraction && fromFraction(fraction);
}

export function isWhole(value: Finite): boolean {
  return typeof value === 'number' ? Number.isInteger(value) : value.fraction.d === 1n;
}

export function approximate(value: Finite): number {
  return typeof value === 'number' ? value : value.fraction.valueOf();
}

export function compareNumbers(left: Finite, right: Finite): number {
  // Doubles are in the same order as the decimals that they print as.
  if (typeof left === 'number' && typeof right === 'number') return left < right ? -1 : Number(left > right);
  return toFraction(left).compare(toFraction(right));
}

/** NaN unless the value is a whole number of millionths, as amounts of money are. */
function millionthsIn(value: number): number {
  const count = Math.round(value * MILLIONTHS);
  return count / MILLIONTHS === value && Math.abs(count) < SHORT ? count : Number.NaN;
}

export function add(left: Finite, right: Finite): Finite {
  if (typeof left === 'number' && typeof right === 'number') {
    const sum = left + right;
    if (Number.isInteger(left) && Number.isInteger(right) && Math.abs(sum) <= MAX) return sum;
    const millionths = millionthsIn(left) + millionthsIn(right);
    if (Math.abs(millionths) < SHORT) return millionths / MILLIONTHS;
  }
  return fromFraction(toFraction(left).add(toFraction(right)));
}

export function negate(value: Finite): Finite {
  return typeof value === 'number' ? 0 - value : new Exact(value.fraction.neg());
}

export function subtract(left: Finite, right: Finite): Finite {
  return add(left, negate(right));
}

export function multiply(left: Finite, right: Finite): Finite {
  if (typeof left === 'number' && typeof right === 'number') {
    const product = left * right + 0;
    if (Number.isInteger(left) && Number.isInteger(right) && Math.abs(product) <= MAX) return product;
    const millionths = Number.isInteger(left)
      ? left * millionthsIn(right)
      : Number.isInteger(right)
        ? millionthsIn(left) * right
        : Number.NaN;
    if (Math.abs(millionths) < SHORT) return millionths / MILLIONTHS + 0;
  }
  return fromFraction(toFraction(left).mul(toFraction(right)));
}

function divide(left: Finite, right: Finite): Finite | Unknown {
  if (right === 0) return DIVISION_BY_ZERO;
  const areWhole =
    typeof left === 'number' && typeof right === 'number' && Number.isInteger(left) && Number.isInteger(right);
  return areWhole && left % right === 0 ? left / right + 0 : fromFraction(toFraction(left).div(toFraction(right)));
}

/** Takes the sign of the dividend. */
function remainder(left: Finite, right: Finite): Finite | Unknown {
  if (right === 0) return DIVISION_BY_ZERO;
  const areWhole =
    typeof left === 'number' && typeof right === 'number' && Number.isInteger(left) && Number.isInteger(right);
  return areWhole ? (left % right) + 0 : fromFraction(toFraction(left).mod(toFraction(right)));
}

export const EXACT_OPERATIONS: Record<ArithmeticOperator, (left: Finite, right: Finite) => Finite | Unknown> = {
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': divide,
  '%': remainder,
};
