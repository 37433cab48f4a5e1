import { add, approximate, compareNumbers, subtract } from './numbers.js';
import { asTime, mayBeTimestamp, parseTimestamp } from './times.js';
import { type Finite, failure, isFiniteNumber, misuse, NonFinite, Time, Unknown, type Value } from './value.js';

/** An order is a set of these: more than one where `now()` is involved, and none for NaN. */
export const LESS = 1;
export const SAME = 2;
export const GREATER = 4;

/** A whole day, and the widest offset of any zone. */
const ZONE_DOUBT_MS = 38 * 3_600_000;
const NO_ZONE = failure(
  'a timestamp has no time zone, so the answer depends on where it was taken',
  "record it with 'Z' or an offset",
);

function orderOf(sign: number): number {
  return sign < 0 ? LESS : sign > 0 ? GREATER : sign === 0 ? SAME : 0;
}

function orderTimes(left: Time, right: Time): number | Unknown {
  if ((left.kind === 'duration') !== (right.kind === 'duration')) return misuse('comparing', left, right);
  const atStart = subtract(left.ms, right.ms);
  const atEnd = add(atStart, subtract(left.drift, right.drift));
  const order = orderOf(compareNumbers(atStart, 0)) | orderOf(compareNumbers(atEnd, 0));
  const isClose = (gap: Finite): boolean => Math.abs(approximate(gap)) <= ZONE_DOUBT_MS;
  const crosses = order === (LESS | GREATER);
  if (left.kind !== right.kind && (crosses || isClose(atStart) || isClose(atEnd))) return NO_ZONE;
  return crosses ? order | SAME : order;
}

function orderTexts(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return orderOf((left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1));
}

function asDouble(value: Value): number | undefined {
  if (value instanceof NonFinite) return value.value;
  return isFiniteNumber(value) ? 0 : undefined;
}

/** `areTimes` says that a declared type makes the two timestamps. */
export function order(left: Value, right: Value, areTimes = false): number | Unknown {
  if (isFiniteNumber(left) && isFiniteNumber(right)) return orderOf(compareNumbers(left, right));
  const areTexts = typeof left === 'string' && typeof right === 'string';
  if (areTexts && !areTimes) {
    const [first, second] = mayBeTimestamp(left) ? [parseTimestamp(left), parseTimestamp(right)] : [];
    return first && second ? orderTimes(first, second) : orderTexts(left, right);
  }
  if (left instanceof Unknown || right instanceof Unknown || left === null || right === null)
    return misuse('ordering', left, right);
  if (areTexts || left instanceof Time || right instanceof Time) {
    const [first, second] = [asTime(left, 'comparing with a time'), asTime(right, 'comparing with a time')];
    return first instanceof Time && second instanceof Time
      ? orderTimes(first, second)
      : misuse('comparing', first, second);
  }
  const [first, second] = [asDouble(left), asDouble(right)];
  if (first === undefined || second === undefined) return misuse('comparing', left, right);
  return first === second ? SAME : orderOf(first - second);
}
