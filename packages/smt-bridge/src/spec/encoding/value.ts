import * as smt from '../../terms/index.js';
import type { RealSort, StringSort } from '../../terms/sorts.js';
import type { Formula, Term } from '../../terms/term.js';

export type Real = Term<RealSort>;

/** The length stands apart, so that `length <= 10000` does not make the solver build a text that long. */
export interface Text {
  kind: 'string';
  length: Real;
  characters(): Term<StringSort>;
  isEmpty?: boolean;
}

/** Only the first `reach` items are followed. */
export interface List {
  kind: 'list';
  length: Real;
  reach: number;
  item(index: number): Value;
}

/** An instant and a duration are in milliseconds. */
export interface Quantity {
  kind: 'number' | 'instant' | 'duration';
  term: Real;
}

export type Shape =
  /** `other` is of a kind that its declared type does not allow. `guess` marks what the encoding does not follow. */
  | { kind: 'null' | 'true' | 'false' | 'other' | 'guess' }
  | Quantity
  | Text
  | List
  | { kind: 'record'; field(name: string): Value };

export type Kind = Shape['kind'];

/** What an expression may come to. At most one `when` holds; where none does, it is unknown. */
export type Value = readonly { when: Formula; shape: Shape }[];

export function just(shape: Shape): Value {
  return [{ when: smt.TRUE, shape }];
}

export const UNKNOWN: Value = [];
export const [NULL, YES, NO, GUESS] = (['null', 'true', 'false', 'guess'] as const).map((kind) => just({ kind })) as [
  Value,
  Value,
  Value,
  Value,
];
export const ZERO: Real = smt.real(0);

export function once<Result>(make: () => Result): () => Result {
  let made: Result | undefined;
  return (): Result => {
    made ??= make();
    return made;
  };
}

export function isQuantity(shape: Shape): shape is Quantity {
  return 'term' in shape;
}

export function number(term: Real): Value {
  return just({ kind: 'number', term });
}

export function text(literal: string): Value {
  const characters = once(() => smt.str.literal(literal));
  return just({ kind: 'string', length: smt.real([...literal].length), characters, isEmpty: literal === '' });
}

/** `digits` is a plain decimal, perhaps with an exponent. */
export function decimal(digits: string, times = 1): Real {
  const [mantissa = '', exponent = '0'] = digits.split(/e/i);
  const [whole = '', part = ''] = mantissa.split('.');
  const [top, shift] = [BigInt(whole + part) * BigInt(times), BigInt(exponent) - BigInt(part.length)];
  return shift < 0n ? smt.real(top, 10n ** -shift) : smt.real(top * 10n ** shift);
}

export function floorOf(term: Real): Real {
  return smt.toReal(smt.floor(term));
}

export function isWhole(term: Real): Formula {
  return smt.eq(term, floorOf(term));
}

export function is(value: Value, ...kinds: Kind[]): Formula {
  return smt.or(...value.filter(({ shape }) => kinds.includes(shape.kind)).map(({ when }) => when));
}

export function isKnown(value: Value): Formula {
  return smt.or(...value.map(({ when }) => when));
}

export function only(condition: Formula, value: Value): Value {
  return value
    .map(({ when, shape }) => ({ when: smt.and(condition, when), shape }))
    .filter(({ when }) => when !== smt.FALSE);
}

function blend(condition: Formula, first: Shape, second: Shape): Shape {
  if (isQuantity(first) && isQuantity(second)) return { ...first, term: smt.ite(condition, first.term, second.term) };
  if (first.kind !== 'string' || second.kind !== 'string') return first;
  const characters = once(() => smt.ite(condition, first.characters(), second.characters()));
  return { kind: 'string', length: smt.ite(condition, first.length, second.length), characters };
}

/** Joins values that exclude one another. Keeping one case of each kind keeps formulas linear in size. */
export function union(...values: Value[]): Value {
  const cases = new Map<Kind | Shape, Value[number]>();
  for (const { when, shape } of values.flat()) {
    const key = shape.kind === 'list' || shape.kind === 'record' ? shape : shape.kind;
    const known = cases.get(key);
    cases.set(
      key,
      known ? { when: smt.or(known.when, when), shape: blend(when, shape, known.shape) } : { when, shape },
    );
  }
  return [...cases.values()];
}

export function choose(condition: Formula, whenTrue: Value, whenFalse: Value): Value {
  return union(only(condition, whenTrue), only(smt.not(condition), whenFalse));
}

export function truth(holds: Formula): Value {
  return choose(holds, YES, NO);
}

export function each(value: Value, apply: (shape: Shape) => Value): Value {
  return union(...value.map(({ when, shape }) => only(when, apply(shape))));
}

export function eachPair(left: Value, right: Value, apply: (left: Shape, right: Shape) => Value): Value {
  return each(left, (first) => each(right, (second) => apply(first, second)));
}

export function negation(value: Value): Value {
  return union(only(is(value, 'true'), NO), only(is(value, 'false'), YES), only(is(value, 'guess'), GUESS));
}

/** Kleene's `or`. */
export function anyOf(...values: Value[]): Value {
  const holds = smt.or(...values.map((value) => is(value, 'true')));
  return union(
    only(holds, YES),
    only(smt.and(...values.map((value) => is(value, 'false'))), NO),
    only(smt.and(smt.not(holds), smt.or(...values.map((value) => is(value, 'guess')))), GUESS),
  );
}

export function allOf(...values: Value[]): Value {
  return negation(anyOf(...values.map(negation)));
}
