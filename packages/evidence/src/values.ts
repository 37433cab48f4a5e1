// Its own entry point, free of zod, because the recorder loads it into every test worker.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A value that JSON cannot hold. Readers treat a tag they do not know as an unknown value. */
export type Tagged =
  | { $isl: 'redacted' }
  | { $isl: 'bigint' | 'decimal' | 'number' | 'date' | 'opaque'; value: string }
  | { $isl: 'set'; value: Json[] }
  | { $isl: 'map' | 'object'; value: [Json, Json][] };

export const TRACE_VERSION = 1;
export const REDACTED_TEXT = '[REDACTED]';
export const MAX_VALUE_DEPTH = 100;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTagged(value: unknown): value is Tagged {
  return isJsonObject(value) && value.$isl !== undefined;
}

/** Takes a deep snapshot of any JavaScript value as JSON with tags. Never throws. */
export function encodeValue(value: unknown): Json {
  return encode(value, []);
}

function opaque(what: string): Json {
  return { $isl: 'opaque', value: what };
}

function encode(value: unknown, ancestors: object[]): Json {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return value;
    case 'number':
      return encodeNumber(value);
    case 'bigint':
      return { $isl: 'bigint', value: value.toString() };
    case 'undefined':
      return null;
    case 'object':
      return value === null ? null : encodeGuarded(value, ancestors);
    default:
      return opaque(`a ${typeof value}`);
  }
}

function encodeNumber(value: number): Json {
  if (!Number.isFinite(value)) return { $isl: 'number', value: String(value) };
  // Untagged, an integer this large would be read as possibly rounded.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return { $isl: 'number', value: BigInt(value).toString() };
  return value === 0 ? 0 : value;
}

function encodeGuarded(value: object, ancestors: object[]): Json {
  if (ancestors.includes(value)) return opaque('a circular reference');
  if (ancestors.length >= MAX_VALUE_DEPTH) return opaque(`nested deeper than ${MAX_VALUE_DEPTH} levels`);
  ancestors.push(value);
  try {
    return encodeObject(value, (child: unknown): Json => encode(child, ancestors));
  } catch {
    return opaque('a value that threw when read');
  } finally {
    ancestors.pop();
  }
}

function encodeObject(value: object, encodeChild: (child: unknown) => Json): Json {
  if (Array.isArray(value)) return Array.from(value, encodeChild);
  if (ArrayBuffer.isView(value))
    return Symbol.iterator in value ? Array.from(value as Uint8Array, encodeChild) : opaque('a DataView');
  // `instanceof` fails across Jest's realms.
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  switch (kind) {
    case 'Date':
      return Number.isNaN((value as Date).getTime())
        ? opaque('an invalid Date')
        : { $isl: 'date', value: (value as Date).toISOString() };
    case 'Set':
      return { $isl: 'set', value: Array.from(value as Set<unknown>, encodeChild) };
    case 'Map':
      return {
        $isl: 'map',
        value: Array.from(value as Map<unknown, unknown>, (entry: unknown[]): Json => entry.map(encodeChild)),
      };
    case 'Decimal':
      return { $isl: 'decimal', value: String(value) };
    case 'String':
    case 'Number':
    case 'Boolean':
      return encodeChild(value.valueOf());
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
  // Models and ids keep their data behind toJSON. On a plain object it would only hide fields.
  if (!isPlain && 'toJSON' in value && typeof value.toJSON === 'function') return encodeChild(value.toJSON());
  if (kind !== 'Object' && kind !== 'Error' && kind !== 'Module') return opaque(`a ${kind}`);
  const entries = Object.entries(value).filter(([, child]: [string, unknown]): boolean => child !== undefined);
  if (!isPlain && entries.length === 0) return opaque('an instance with no public fields');
  const fields = entries.map(([key, child]: [string, unknown]): [string, Json] => [key, encodeChild(child)]);
  return Object.hasOwn(value, '$isl') ? { $isl: 'object', value: fields } : Object.fromEntries(fields);
}
