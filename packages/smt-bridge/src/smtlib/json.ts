import { encodeValue, type Json } from '@isl-lang/evidence/internal/values';
import type { Value } from './values.js';

/** A value as results hold it. What JSON has no number for is tagged, so that it stays exact. */
export function jsonOfValue(value: Value): Json {
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  if (Object.is(value, -0)) return { $isl: 'number', value: '-0' };
  if (typeof value !== 'object') return encodeValue(value);
  if ('smtlib' in value) return { $isl: 'opaque', value: value.smtlib };
  if ('entries' in value) {
    return { entries: value.entries.map((entry) => entry.map(jsonOfValue)), otherwise: jsonOfValue(value.otherwise) };
  }
  const { numerator, denominator } = value;
  return denominator === 1n ? jsonOfValue(numerator) : { $isl: 'opaque', value: `${numerator}/${denominator}` };
}
