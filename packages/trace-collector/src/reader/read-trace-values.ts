import { createError, type PipelineError } from '@isl-lang/evidence';
import { isJsonObject, type Json, normalizeValue } from '@isl-lang/evidence/internal/values';
import { timeOf } from '../events/event.js';
import { Intake, type OnCall } from './intake.js';
import { DEFAULT_MAX_EVENTS } from './limits.js';
import { readDocument } from './read-document.js';

export interface ReadValuesOptions {
  /** The most events in one event trace. Default: 10,000. */
  maxEvents?: number;
}

/** The times of a call are plain text, unlike the dates among its values. */
function untagTimes(call: Json): void {
  if (!isJsonObject(call)) return;
  for (const field of ['startedAt', 'endedAt']) {
    const time = isJsonObject(call[field]) ? timeOf(call[field]) : undefined;
    if (time !== undefined) call[field] = time;
  }
}

/** Reads calls and event traces that are already in memory. Their origin is `traces[INDEX]`. */
export function readTraceValues(
  values: Iterable<unknown>,
  { maxEvents = DEFAULT_MAX_EVENTS }: ReadValuesOptions,
  onCall: OnCall,
): { calls: number; errors: PipelineError[] } {
  const intake = new Intake(onCall, ({ message, suggestion }, name) =>
    createError('trace_error', `${name}: ${message}`, { suggestion }),
  );
  let index = 0;
  for (const value of values) {
    const document = Array.isArray(value) ? Array.from(value, normalizeValue) : normalizeValue(value);
    for (const item of Array.isArray(document) ? document : [document]) untagTimes(item);
    readDocument(document, `traces[${index++}]`, maxEvents, intake);
  }
  return { calls: intake.calls, errors: intake.errors };
}
