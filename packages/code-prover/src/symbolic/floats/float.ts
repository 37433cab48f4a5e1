import { type FloatSort, type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import * as exact from '../numbers/exact.js';
import { constant, type Num } from '../numbers/exact.js';
import { floorQuotient } from '../numbers/ranges.js';
import { fractionOf, HUGE } from './doubles.js';

/** A double by its exact value, with `HUGE` for Infinity and one zero for both. An int `value` says that it is whole. */
export interface Valued {
  kind: 'float';
  form: 'valued';
  value: Num;
  /** Where this holds, `value` means nothing. */
  nan: Formula;
  /** Set for a constant. */
  known?: number;
  quotient?: Quotient;
}

export interface Ieee {
  kind: 'float';
  form: 'ieee';
  term: Term<FloatSort>;
  known?: undefined;
  quotient?: Quotient;
}

/** The two integers that it is the rounded quotient of, if they are safe and the divisor is not zero. */
export interface Quotient {
  dividend: Num;
  divisor: Num;
  applies: Formula;
}

export type Float = Valued | Ieee;

export function valued(value: Num, nan: Formula = smt.FALSE): Valued {
  return { kind: 'float', form: 'valued', value, nan };
}

export function ieee(term: Term<FloatSort>): Ieee {
  return { kind: 'float', form: 'ieee', term };
}

function exactValue(known: number): Num {
  const { numerator, denominator } = fractionOf(Number.isNaN(known) ? 0 : known);
  if (denominator === 1n) return constant(numerator);
  const lo = floorQuotient(numerator, denominator);
  return exact.num(smt.real(numerator, denominator), { lo, hi: lo + 1n });
}

export function floatConstant(known: number): Valued {
  let value: Num | undefined;
  return {
    ...{ kind: 'float', form: 'valued', known, nan: smt.bool(Number.isNaN(known)) },
    get value(): Num {
      value ??= exactValue(known);
      return value;
    },
  };
}

/** The brand only keeps TypeScript from taking every other float for an `Ieee`. */
export type Whole = Valued & { readonly brand: 'whole' };

export function isWhole(float: Float): float is Whole {
  return float.form === 'valued' && !exact.isReal(float.value);
}

export const [ABOVE_ALL, BELOW_ALL] = [constant(HUGE), constant(-HUGE)];

export function isInfinite({ value }: Valued): Formula {
  return smt.or(exact.atMost(ABOVE_ALL, value), exact.atMost(value, BELOW_ALL));
}
