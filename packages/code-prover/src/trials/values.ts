import type { Json } from '@isl-lang/evidence';
import { isJsonObject, isTagged, REDACTED_TEXT } from '@isl-lang/evidence/internal/values';
import { type Entry, isScalar, isSequence, isTable, type Shape, type Value } from '@isl-lang/input-gen/internal/values';
import { BOOL, type Data, FLOAT, haveSameShape, INT, isNumeric, optional, STRING, type Type } from '../ir/types.js';
import type { Dialect } from '../language.js';
import { jsonOf } from '../verify/wording.js';

/** Thrown for a value that the intermediate language cannot hold. */
export class NoModel extends Error {}

function noModel(): never {
  throw new NoModel();
}

export function orNoModel<Result>(make: () => Result): Result | undefined {
  try {
    return make();
  } catch (thrown) {
    if (thrown instanceof NoModel) return undefined;
    throw thrown;
  }
}

/** For the languages that have no other containers than the model's. */
export function plainValueOf(data: Data, declared: Type): Value {
  const type = declared.kind === 'optional' ? declared.inner : declared;
  if (type.kind === 'array' && Array.isArray(data))
    return { kind: 'list', items: data.map((item) => plainValueOf(item, type.element)) };
  if (type.kind !== 'record' || !(data instanceof Map)) return data as Value;
  const entries = [...type.fields].map(([name, field]): Entry => [name, plainValueOf(data.get(name), field)]);
  return type.isTuple
    ? { kind: 'list', items: entries.map(([, value]) => value) }
    : { kind: 'object', entries: entries.filter(([, value]) => value !== undefined) };
}

export function shapeOfType(type: Type): Shape {
  const constants = (values: readonly Value[]): Shape[] => values.map((value) => ({ kind: 'constant', value }));
  if ('oneOf' in type && type.oneOf?.length) return { kind: 'union', options: constants(type.oneOf) };
  switch (type.kind) {
    case 'optional': {
      const absences = constants(type.absences.map((absence) => (absence === 'null' ? null : undefined)));
      return { kind: 'union', options: [...(type.isAlwaysAbsent ? [] : [shapeOfType(type.inner)]), ...absences] };
    }
    case 'array': {
      const item = shapeOfType(type.element);
      return type.length === undefined
        ? { kind: 'many', container: 'list', item }
        : { kind: 'row', container: 'list', items: Array(Number(type.length)).fill(item) };
    }
    case 'record': {
      if (type.variants) return { kind: 'union', options: type.variants.map(shapeOfType) };
      const fields = [...type.fields].map(([name, field]) => ({
        ...{ name, shape: shapeOfType(field) },
        isOptional: field.kind === 'optional' && field.absences.includes('undefined'),
      }));
      return type.isTuple
        ? { kind: 'row', container: 'list', items: fields.map(({ shape }) => shape) }
        : { kind: 'record', container: 'object', fields };
    }
    case 'int':
      return { kind: 'integer', min: type.min, max: type.max };
    default:
      return { kind: ({ bool: 'boolean', float: 'number', string: 'text' } as const)[type.kind] } as Shape;
  }
}

function fieldsIn(value: Value): Map<string, Value> {
  if (isSequence(value) && value.kind !== 'set')
    return new Map(value.items.map((item, at) => [value.names?.[at] ?? `${at}`, item]));
  return isTable(value)
    ? new Map(value.entries.map(([key, field]) => [typeof key === 'string' ? key : noModel(), field]))
    : noModel();
}

const memberOrSelf = (value: Value): Value =>
  !isScalar(value) && value.kind === 'atom' ? (value.member ?? noModel()) : value;

