// The fields of one event, in the flat format or the nested one.
import type { Call } from '@isl-lang/evidence';
import { isJsonObject, isTagged, type Json, type JsonObject } from '@isl-lang/evidence/internal/values';

export interface StateChange {
  entity: string;
  /** The steps from the entity's rows to the changed value. */
  path: string[];
  oldValue: Json | undefined;
  newValue: Json | undefined;
}

const NESTED_OUTPUTS = new Set(['result', 'error', 'duration']);

function fieldsOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

function isCode(value: Json | undefined): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Reads text, a tagged date, or milliseconds since 1970. */
export function timeOf(value: Json | undefined): string | undefined {
  if (typeof value === 'number') return new Date(value).toJSON() ?? undefined;
  return textOf(isTagged(value) && value.$isl === 'date' ? value.value : value);
}

function failureOf(error: Json | undefined): Call['error'] {
  if (isCode(error)) return { code: error };
  const { code, message, stack: _stack, ...details } = fieldsOf(error);
  const found = isCode(code) ? code : details.name;
  return isCode(found) ? { ...details, code: found, ...(typeof message === 'string' && { message }) } : undefined;
}

function nestedResultOf(outputs: JsonObject): Json {
  if (outputs.result !== undefined) return outputs.result;
  const isVoid = Object.keys(outputs).every((key) => NESTED_OUTPUTS.has(key));
  return isVoid ? null : { $isl: 'opaque', value: 'missing from outputs.result of a nested event' };
}

/** How a `handler_return` or a `handler_error` ended its call; undefined for a failure that has no code. */
export function outcomeOf(event: JsonObject): Pick<Call, 'result' | 'error'> | undefined {
  // Only the nested format gives each event a list of events.
  const isNested = Array.isArray(event.events);
  const failed = event.kind === 'handler_error';
  const outputs = fieldsOf(event.outputs);
  const reported = event.error ?? (isNested || failed ? outputs.error : undefined);
  if (failed || reported != null) {
    const error = failureOf(reported);
    return error ? { error } : undefined;
  }
  return { result: isNested && isJsonObject(event.outputs) ? nestedResultOf(outputs) : (event.outputs ?? null) };
}

function stepsOf(path: Json | undefined): string[] {
  if (typeof path === 'string') return path.replace(/\[(\d+)\]/g, '.$1').split('.');
  return Array.isArray(path) && path.every(isCode) ? path.map(String) : [];
}

/** Undefined if the event has no usable path. */
export function stateChangeOf(event: JsonObject): StateChange | undefined {
  const flat = isJsonObject(event.stateChange) ? event.stateChange : undefined;
  const { path, oldValue } = flat ?? fieldsOf(event.inputs);
  const [entity, ...steps] = stepsOf(path);
  return entity ? { entity, path: steps, oldValue, newValue: (flat ?? fieldsOf(event.outputs)).newValue } : undefined;
}
