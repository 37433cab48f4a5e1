import type { Field } from '@isl-lang/isl-parser';
import { isOptional } from '@isl-lang/isl-parser/internal';
import { decode, decoderFor, ownField } from '../values/decode.js';
import { Dictionary, failure, isRecord, kindOf, missing, type Raw, Unknown, type Value } from '../values/value.js';

export type FieldReader = (owner: Value) => Value;

/** The field as recorded: nothing if it is absent, and an unknown if the owner cannot have fields. */
export function rawReader(name: string, where: string = name): (owner: Value) => Raw {
  // Recorded objects inherit only from Object.prototype, so most names need no check that they are own.
  const isInherited = name in Object.prototype;
  return (owner: Value): Raw => {
    if (isRecord(owner)) return isInherited ? ownField(owner, name) : owner[name];
    if (owner instanceof Unknown) return owner;
    if (owner instanceof Dictionary) {
      const entry = owner.entries.find(([key]) => key === name);
      return entry ? entry[1] : owner.entries.map(([key]) => decode(key)).find((key) => key instanceof Unknown);
    }
    const advice =
      owner === null
        ? "guard the clause with 'exists' or '!= null', or use '?.'"
        : 'correct the clause, or record the value as its declared type';
    return failure(`${where} reads a field of ${kindOf(owner)}`, advice);
  };
}

/** An absent field is null if it is declared optional, else unknown. */
export function fieldReader(name: string, field: Field | undefined, where: string, fallback?: Value): FieldReader {
  const read = rawReader(name, where);
  const decodeField = decoderFor(field?.type);
  const notRecorded = missing(`${where} was not recorded`, `record '${name}', or declare it optional with '?'`);
  const absent = fallback !== undefined ? fallback : field && isOptional(field.type) ? null : notRecorded;
  return (owner: Value): Value => {
    const raw = read(owner);
    return raw === undefined ? absent : decodeField(raw);
  };
}