/** Throws `NoModel` if the value is not of the type. */
export function dataAs(given: Value, type: Type): Data {
  const value = memberOrSelf(given);
  if (type.kind === 'optional') return value === null || value === undefined ? value : dataAs(value, type.inner);
  if (type.kind === 'array')
    return isSequence(value) && value.kind !== 'set'
      ? value.items.map((item) => dataAs(item, type.element))
      : noModel();
  if (type.kind === 'record') {
    const fields = fieldsIn(value);
    return new Map([...type.fields].map(([name, field]) => [name, dataAs(fields.get(name), field)]));
  }
  if (type.kind === 'float' && typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  return typeof value === { bool: 'boolean', int: 'bigint', float: 'number', string: 'string' }[type.kind]
    ? (value as Data)
    : noModel();
}

/** One type for all the values. `blank` stands where none of them shows what it is, as inside an empty list. */
export function typeOfAll(given: readonly Value[], blank: Type): Type {
  const values = given.map(memberOrSelf);
  const present = values.filter((value) => value !== null && value !== undefined);
  if (present.length < values.length) return optional(typeOfAll(present, blank), 'null', 'undefined');
  if (present.length === 0) return blank;
  if (present.every(isScalar)) {
    const types = present.map(
      (value) => ({ boolean: BOOL, bigint: INT, number: FLOAT, string: STRING })[typeof value as 'string'],
    );
    const [first = blank] = types;
    return types.every((type) => haveSameShape(type, first)) ? first : types.every(isNumeric) ? FLOAT : noModel();
  }
  try {
    if (present.every((value) => isSequence(value) && value.kind !== 'set' && !value.names))
      return {
        kind: 'array',
        element: typeOfAll(
          present.filter(isSequence).flatMap(({ items }) => items),
          blank,
        ),
      };
  } catch (thrown) {
    if (!(thrown instanceof NoModel)) throw thrown;
  }
  const rows = present.map(fieldsIn);
  const fields = [...new Set(rows.flatMap((row) => [...row.keys()]))].map((name): [string, Type] => [
    name,
    typeOfAll(
      rows.map((row) => row.get(name)),
      blank,
    ),
  ]);
  return {
    kind: 'record',
    fields: new Map(fields),
    isTuple: present.every((value) => isSequence(value) && !value.names),
  };
}

/** As a trace would hold it. */
export function jsonOfValue(value: Value, dialect: Dialect): Json {
  const inner = (part: Value): Json => jsonOfValue(part, dialect);
  if (value === undefined) return { $isl: 'opaque', value: 'undefined' };
  if (isScalar(value)) return jsonOf(value, BOOL, dialect);
  if (value.kind === 'atom') {
    const tag = ({ Date: 'date', Decimal: 'decimal' } as Record<string, string>)[value.type];
    if (tag && value.text) return { $isl: tag, value: value.text };
    return value.member === undefined
      ? { $isl: 'opaque', value: `${value.type}${value.text ? `(${value.text})` : ''}` }
      : inner(value.member);
  }
  if (isSequence(value))
    return value.kind === 'set' ? { $isl: 'set', value: value.items.map(inner) } : value.items.map(inner);
  const isPlain = value.entries.every(([key]) => typeof key === 'string' && key !== '$isl');
  return isPlain && (value.kind !== 'map' || !dialect.numbersAreFloats)
    ? Object.fromEntries(value.entries.map(([key, field]) => [key, inner(field)]))
    : { $isl: 'map', value: value.entries.map((entry) => entry.map(inner)) };
}

/** Throws `NoModel` for a value that the trace does not hold whole. */
export function valueOfJson(json: Json, dialect: Dialect): Value {
  const inner = (part: Json): Value => valueOfJson(part, dialect);
  const kind = dialect.numbersAreFloats ? 'object' : 'map';
  if (typeof json === 'number') return !dialect.numbersAreFloats && Number.isSafeInteger(json) ? BigInt(json) : json;
  if (Array.isArray(json)) return { kind: 'list', items: json.map(inner) };
  if (!isJsonObject(json)) return json === REDACTED_TEXT ? noModel() : json;
  if (!isTagged(json)) return { kind, entries: Object.entries(json).map(([key, field]) => [key, inner(field)]) };
  const { $isl: tag, value } = json as { $isl: string; value?: Json };
  if (typeof value === 'string') {
    if (tag === 'number') return Number(value);
    if (tag === 'bigint' && /^-?\d+$/.test(value)) return BigInt(value);
    if (tag === 'date') return { kind: 'atom', type: dialect.numbersAreFloats ? 'Date' : 'datetime', text: value };
    if (tag === 'decimal' && !dialect.numbersAreFloats) return { kind: 'atom', type: 'Decimal', text: value };
  }
  if (!Array.isArray(value)) return noModel();
  if (tag === 'set') return { kind: 'set', items: value.map(inner) };
  const entries = value.map(
    (entry): Entry => (Array.isArray(entry) ? [inner(entry[0] ?? null), inner(entry[1] ?? null)] : noModel()),
  );
  return { kind: tag === 'map' ? 'map' : kind, entries };
}
