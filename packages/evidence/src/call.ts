import * as z from 'zod';
import { type Json, type JsonObject, TRACE_VERSION } from './values.js';

/** Rows by entity name. */
export type State = JsonObject;

/** One recorded call: one line of a `.jsonl` trace. A null in an optional field other than `result` means absent. */
export interface Call {
  v: typeof TRACE_VERSION;
  behavior: string;
  domain?: string | null;
  input: JsonObject;
  result?: Json;
  error?: { code: string | number; message?: string | null } | null;
  before?: State | null;
  after?: State | null;
  logs?: string[] | null;
  logSink?: boolean | null;
  overlapped?: boolean | null;
  stateError?: string | null;
  startedAt?: string | null;
  endedAt?: string | null;
  test?: string | null;
}

/** Where a call was read: a file under the trace folder, and its line or its place among the file's calls. */
export interface CallOrigin {
  file: string;
  position: number;
}

const fields = z.record(z.string(), z.unknown());

export const callSchema: z.ZodType<Call> = z
  .looseObject({
    v: z.literal(TRACE_VERSION).describe('The version of the trace format.'),
    behavior: z.string().min(1).describe('The name of the behavior in the spec.'),
    domain: z.string().nullish().describe('Tells same-named behaviors of two specs apart.'),
    input: fields.describe('The inputs by name.'),
    result: z.unknown().optional().describe('What a successful call returned.'),
    error: z
      .looseObject({ code: z.union([z.string(), z.number()]), message: z.string().nullish() })
      .nullish()
      .describe('How a failed call ended, in place of result.'),
    before: fields.nullish().describe('Rows by entity name, before the call.'),
    after: fields.nullish().describe('Rows by entity name, after the call.'),
    logs: z.array(z.string()).nullish().describe('The lines logged during the call.'),
    logSink: z.boolean().nullish().describe('True if logs is known to hold every line, even when it is empty.'),
    overlapped: z.boolean().nullish().describe('True if another call may have changed the state meanwhile.'),
    stateError: z.string().nullish().describe('Why the state could not be recorded.'),
    startedAt: z.string().nullish().describe('When the call began, in ISO 8601 with a time zone.'),
    endedAt: z.string().nullish().describe('When the call ended, in ISO 8601 with a time zone.'),
    test: z.string().nullish().describe('The name of the test that made the call.'),
  })
  .refine((call: { result?: unknown; error?: unknown }): boolean => call.error == null || call.result == null, {
    message: 'a call has a result or an error, not both',
  }) as z.ZodType<Call>;
