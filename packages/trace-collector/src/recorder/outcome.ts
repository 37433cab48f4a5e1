import { encodeValue, type Json, type JsonObject } from '@isl-lang/evidence/internal/values';
import type { Subject } from './options.js';
import type { Settled } from './shared.js';
import { isThenable } from './thenables.js';

export type Outcome = { result: Json } | { error: JsonObject };

type Fields = Record<string, unknown>;
const NOT_DETAILS = new Set(['code', 'message', 'stack', '$isl']);

function isCode(value: unknown): value is string | number {
  return typeof value === 'string' || Number.isFinite(value);
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function describeError(error: unknown): JsonObject {
  if (isCode(error)) return { code: error };
  const fields = fieldsOf(error);
  const { code, name, message } = fields;
  const details = Object.keys(fields).filter((key) => !NOT_DETAILS.has(key) && fields[key] !== undefined);
  return {
    code: [code, name].find(isCode) ?? 'Error',
    ...(typeof message === 'string' && { message }),
    ...Object.fromEntries(details.map((key) => [key, encodeValue(fields[key])])),
  };
}

/** In `{ ok: false, error: 'LOCKED', retryAfter: 30 }` the details stand beside the code. */
function describeFailedResult(returned: unknown): JsonObject | undefined {
  const { ok, success } = fieldsOf(returned);
  if (ok !== false && success !== false) return undefined;
  const { ok: _ok, success: _success, error = fieldsOf(returned).error, ...beside } = fieldsOf(returned);
  if (typeof error === 'object' && error !== null) return describeError(error);
  return describeError({ ...beside, code: [beside.code, error].find(isCode) });
}

/** Reads the answer of an `error` function. */
function describeAnswer(answer: unknown, details: () => JsonObject | undefined): JsonObject | undefined {
  if (answer === undefined || answer === null || answer === false) return undefined;
  if (isCode(answer)) return { ...details(), code: answer };
  if (typeof answer !== 'object' || isThenable(answer)) throw new TypeError('not an error code');
  return describeError(answer);
}

function thrownError({ error: classify }: Subject['options'], thrown: unknown): JsonObject {
  const own = typeof thrown === 'string' ? { code: thrown, message: thrown } : describeError(thrown);
  try {
    return (typeof classify === 'function' && describeAnswer(classify(thrown, 'thrown'), () => own)) || own;
  } catch {
    // A function written for returned values; the call failed all the same.
    return own;
  }
}

function returnedError({ error: classify }: Subject['options'], returned: unknown): JsonObject | undefined {
  if (classify === undefined) return undefined;
  if (classify === 'result') return describeFailedResult(returned);
  return describeAnswer(classify(returned, 'returned'), () => describeFailedResult(returned));
}

function snapshotResult({ result }: Subject['options'], returned: unknown): Json {
  try {
    return encodeValue(result ? result(returned) : returned);
  } catch {
    return { $isl: 'opaque', value: 'a value on which the result option of record() threw' };
  }
}

/** Undefined if there is no telling whether, or how, the call failed. */
export function snapshotOutcome(options: Subject['options'], { how, value }: Settled): Outcome | undefined {
  try {
    const error = how === 'thrown' ? thrownError(options, value) : returnedError(options, value);
    return error ? { error } : { result: snapshotResult(options, value) };
  } catch {
    return undefined;
  }
}
