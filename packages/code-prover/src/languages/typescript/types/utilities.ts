import { optional, type RecordType, type Scalar, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { arrayOf, innerOf, NEVER, spell, typeOfScalar } from './shapes.js';
import { literalsOf, membersOf, omittedFrom, recordOf, unionOf } from './unions.js';

function literals(type: Type): readonly Scalar[] {
  const values = literalsOf(type);
  if (values) return values;
  const suggestion = 'use a union of literals as the keys, or an array of records';
  throw new Unsupported(`an object whose keys may be any ${spell(type)}`, undefined, suggestion);
}

function plainRecord(type: Type): RecordType {
  if (type.kind === 'record' && !type.variants && !type.isTuple) return type;
  throw new Unsupported(`a mapped type of ${spell(type)}`);
}

function mapFields(type: Type, change: (field: Type) => Type): Type {
  const members = membersOf(plainRecord(type));
  return recordOf(members.map(([name, field]) => [name, field instanceof Unsupported ? field : change(field)]));
}

function picking(isKept: boolean): (type: Type, keys: Type) => Type {
  return (type, keys) =>
    recordOf(membersOf(plainRecord(type)).filter(([name]) => literals(keys).includes(name) === isKept));
}

function extracting(isKept: boolean): (type: Type, others: Type) => Type {
  return (type, others) => {
    const kept = literals(type).filter((value) => literals(others).includes(value) === isKept);
    return unionOf(kept.map(typeOfScalar));
  };
}

/** The types of the fields that have a `?`. `Required` leaves the `undefined` of any other. */
const optionalFields = new WeakSet<Type>();

export function mayBeLeftOut(field: Type): Type {
  const type = optional(field, 'undefined');
  optionalFields.add(type);
  return type;
}

function required(field: Type): Type {
  if (!optionalFields.has(field)) return field;
  return field.kind === 'optional' && field.absences.includes('null') ? optional(field.inner, 'null') : innerOf(field);
}

/** TypeScript's own generic types. */
export const UTILITY_TYPES = new Map<string, (first: Type, second: Type) => Type>([
  ['Array', arrayOf],
  ['ReadonlyArray', arrayOf],
  ['Readonly', (type) => type],
  ['NonNullable', innerOf],
  ['Partial', (type) => mapFields(type, mayBeLeftOut)],
  ['Required', (type) => mapFields(type, required)],
  ['Pick', picking(true)],
  ['Omit', picking(false)],
  ['Extract', extracting(true)],
  ['Exclude', extracting(false)],
  ['Record', (keys, value) => recordOf(literals(keys).map((key) => [String(key), value]))],
]);

/** Stands for the fields whose names are not known. */
export const COMPUTED_KEY = '[…]';

export function keysOf(type: Type): Type {
  const names = membersOf(plainRecord(type)).map(([name]) => name);
  if (names.includes(COMPUTED_KEY))
    throw new Unsupported('keyof an object with a computed key', undefined, 'write the keys out');
  // The key `1` has the type of a number and the key `'1'` that of a string, and the two are not kept apart.
  if (names.some((name) => /^\d/.test(name))) throw new Unsupported('keyof an object with numeric keys');
  return unionOf(names.map(typeOfScalar));
}

/** `Owner[Key]`. */
export function indexed(owner: Type, key: Type): Type {
  if (owner.kind === 'array' && key.kind === 'float') return owner.element;
  if (owner.kind !== 'record' || owner === NEVER) throw new Unsupported(`an index into the type ${spell(owner)}`);
  const names = literalsOf(key)?.map(String) ?? [...owner.fields.keys()];
  return unionOf(
    names.map((name) => {
      const field = owner.fields.get(name);
      if (!field) throw omittedFrom(owner).get(name) ?? new Unsupported(`the member '${name}' of ${spell(owner)}`);
      return field;
    }),
  );
}
