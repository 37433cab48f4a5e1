import { type Formula, type Model, smt, type Term } from '@isl-lang/smt-bridge';
import type { Data } from '../ir/types.js';
import { GaveUp } from './context.js';
import { nearestDouble } from './floats/doubles.js';
import { constant, knownValue, type Num } from './numbers/exact.js';
import type { Value } from './values.js';

/** What gives the unknowns their values. */
type Source = Pick<Model, 'get'>;

const NO_UNKNOWNS: Source = {
  get(): never {
    throw new TypeError('a concrete run gave an unknown');
  },
};

function partsOf(value: Value, maxItems: number): Value[] {
  if (value.kind === 'optional') return [value.inner];
  if (value.kind === 'record') return [...value.fields.values()];
  if (value.kind !== 'array') return [];
  const length = Math.min(maxItems, Number(value.length.hi ?? maxItems));
  return [value.length, ...Array.from({ length }, (_, at) => value.at(constant(BigInt(at))))];
}

/** The value and all that is inside it, with the first `maxItems` of each array. */
export function piecesOf(value: Value, maxItems: number): Value[] {
  return [value, ...partsOf(value, maxItems).flatMap((part) => piecesOf(part, maxItems))];
}

/** The terms whose values tell this piece. */
export function termsOf(piece: Value): Term[] {
  switch (piece.kind) {
    case 'bool':
      return [piece.holds];
    case 'int':
      return [piece.term];
    case 'float':
      return piece.form === 'ieee' ? [piece.term] : [piece.value.term, piece.nan];
    case 'string':
      return piece.options?.map(({ when }) => when) ?? [(piece as { term: Term }).term];
    case 'optional':
      return [piece.isPresent, piece.isUndefined];
    default:
      return [];
  }
}

function fractionIn(source: Source, value: Num): { numerator: bigint; denominator: bigint } {
  const known = knownValue(value);
  if (known !== undefined) return { numerator: known, denominator: 1n };
  const { sort } = value.term;
  const found = source.get(value.term);
  if (typeof found === 'bigint')
    return { numerator: sort.kind === 'BitVec' ? BigInt.asIntN(sort.width, found) : found, denominator: 1n };
  if (typeof found === 'object' && 'numerator' in found) return found;
  throw new GaveUp('the solver chose an irrational number');
}

/** Reads a concrete value or, with a model that has the terms of its pieces, any value. */
export function dataOf(value: Value, source: Source = NO_UNKNOWNS, maxItems = Number.POSITIVE_INFINITY): Data {
  const holds = (formula: Formula): boolean => formula === smt.TRUE || (formula !== smt.FALSE && source.get(formula));
  const read = (part: Value): Data => dataOf(part, source, maxItems);
  switch (value.kind) {
    case 'bool':
      return holds(value.holds);
    case 'int':
      return fractionIn(source, value).numerator;
    case 'float':
      if (value.form === 'ieee') return source.get(value.term);
      return value.known ?? (holds(value.nan) ? Number.NaN : nearestDouble(fractionIn(source, value.value)));
    case 'string':
      return value.options ? (value.options.find(({ when }) => holds(when))?.text ?? '') : source.get(value.term);
    case 'optional':
      return holds(value.isPresent) ? read(value.inner) : holds(value.isUndefined) ? undefined : null;
    case 'record':
      return new Map([...value.fields].map(([name, field]) => [name, read(field)]));
    case 'array': {
      const length = Number(fractionIn(source, value.length).numerator);
      if (length > maxItems) throw new GaveUp(`the input needs an array of ${length} items`);
      return value.items?.map(read) ?? Array.from({ length }, (_, at) => read(value.at(constant(BigInt(at)))));
    }
  }
}
