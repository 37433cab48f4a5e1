import type { Json } from '@isl-lang/evidence';
import { DURATION_UNITS } from '@isl-lang/isl-parser/internal';
import { decode } from './decode.js';
import { add, approximate, isWhole, numberText } from './numbers.js';
import {
  Dictionary,
  Exact,
  type Finite,
  isList,
  isRecord,
  NonFinite,
  Pattern,
  type Raw,
  Time,
  Unknown,
} from './value.js';

function timeText({ kind }: Time, exactMs: Finite): string {
  const ms = approximate(exactMs);
  if (kind === 'duration') {
    const unit = ['d', 'h', 'm', 's'].find((name) => ms !== 0 && ms % (DURATION_UNITS.get(name) ?? 1) === 0) ?? 'ms';
    return `${ms / (DURATION_UNITS.get(unit) ?? 1)}${unit}`;
  }
  const text = new Date(Math.floor(ms)).toJSON() ?? `${ms}ms after 1970`;
  return kind === 'local' ? text.replace('Z', '') : text;
}

/** A value as a report shows it. */
export function toJson(raw: Raw): Json {
  if (raw instanceof Exact) return { $isl: isWhole(raw) ? 'bigint' : 'decimal', value: numberText(raw) };
  if (raw instanceof NonFinite) return { $isl: 'number', value: String(raw.value) };
  if (raw instanceof Time)
    return raw.drift === 0
      ? timeText(raw, raw.ms)
      : `${timeText(raw, raw.ms)} to ${timeText(raw, add(raw.ms, raw.drift))}`;
  if (raw instanceof Dictionary) return { $isl: 'map', value: toJson(raw.entries) };
  if (raw instanceof Pattern) return `/${raw.source}/${raw.flags}`;
  if (raw instanceof Unknown) return { $isl: 'opaque', value: 'unknown' };
  if (typeof raw !== 'object' || raw === null) return (raw ?? null) as Json;
  return Array.isArray(raw)
    ? raw.map(toJson)
    : Object.fromEntries(Object.entries(raw).map(([key, child]) => [key, toJson(child)]));
}

/** A value as a user's function receives it. Parts that are unknown are added to `unknowns`. */
export function toPlain(raw: Raw, unknowns: Unknown[]): unknown {
  const value = decode(raw);
  const convert = (child: Raw): unknown => toPlain(child, unknowns);
  if (value instanceof Unknown) unknowns.push(value);
  if (value instanceof Exact) return isWhole(value) ? BigInt(numberText(value)) : approximate(value);
  if (value instanceof NonFinite) return value.value;
  if (value instanceof Time) return value.kind === 'duration' ? approximate(value.ms) : new Date(approximate(value.ms));
  if (value instanceof Dictionary) return new Map(value.entries.map(([key, child]) => [convert(key), convert(child)]));
  if (value instanceof Pattern) return new RegExp(value.source, value.flags);
  if (isList(value)) return value.map(convert);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, convert(child)]))
    : value;
}
