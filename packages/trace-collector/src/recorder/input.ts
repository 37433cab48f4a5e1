import { encodeValue, isJsonObject, isTagged, type JsonObject } from '@isl-lang/evidence/internal/values';
import type { Subject } from './options.js';

function asRecord(value: unknown): JsonObject | undefined {
  const encoded = encodeValue(value);
  return isJsonObject(encoded) && !isTagged(encoded) ? encoded : undefined;
}

function defaultInput(args: unknown[]): JsonObject {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  if (given.length === 0) return {};
  const encoded = given.map((arg) => encodeValue(arg));
  const [first] = encoded;
  // An object that could not be read stays unknown as a whole, so that its fields do not pass for absent ones.
  const isRecord = isJsonObject(first) && (!isTagged(first) || first.$isl === 'opaque' || first.$isl === 'object');
  return encoded.length === 1 && isRecord ? first : { args: encoded };
}

/** Undefined if the `input` option threw or gave no record. */
export function snapshotInput({ input }: Subject['options'], args: unknown[]): JsonObject | undefined {
  if (input === undefined) return defaultInput(args);
  try {
    if (typeof input === 'function') return asRecord(input(...args));
    return asRecord(Object.fromEntries(input.map((name, index) => [name, args[index]])));
  } catch {
    return undefined;
  }
}
