import type { ArithmeticOperator } from '@isl-lang/isl-parser';
import { add, compareNumbers, EXACT_OPERATIONS, negate } from './numbers.js';
import { asTime, parseTimestamp } from './times.js';
import { type Finite, failure, isFiniteNumber, isList, misuse, NonFinite, Time, Unknown, type Value } from './value.js';

const MIXED_ZONES = failure(
  'it subtracts a timestamp with no time zone from one that has one, or the reverse',
  "record both with 'Z' or an offset",
);
const DRIFTING = failure(
  'now() is a span of time, so this has no single value',
  "compare durations directly, as in 'now() - created_at < 30d'",
);

function kindAfter(operator: '+' | '-', left: Time, right: Time): Time['kind'] | Unknown {
  if (right.kind === 'duration') return left.kind;
  if (operator === '+') return left.kind === 'duration' ? right.kind : misuse("'+'", left, right);
  if (left.kind === 'duration') return misuse("'-'", left, right);
  return left.kind === right.kind ? 'duration' : MIXED_ZONES;
}

function timeArithmetic(operator: ArithmeticOperator, left: Value, right: Value): Value {
  const operate = EXACT_OPERATIONS[operator];
  const combine = (kind: Time['kind'] | Unknown, time: Time, ms: Finite, drift: Finite): Value => {
    const parts = [kind, operate(time.ms, ms), operate(time.drift, drift)] as const;
    return parts.find((part) => part instanceof Unknown) ?? new Time(...(parts as [Time['kind'], Finite, Finite]));
  };
  if (operator === '+' || operator === '-') {
    const [first, second] = [asTime(left, `'${operator}'`), asTime(right, `'${operator}'`)];
    if (first instanceof Unknown || second instanceof Unknown) return misuse(operator, first, second);
    return combine(kindAfter(operator, first, second), first, second.ms, second.drift);
  }
  const [length, factor] = operator === '*' && right instanceof Time ? [right, left] : [left, right];
  if (length instanceof Time && length.kind === 'duration' && operator !== '%') {
    if (isFiniteNumber(factor)) return combine('duration', length, factor, factor);
    if (operator === '/' && factor instanceof Time && factor.kind === 'duration') {
      return length.drift === 0 && factor.drift === 0 ? operate(length.ms, factor.ms) : DRIFTING;
    }
  }
  return misuse(`'${operator}'`, left, right);
}

function nonFiniteArithmetic(operator: ArithmeticOperator, left: Finite | NonFinite, right: Finite | NonFinite): Value {
  if (right === 0 && (operator === '/' || operator === '%')) return EXACT_OPERATIONS[operator](1, 0);
  // Beside an infinity or NaN, only the sign of a finite number matters.
  const [a, b] = [left, right].map((side) => (side instanceof NonFinite ? side.value : compareNumbers(side, 0))) as [
    number,
    number,
  ];
  const result = { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '%': a % b }[operator];
  if (!Number.isFinite(result)) return new NonFinite(result);
  return operator === '%' ? left : result + 0;
}

export function calculate(operator: ArithmeticOperator, left: Value, right: Value): Value {
  if (isFiniteNumber(left) && isFiniteNumber(right)) return EXACT_OPERATIONS[operator](left, right);
  if (left instanceof Unknown || right instanceof Unknown || left === null || right === null)
    return misuse(`'${operator}'`, left, right);
  if (operator === '+' && typeof left === 'string' && typeof right === 'string') return left + right;
  if (operator === '+' && isList(left) && isList(right)) return [...left, ...right];
  const isTime = (value: Value): boolean =>
    value instanceof Time || (typeof value === 'string' && parseTimestamp(value) !== undefined);
  if (isTime(left) || isTime(right)) return timeArithmetic(operator, left, right);
  const isNumber = (value: Value): value is Finite | NonFinite => isFiniteNumber(value) || value instanceof NonFinite;
  return isNumber(left) && isNumber(right)
    ? nonFiniteArithmetic(operator, left, right)
    : misuse(`'${operator}'`, left, right);
}

export function minus(value: Value): Value {
  if (isFiniteNumber(value)) return negate(value);
  if (value instanceof NonFinite) return new NonFinite(-value.value);
  return value instanceof Time && value.kind === 'duration'
    ? new Time('duration', negate(value.ms), negate(value.drift))
    : misuse("'-'", value);
}

/** `sum` is nothing before the first value, which decides whether numbers or durations are added. */
export function addToTotal(sum: Value | undefined, value: Value): Value {
  if (typeof value === 'number' && (sum === undefined || typeof sum === 'number')) return add(sum ?? 0, value);
  return calculate('+', sum ?? (value instanceof Time ? new Time('duration', 0) : 0), value);
}

export function total(values: readonly Value[]): Value {
  return values.reduce<Value | undefined>(addToTotal, undefined) ?? 0;
}
