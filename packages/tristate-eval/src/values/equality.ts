import type { Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import type { Budget } from './budget.js';
import { decode, decoderFor, ownField, wasSet } from './decode.js';
import { and, every, some } from './kleene.js';
import { numberText } from './numbers.js';
import { order, SAME } from './order.js';
import { mayBeTimestamp, parseTimestamp } from './times.js';
import {
  Dictionary,
  type Fields,
  failure,
  isFiniteNumber,
  isList,
  isRecord,
  missing,
  misuse,
  NonFinite,
  type Raw,
  Time,
  type Truth,
  Unknown,
  type Value,
} from './value.js';

const BOTH_NAN = failure('both sides are NaN, which equals nothing', 'find where the NaN comes from');
const SPELT_SEVERAL_WAYS = ['timestamp', 'duration', 'enum'];

/** The type that tells most about how two values compare. */
export function sharedType(left: Type | undefined, right: Type | undefined): Type | undefined {
  const cores = [left, right].flatMap((type) => (type ? [coreOf(type)] : []));
  return (
    cores.find((core) => core.kind === 'timestamp' || (core.kind === 'list' && core.isSet)) ??
    cores.find((core) => core.kind === 'list' && SPELT_SEVERAL_WAYS.includes(coreOf(core.element).kind)) ??
    cores.find(({ kind }) => kind !== 'any' && kind !== 'null')
  );
}

export function entriesOf(value: Value): [Raw, Raw][] | undefined {
  return value instanceof Dictionary ? value.entries : isRecord(value) ? Object.entries(value) : undefined;
}

function equalTexts(left: string, right: string, type: Type | undefined): Truth {
  if (left === right) return true;
  const core = type && coreOf(type);
  const mayBeTimes = (core === undefined || core.kind === 'any' || core.kind === 'union') && mayBeTimestamp(left);
  if (core?.kind !== 'timestamp' && !(mayBeTimes && parseTimestamp(left) && parseTimestamp(right))) return false;
  return isSame(order(left, right, true));
}

function isSame(found: number | Unknown): Truth {
  return found instanceof Unknown ? found : (found & SAME) !== 0;
}

export function includes(list: readonly Raw[], value: Value, type: Type | undefined, budget: Budget): Truth {
  const decodeItem = decoderFor(type);
  budget.spend(list.length);
  return some(list, (item: Raw): Truth => equal(decodeItem(item), value, type, budget));
}

function equalLists(left: readonly Raw[], right: readonly Raw[], core: Type | undefined, budget: Budget): Truth {
  const element = core?.kind === 'list' ? core.element : undefined;
  const decodeItem = decoderFor(element);
  if ((core?.kind === 'list' && core.isSet) || wasSet(left) || wasSet(right)) {
    const covers = (all: readonly Raw[], part: readonly Raw[]): Truth =>
      every(part, (item: Raw): Truth => includes(all, decodeItem(item), element, budget));
    return and(covers(left, right), covers(right, left));
  }
  budget.spend(left.length);
  return (
    left.length === right.length &&
    every(
      left.keys(),
      (index: number): Truth => equal(decodeItem(left[index]), decodeItem(right[index]), element, budget),
    )
  );
}

function equalRecords(left: Fields, right: Fields, core: Type | undefined, budget: Budget): Truth {
  const names = new Set([...Object.keys(left), ...Object.keys(right)]);
  budget.spend(names.size);
  return every(names, (name: string): Truth => {
    const type = core?.kind === 'record' ? core.fields.get(name)?.type : core?.kind === 'map' ? core.value : undefined;
    const [first, second] = [ownField(left, name), ownField(right, name)];
    const decodeField = decoderFor(type);
    if (first !== undefined && second !== undefined)
      return equal(decodeField(first), decodeField(second), type, budget);
    if (core?.kind === 'map') return false;
    if (type && isOptional(type)) return equal(decodeField(first ?? null), decodeField(second ?? null), type, budget);
    return missing(
      'one of two compared records has a field that the other lacks',
      'compare them field by field, or record both whole',
    );
  });
}

function equalEntries(left: [Raw, Raw][], right: [Raw, Raw][], core: Type | undefined, budget: Budget): Truth {
  const type = core?.kind === 'map' ? core.value : undefined;
  const decodeValue = decoderFor(type);
  const isInRight = ([key, value]: [Raw, Raw]): Truth => {
    budget.spend(right.length);
    return some(right, ([otherKey, other]: [Raw, Raw]): Truth => {
      const hasKey = equal(decode(key), decode(otherKey), core?.kind === 'map' ? core.key : undefined, budget);
      return hasKey !== false && and(hasKey, equal(decodeValue(value), decodeValue(other), type, budget));
    });
  };
  return left.length === right.length && every(left, isInRight);
}

/** Values of different kinds are neither equal nor unequal, except that null equals only null. */
export function equal(left: Value, right: Value, type: Type | undefined, budget: Budget): Truth {
  if (typeof left === 'number' && typeof right === 'number') return left === right;
  if (typeof left === 'string' && typeof right === 'string') return equalTexts(left, right, type);
  if (left instanceof Unknown) return left;
  if (right instanceof Unknown) return right;
  if (left === null || right === null || (typeof left === 'boolean' && typeof right === 'boolean'))
    return left === right;
  const core = type && coreOf(type);
  if (isList(left) && isList(right)) return equalLists(left, right, core, budget);
  if (isRecord(left) && isRecord(right)) return equalRecords(left, right, core, budget);
  const [leftEntries, rightEntries] = [entriesOf(left), entriesOf(right)];
  if (leftEntries && rightEntries) return equalEntries(leftEntries, rightEntries, core, budget);
  if (left instanceof NonFinite && right instanceof NonFinite && Number.isNaN(left.value) && Number.isNaN(right.value))
    return BOTH_NAN;
  const found = order(left, right);
  // A union declares that values of several kinds are expected.
  return found instanceof Unknown && core?.kind === 'union' && !(left instanceof Time || right instanceof Time)
    ? false
    : isSame(found);
}

/** A text that two simple values share exactly when they are equal; nothing for other values. */
export function simpleKey(value: Value, type: Type | undefined): string | undefined {
  const kind = type && coreOf(type).kind;
  if (typeof value === 'string')
    return kind === 'timestamp' || (kind !== 'string' && mayBeTimestamp(value)) ? undefined : `s${value}`;
  if (typeof value === 'number') return `n${value}`;
  return isFiniteNumber(value) ? `n${numberText(value)}` : undefined;
}

const COMPARED_IN_PAIRS = 8;

/** The usual case of ids, told without making keys. */
function arePlainlyDistinct(values: readonly Value[], type: Type | undefined): boolean {
  const kind = type && coreOf(type).kind === 'string' ? 'string' : 'number';
  for (const value of values) if (typeof value !== kind) return false;
  if (values.length > COMPARED_IN_PAIRS) return new Set(values).size === values.length;
  for (let at = 1; at < values.length; at++) {
    for (let earlier = 0; earlier < at; earlier++) if (values[at] === values[earlier]) return false;
  }
  return true;
}

/** The first value that repeats an earlier one, or an unknown if that cannot be told. */
export function findRepeat(
  values: readonly Value[],
  type: Type | undefined,
  budget: Budget,
): { value: Value } | Unknown | undefined {
  if (arePlainlyDistinct(values, type)) return undefined;
  const keys = values.map((value) => simpleKey(value, type));
  const seen = new Set<string | undefined>();
  for (const [index, key] of keys.entries()) {
    if (key !== undefined && seen.has(key)) return { value: values[index] as Value };
    seen.add(key);
  }
  const kinds = new Set(keys.map((key) => key?.[0]));
  let doubt = kinds.has('s') && kinds.has('n') ? misuse('comparing', '', 0) : undefined;
  for (const [index, value] of kinds.has(undefined) ? values.entries() : []) {
    if (keys[index] !== undefined) continue;
    budget.spend(values.length);
    const repeats = some(
      values.keys(),
      (other: number): Truth => other !== index && equal(value, values[other] as Value, type, budget),
    );
    if (repeats === true) return { value };
    if (repeats !== false) doubt ??= repeats;
  }
  return doubt;
}
