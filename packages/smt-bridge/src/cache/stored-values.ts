import type { Json } from '@isl-lang/evidence';
import type { Value } from '../smtlib/values.js';
import type { Sort } from '../terms/sorts.js';

/** Numbers are kept as text, since JSON has no bigint, NaN or -0. */
export function encodeValue(value: Value): Json {
  if (typeof value === 'boolean' || typeof value === 'string') return value;
  if (typeof value !== 'object') return Object.is(value, -0) ? '-0' : String(value);
  if ('smtlib' in value) return { smtlib: value.smtlib };
  if ('numerator' in value) return [value.numerator, value.denominator].map(String);
  return [encodeValue(value.otherwise), ...value.entries.map((entry) => entry.map(encodeValue))];
}

function damaged(): never {
  throw new RangeError('the stored value is not of its sort');
}

const text = (json: unknown): string => (typeof json === 'string' ? json : damaged());
const list = (json: unknown): unknown[] => (Array.isArray(json) ? json : damaged());

function decodeExact(json: unknown, sort: Sort): Value {
  switch (sort.kind) {
    case 'Bool':
      return typeof json === 'boolean' ? json : damaged();
    case 'Int':
      return BigInt(text(json));
    case 'BitVec':
      return BigInt.asUintN(sort.width, BigInt(text(json)));
    case 'Float64':
      return Number(text(json));
    case 'String':
      return text(json);
    case 'Real': {
      const [numerator = damaged(), denominator = 0n] = list(json).map((part) => BigInt(text(part)));
      return denominator > 0n ? { numerator, denominator } : damaged();
    }
    case 'Array': {
      const [otherwise, ...stored] = list(json);
      const entries = stored
        .map(list)
        .map(([index, element]): [Value, Value] => [
          decodeExact(index, sort.index),
          decodeExact(element, sort.element),
        ]);
      return { entries, otherwise: decodeExact(otherwise, sort.element) };
    }
  }
}

/** Throws unless it is a value of the sort. */
export function decodeValue(json: unknown, sort: Sort): Value {
  const { smtlib } = Object(json) as { smtlib?: unknown };
  const isUnreadable = typeof smtlib === 'string' && (sort.kind === 'Real' || sort.kind === 'Array');
  return isUnreadable ? { smtlib } : decodeExact(json, sort);
}
