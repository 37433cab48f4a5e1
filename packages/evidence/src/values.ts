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
/** A graph of objects that all refer to each other unfolds into a tree of factorial size. */
const MAX_SNAPSHOT_VALUES = 2_000_000;

interface Walk {
  ancestors: object[];
  valuesLeft: number;
  /** The value is already trace data, so its tags and its large integers mean what they would in a file. */
  isTraceData: boolean;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTagged(value: unknown): value is Tagged {
  return isJsonObject(value) && value.$isl !== undefined;
}

/** Takes a deep snapshot of any JavaScript value as JSON with tags. Never throws. */
export function encodeValue(value: unknown): Json {
  return encode(value, { ancestors: [], valuesLeft: MAX_SNAPSHOT_VALUES, isTraceData: false });
}

/** Like `encodeValue`, for trace data held in memory: tags stay tags, and untagged large integers stay untagged. */
export function normalizeValue(value: unknown): Json {
  return encode(value, { ancestors: [], valuesLeft: MAX_SNAPSHOT_VALUES, isTraceData: true });
}

function opaque(what: string): Json {
  return { $isl: 'opaque', value: what };
}

function encode(value: unknown, walk: Walk): Json {
  walk.valuesLeft--;
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return value;
    case 'number':
      return encodeNumber(value, walk);
    case 'bigint':
      return { $isl: 'bigint', value: value.toString() };
    case 'undefined':
      return null;
    case 'object':
      return value === null ? null : encodeGuarded(value, walk);
    default:
      return opaque(`a ${typeof value}`);
  }
}

function encodeNumber(value: number, { isTraceData }: Walk): Json {
  if (!Number.isFinite(value)) return { $isl: 'number', value: String(value) };
  // Untagged, an integer this large would be read as possibly rounded.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER && !isTraceData) {
    return { $isl: 'number', value: BigInt(value).toString() };
  }
  return value === 0 ? 0 : value;
}

function itemCount(value: object): number {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? ((value as unknown[]).length ?? 0) : 0;
}

function encodeGuarded(value: object, walk: Walk): Json {
  const { ancestors } = walk;
  if (ancestors.includes(value)) return opaque('a circular reference');
  if (ancestors.length >= MAX_VALUE_DEPTH) return opaque(`nested deeper than ${MAX_VALUE_DEPTH} levels`);
  ancestors.push(value);
  try {
    if (itemCount(value) > walk.valuesLeft) return opaque('too large to record');
    return encodeObject(value, walk);
  } catch {
    return opaque('a value that threw when read');
  } finally {
    ancestors.pop();
  }
}

/** What toJSON may leave out, and a clause must not take for null. A model's internals are not among them. */
function simpleFieldsOf(instance: object): [string, unknown][] {
  return Object.entries(instance).filter(
    ([key, child]: [string, unknown]): boolean =>
      !/^[_$]/.test(key) &&
      (['string', 'number', 'boolean', 'bigint'].includes(typeof child) ||
        Object.prototype.toString.call(child) === '[object Date]'),
  );
}

/** They are named and not called, since a getter may fill a cache or move a cursor. */
function gettersOf(instance: object): string[] {
  const names: string[] = [];
  for (
    let owner = Object.getPrototypeOf(instance);
    Object.getPrototypeOf(owner);
    owner = Object.getPrototypeOf(owner)
  ) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
      if (get && !Object.hasOwn(instance, name)) names.push(name);
  }
  return names;
}

function encodeObject(value: object, walk: Walk): Json {
  const encodeChild = (child: unknown): Json => encode(child, walk);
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
  if (!isPlain && 'toJSON' in value && typeof value.toJSON === 'function') {
    const shown = encodeChild(value.toJSON());
    if (!isJsonObject(shown) || isTagged(shown)) return shown;
    return { ...Object.fromEntries(simpleFieldsOf(value).map(([key, child]) => [key, encodeChild(child)])), ...shown };
  }
  if (kind !== 'Object' && kind !== 'Error' && kind !== 'Module') return opaque(`a ${kind}`);
  // An error's name and message are not enumerable.
  const visible =
    kind === 'Error' ? { name: (value as Error).name, message: (value as Error).message, ...value } : value;
  const entries = Object.entries(visible).filter(([, child]: [string, unknown]): boolean => child !== undefined);
  if (!isPlain && entries.length === 0) return opaque('an instance with no public fields');
  const fields = entries.map(([key, child]: [string, unknown]): [string, Json] => [key, encodeChild(child)]);
  if (!isPlain) for (const name of gettersOf(value)) fields.push([name, opaque('a getter')]);
  return Object.hasOwn(value, '$isl') && !walk.isTraceData
    ? { $isl: 'object', value: fields }
    : Object.fromEntries(fields);
}
