import type { Data, Type } from '../ir/types.js';

/** A value as JSON, with nothing lost. Text is written in ASCII with `\u` escapes, so lone surrogates survive. */
export type Wire =
  | boolean
  | string
  | null
  | Wire[]
  /** Decimal, or hexadecimal after `0x`. Either may have a minus sign. */
  | { int: string }
  /** The 16 hexadecimal digits of the double, sign bit first. */
  | { float: string }
  | { undefined: true }
  /** `name` is that of the record's type, and only goes to the driver. */
  | { record: [string, Wire][]; name?: string }
  | { tuple: Wire[] };

function unwrapped(type: Type | undefined): Type | undefined {
  return type?.kind === 'optional' ? type.inner : type;
}

/** The type tells a tuple from a record, and names the record. */
export function toWire(value: Data, declared?: Type): Wire {
  if (value === undefined) return { undefined: true };
  if (typeof value === 'bigint') return { int: value < 0n ? `-0x${(-value).toString(16)}` : `0x${value.toString(16)}` };
  if (typeof value === 'number') {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleBE(value);
    return { float: bytes.toString('hex') };
  }
  if (value === null || typeof value !== 'object') return value;
  const type = unwrapped(declared);
  if (!(value instanceof Map))
    return (value as Data[]).map((item) => toWire(item, type?.kind === 'array' ? type.element : undefined));
  const record = type?.kind === 'record' ? type : undefined;
  const part = (name: string): Wire => toWire(value.get(name), record?.fields.get(name));
  if (record?.isTuple && !record.name) return { tuple: [...record.fields.keys()].map(part) };
  return { record: [...value.keys()].map((name) => [name, part(name)]), name: record?.name };
}

/** With a record type, it keeps the declared fields only, and one that is missing is `undefined`. */
export function fromWire(wire: Wire, declared?: Type): Data {
  if (wire === null || typeof wire !== 'object') return wire;
  const type = unwrapped(declared);
  if (Array.isArray(wire) && type?.kind !== 'record')
    return wire.map((item) => fromWire(item, type?.kind === 'array' ? type.element : undefined));
  if ('undefined' in wire) return undefined;
  if ('int' in wire) return wire.int.startsWith('-') ? -BigInt(wire.int.slice(1)) : BigInt(wire.int);
  if ('float' in wire) return Buffer.from(wire.float, 'hex').readDoubleBE();
  const parts = new Map(
    'record' in wire ? wire.record : ('tuple' in wire ? wire.tuple : wire).map((item, at) => [`${at}`, item]),
  );
  const fields = type?.kind === 'record' ? type.fields : undefined;
  return new Map(
    [...(fields ?? parts).keys()].map((name) => {
      const part = parts.get(name);
      return [name, part === undefined ? undefined : fromWire(part, fields?.get(name))];
    }),
  );
}

/** JSON in ASCII, which every driver reads alike whatever its locale. */
export function asciiJson(value: unknown, replacer?: (key: string, part: unknown) => unknown): string {
  return JSON.stringify(value, replacer).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
