import type { UnknownCategory } from '@isl-lang/evidence';
import type Fraction from 'fraction.js';

/** The values that are not plain JSON. */
export abstract class Special {}

export class Unknown extends Special {
  /** Neither text may quote a recorded value, which could be a secret. */
  constructor(
    readonly category: UnknownCategory,
    readonly reason: string,
    readonly suggestion: string,
  ) {
    super();
  }
}

/** A number that no double stands for. A plain `number` means the decimal that it prints as. */
export class Exact extends Special {
  constructor(readonly fraction: Fraction) {
    super();
  }
}

export class NonFinite extends Special {
  constructor(readonly value: number) {
    super();
  }
}

export type Finite = number | Exact;

/** `local` is a date or a time with no zone. `drift` is how far the value moves during the call: `now()` drifts. */
export class Time extends Special {
  constructor(
    readonly kind: 'instant' | 'local' | 'duration',
    readonly ms: Finite,
    readonly drift: Finite = 0,
  ) {
    super();
  }
}

export class Dictionary extends Special {
  constructor(readonly entries: [Raw, Raw][]) {
    super();
  }
}

export class Pattern extends Special {
  constructor(
    readonly source: string,
    readonly flags: string,
  ) {
    super();
  }
}

/** A part of a recorded value, still with its tags. Parts are decoded only when a clause reaches them. */
export type Raw = unknown;
export type Fields = { readonly [name: string]: Raw };
export type Value =
  | null
  | boolean
  | number
  | string
  | readonly Raw[]
  | Fields
  | Unknown
  | Exact
  | NonFinite
  | Time
  | Dictionary
  | Pattern;
export type Truth = boolean | Unknown;

export function isList(value: Value): value is readonly Raw[] {
  return Array.isArray(value);
}

export function isRecord(value: Value): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Special);
}

export function isFiniteNumber(value: Value): value is Finite {
  return typeof value === 'number' || value instanceof Exact;
}

export function kindOf(value: Value): string {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'a Boolean';
  if (isFiniteNumber(value) || value instanceof NonFinite) return 'a number';
  if (value instanceof Time) return value.kind === 'duration' ? 'a duration' : 'a timestamp';
  if (value instanceof Pattern) return 'a pattern';
  if (value instanceof Dictionary) return 'a map';
  return isList(value) ? 'a list' : 'a record';
}

export function failure(reason: string, suggestion: string): Unknown {
  return new Unknown('evaluation_error', reason, suggestion);
}

export function missing(reason: string, suggestion: string): Unknown {
  return new Unknown('missing_data', reason, suggestion);
}

/** For operands that are unknown already, or of a kind that the operation does not take. */
export function misuse(operation: string, ...operands: Value[]): Unknown {
  const unknown = operands.find((operand) => operand instanceof Unknown);
  if (unknown) return unknown;
  const advice = operands.includes(null)
    ? "guard the clause, as in 'x != null implies ...'"
    : 'nothing is converted: correct the clause, or record the value as its declared type';
  return failure(`${operation} does not apply to ${operands.map(kindOf).join(' and ')}`, advice);
}
