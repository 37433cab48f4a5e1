import type { Json } from '@isl-lang/evidence';
import type { Model, Rational } from '../solver/types.js';
import * as smt from '../terms/index.js';
import type { Formula, Term } from '../terms/term.js';
import { type Atom, REACH, SHORT_TEXT } from './encoding/atom.js';
import { isQuantity, isWhole, type Real, type Shape } from './encoding/value.js';

const MAX_PLACES = 30;
/** The solver takes seconds to build a much longer text. */
const MAX_SPELLED = 64;
/** Within this of 1970, a year has four digits. */
const MAX_DATE_MS = 6e13;

/** For each atom, whether the encoding can tell if it is of its declared type. */
export type Validities = ReadonlyMap<Atom, Formula>;

export function termsOf(atom: Atom): Term[] {
  const terms = atom.value.flatMap(({ when, shape }) => [
    when,
    ...(isQuantity(shape) ? [shape.term] : 'length' in shape ? [shape.length] : []),
  ]);
  return atom.characters ? [...terms, atom.characters] : terms;
}

/** Numbers with so many decimal places, and times that are plainly times. */
export function isPlain({ value }: Atom, places: number): Formula {
  const hasTime =
    value.some(({ shape }) => shape.kind === 'instant') !== value.some(({ shape }) => shape.kind === 'duration');
  const conditions = value.map(({ when, shape }): Formula => {
    if (!isQuantity(shape)) return smt.TRUE;
    if (shape.kind !== 'number') return isWhole(shape.term);
    const isRound = isWhole(places === 0 ? shape.term : smt.mul(smt.real(10 ** places), shape.term));
    return smt.and(isRound, hasTime ? smt.not(when) : smt.TRUE);
  });
  return smt.and(...conditions);
}

export function isShort({ value }: Atom): Formula {
  const limitOf = (shape: Shape): Real => smt.real(shape.kind === 'list' ? REACH : SHORT_TEXT);
  return smt.and(...value.flatMap(({ shape }) => ('length' in shape ? [smt.le(shape.length, limitOf(shape))] : [])));
}

/** A text whose characters matter must be as long as they are. */
export function isSpelledOut({ value, characters }: Atom): Formula {
  const { shape } = value.find(({ shape }) => shape.kind === 'string') ?? {};
  return characters && shape?.kind === 'string'
    ? smt.and(smt.eq(shape.length, smt.toReal(smt.str.length(characters))), smt.le(shape.length, smt.real(MAX_SPELLED)))
    : smt.TRUE;
}

/** Stands for a value that is described and not given. */
function described(description: string): Json {
  return { $isl: 'opaque', value: `<${description}>` };
}

function digitsOf({ numerator, denominator }: Rational): string | undefined {
  for (let places = 0; places <= MAX_PLACES; places++) {
    const scaled = (numerator < 0n ? -numerator : numerator) * 10n ** BigInt(places);
    if (scaled % denominator !== 0n) continue;
    const digits = String(scaled / denominator).padStart(places + 1, '0');
    const point = digits.length - places;
    return `${numerator < 0n ? '-' : ''}${digits.slice(0, point)}${places > 0 ? '.' : ''}${digits.slice(point)}`;
  }
  return undefined;
}

function quantityOf(kind: Shape['kind'], term: Real, model: Model): Json {
  const value = model.get(term);
  if ('smtlib' in value) return described('an irrational number');
  const digits = digitsOf(value);
  if (digits === undefined)
    return described(`${value.numerator}/${value.denominator}${kind === 'number' ? '' : ' ms'}`);
  const near = Number(digits);
  if (kind === 'duration') return near < 0 ? described(`${digits} ms`) : `${digits}ms`;
  if (kind === 'instant') {
    const isDate = Number.isInteger(near) && Math.abs(near) < MAX_DATE_MS;
    return isDate ? { $isl: 'date', value: new Date(near).toISOString() } : described(`${digits} ms after 1970`);
  }
  const isExact = String(near) === digits && Math.abs(near) <= Number.MAX_SAFE_INTEGER;
  return isExact ? near : { $isl: 'decimal', value: digits };
}

/** The atom's value in a model, as a trace would record it. Only the fields that were read are in it. */
export function readAtom(atom: Atom, model: Model, validities: Validities): Json {
  const { shape } = atom.value.find(({ when }) => model.get(when)) ?? {};
  const read = (part: Atom): Json => readAtom(part, model, validities);
  if (!shape || shape.kind === 'null') return null;
  if (shape.kind === 'record') return Object.fromEntries([...atom.fields].map(([name, field]) => [name, read(field)]));
  if (shape.kind === 'other') return described('a value of another type');
  if (shape.kind === 'true' || shape.kind === 'false') return shape.kind === 'true';
  if (isQuantity(shape)) return quantityOf(shape.kind, shape.term, model);
  if (!('length' in shape)) return null;
  const length = Number((model.get(shape.length) as Rational).numerator);
  if (shape.kind === 'list') {
    const items = Array.from({ length: Math.min(length, REACH) }, (_, at) => atom.items[at]);
    const shown = items.map((item) => (item ? read(item) : described('any item')));
    return length > REACH ? [...shown, described(`${length - REACH} more`)] : shown;
  }
  const isValid = validities.get(atom);
  if (isValid && !model.get(isValid)) return described(`a valid ${atom.place.field?.text ?? 'text'}`);
  if (atom.characters) return model.get(atom.characters);
  return length > SHORT_TEXT ? described(`a text of ${length} characters`) : 'a'.repeat(length);
}
