import { type Call, callSchema } from '@isl-lang/evidence';
import { isJsonObject, type Json, TRACE_VERSION } from '@isl-lang/evidence/internal/values';
import type { UnrecordedReason } from '../protocol.js';
import { type Problem, UNRECORDED } from './problems.js';

function isText(value: Json | undefined): boolean {
  return typeof value === 'string' || value == null;
}

function isFlag(value: Json | undefined): boolean {
  return value == null || typeof value === 'boolean';
}

function isState(value: Json | undefined): boolean {
  return value == null || isJsonObject(value);
}

function isError(value: Json): boolean {
  return (
    isJsonObject(value) && (typeof value.code === 'string' || Number.isFinite(value.code)) && isText(value.message)
  );
}

function isLines(value: Json): boolean {
  if (!Array.isArray(value)) return false;
  for (const line of value) if (typeof line !== 'string') return false;
  return true;
}

/** Accepts exactly what `callSchema` accepts, without its cost. */
export function isCall(value: unknown): value is Call {
  return (
    isJsonObject(value) &&
    value.v === TRACE_VERSION &&
    typeof value.behavior === 'string' &&
    value.behavior !== '' &&
    isJsonObject(value.input) &&
    (value.error == null || (value.result == null && isError(value.error))) &&
    isState(value.before) &&
    isState(value.after) &&
    (value.logs == null || isLines(value.logs)) &&
    isFlag(value.logSink) &&
    isFlag(value.overlapped) &&
    isText(value.domain) &&
    isText(value.stateError) &&
    isText(value.startedAt) &&
    isText(value.endedAt) &&
    isText(value.test)
  );
}

/** Words the refusal of a value that `isCall` turned down. */
export function whyNotACall(value: unknown): Problem {
  if (isJsonObject(value)) {
    const { v, unrecorded, events } = value;
    if (typeof unrecorded === 'string' && Object.hasOwn(UNRECORDED, unrecorded)) {
      return UNRECORDED[unrecorded as UnrecordedReason];
    }
    if (v === undefined && Array.isArray(events)) {
      return { message: 'this is an event trace, not a call', suggestion: 'put each event trace in a .json file' };
    }
    if (v !== undefined && v !== TRACE_VERSION) {
      return {
        message: 'this call has an unsupported trace version in "v"',
        suggestion: `write "v":${TRACE_VERSION}, as a number, or upgrade isl if a newer recorder wrote the trace`,
      };
    }
  }
  const faults = (callSchema.safeParse(value).error?.issues ?? []).slice(0, 3).map(({ path, message }) => {
    const fault = message.replace(/^Invalid input: /, '');
    return path.length > 0 ? `${path.join('.')}: ${fault}` : fault;
  });
  return {
    message: `this is not a valid call (${faults.join('; ')})`,
    suggestion: 'a call looks like {"v":1,"behavior":"Name","input":{},"result":null}, or has "error":{"code":"CODE"}',
  };
}
