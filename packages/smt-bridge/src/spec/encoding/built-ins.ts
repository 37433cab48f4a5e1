import type { BuiltInName } from '@isl-lang/isl-parser';
import { DURATION_UNITS } from '@isl-lang/isl-parser/internal';
import * as smt from '../../terms/index.js';
import type { StringSort } from '../../terms/sorts.js';
import type { Formula, Term } from '../../terms/term.js';
import { itemAt, someItem, total } from './lists.js';
import { calculate, equal, order } from './operators.js';
import {
  allOf,
  choose,
  each,
  eachPair,
  floorOf,
  GUESS,
  is,
  isKnown,
  isWhole,
  just,
  number,
  only,
  type Real,
  type Shape,
  truth,
  UNKNOWN,
  union,
  type Value,
  ZERO,
} from './value.js';

export interface Arguments {
  values: readonly Value[];
  /** The second argument, if it is written as a small whole number. */
  places?: number;
  mayDiffer?: boolean;
}

type BuiltIn = (first: Value, second: Value, args: Arguments) => Value;
type Characters = Term<StringSort>;

/** For a kind that a function is not followed on. */
function otherwise({ kind }: Shape, ...defined: Shape['kind'][]): Value {
  return defined.includes(kind) ? GUESS : UNKNOWN;
}

function lengthOf(value: Value): Value {
  return each(value, (shape) => ('length' in shape ? number(shape.length) : otherwise(shape, 'record', 'instant')));
}

function onLength(test: (length: Real) => Formula): BuiltIn {
  return (value: Value): Value =>
    each(lengthOf(value), (shape) => (shape.kind === 'number' ? truth(test(shape.term)) : GUESS));
}

function onTexts(test: (whole: Characters, part: Characters) => Formula): BuiltIn {
  return (first: Value, second: Value): Value =>
    eachPair(first, second, (whole: Shape, part: Shape): Value => {
      if (whole.kind === 'string' && part.kind === 'string')
        return truth(smt.and(smt.ge(whole.length, part.length), test(whole.characters(), part.characters())));
      return [whole, part].every(({ kind }) => kind === 'string' || kind === 'instant') ? GUESS : UNKNOWN;
    });
}

function onNumber(apply: (term: Real) => Value): (value: Value) => Value {
  return (value: Value): Value => each(value, (shape) => (shape.kind === 'number' ? apply(shape.term) : UNKNOWN));
}

function contains(whole: Value, part: Value, args: Arguments): Value {
  const found = each(whole, (shape: Shape): Value => {
    if (shape.kind === 'list') return someItem(shape, (item) => equal(item, part, args.mayDiffer));
    return shape.kind === 'record' ? GUESS : onTexts(smt.str.contains)(just(shape), part, args);
  });
  return only(isKnown(part), found);
}

function absolute(term: Real): Real {
  return smt.ite(smt.lt(term, ZERO), smt.neg(term), term);
}

/** Halves go away from zero. */
function round(value: Value, _: Value, { values, places = values.length === 1 ? 0 : undefined }: Arguments): Value {
  if (places === undefined) return GUESS;
  const scale = smt.real(10n ** BigInt(places));
  return onNumber((term: Real): Value => {
    const size = smt.divide(floorOf(smt.add(smt.mul(scale, absolute(term)), smt.real(1, 2))), scale);
    return number(smt.ite(smt.lt(term, ZERO), smt.neg(size), size));
  })(value);
}

function extreme(operator: '<=' | '>='): BuiltIn {
  const pick = (best: Value, next: Value): Value => {
    const isBest = order(operator, best, next);
    const isOpen = smt.or(is(isBest, 'guess'), is(best, 'guess'));
    return union(only(is(isBest, 'true'), best), only(is(isBest, 'false'), next), only(isOpen, GUESS));
  };
  return (_: Value, __: Value, { values }: Arguments): Value => (values.length > 1 ? values.reduce(pick) : GUESS);
}

function unit(name: string): BuiltIn {
  const length = just({ kind: 'duration', term: smt.real(DURATION_UNITS.get(name) ?? 1) });
  return (value: Value): Value =>
    each(value, (shape) => calculate(shape.kind === 'number' ? '*' : '/', just(shape), length));
}

const BUILT_INS: Partial<Record<BuiltInName, BuiltIn>> = {
  length: lengthOf,
  is_empty: onLength((length) => smt.eq(length, ZERO)),
  is_not_empty: onLength((length) => smt.gt(length, ZERO)),
  contains,
  starts_with: onTexts(smt.str.startsWith),
  ends_with: onTexts(smt.str.endsWith),
  first: (value) => each(value, (shape) => (shape.kind === 'list' ? itemAt(shape, 0) : UNKNOWN)),
  sum: (value) => each(value, (shape) => (shape.kind === 'list' ? total(shape, (item) => item) : UNKNOWN)),
  min: extreme('<='),
  max: extreme('>='),
  between: (value, low, { values }) => {
    const isInside = allOf(order('>=', value, low), order('<=', value, values[2] ?? UNKNOWN));
    return choose(smt.and(...values.map(isKnown)), isInside, UNKNOWN);
  },
  abs: (value) =>
    each(value, (shape) =>
      shape.kind === 'number' || shape.kind === 'duration' ? just({ ...shape, term: absolute(shape.term) }) : UNKNOWN,
    ),
  floor: onNumber((term) => number(floorOf(term))),
  ceil: onNumber((term) => number(smt.neg(floorOf(smt.neg(term))))),
  round,
  has_precision: (value, _, { places }) =>
    places === undefined
      ? GUESS
      : onNumber((term) => truth(isWhole(smt.mul(smt.real(10n ** BigInt(places)), term))))(value),
  ...Object.fromEntries(['milliseconds', 'seconds', 'minutes', 'hours', 'days'].map((name) => [name, unit(name)])),
};

export function isFollowed(name: BuiltInName): boolean {
  return name in BUILT_INS;
}

export function applyBuiltIn(name: BuiltInName, args: Arguments): Value {
  const [first = UNKNOWN, second = UNKNOWN] = args.values;
  return BUILT_INS[name]?.(first, second, args) ?? GUESS;
}
