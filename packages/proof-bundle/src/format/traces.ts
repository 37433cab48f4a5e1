import { randomUUID } from 'node:crypto';
import { type Call, type CallOrigin, callSchema, type VerificationResult } from '@isl-lang/evidence';
import * as z from 'zod';
import { decode, jsonBytes } from './bytes.js';
import { TRACE_INDEX } from './layout.js';

export type OnCall = (call: Call, origin: CallOrigin) => void;

const indexSchema = z.object({
  full: z.boolean(),
  cited: z.array(z.string()),
  /** Each holds `calls` calls of the origin `file`, at positions from `first` to `last`. */
  traces: z.array(
    z.object({ path: z.string(), file: z.string(), first: z.number(), last: z.number(), calls: z.number() }),
  ),
});
type TraceIndex = z.infer<typeof indexSchema>;
export type StoredTraces = Omit<TraceIndex, 'cited'>;
export type TraceEntry = TraceIndex['traces'][number];

const traceSchema = z.object({
  file: z.string(),
  calls: z.array(z.object({ position: z.number(), call: callSchema })),
});

export function encodeTraceIndex({ clauseResults }: VerificationResult, { full, traces }: StoredTraces): Buffer {
  const cited = [...new Set(clauseResults.flatMap(({ traceId }) => traceId ?? []))];
  return jsonBytes({ full, cited, traces });
}

export function encodeCall(call: Call, position: number): string {
  const line = JSON.stringify({ position, call });
  if (!line.includes('null')) return line;
  // A number beyond the doubles is read as Infinity, which stringify turns into null: another value to a re-check.
  const mark = randomUUID();
  return JSON.stringify({ position, call }, (_: string, value: unknown): unknown =>
    value === Infinity ? mark : value === -Infinity ? `-${mark}` : value,
  )
    .replaceAll(`"${mark}"`, '1e999')
    .replaceAll(`"-${mark}"`, '-1e999');
}

/** One call to a line, for grep. */
export function encodeTrace(file: string, encodedCalls: readonly string[]): Buffer {
  return Buffer.from(`{"file":${JSON.stringify(file)},"calls":[\n${encodedCalls.join(',\n')}\n]}\n`);
}

export async function readTraceIndex(read: (file: string) => Promise<Buffer>): Promise<StoredTraces> {
  return decode(indexSchema, TRACE_INDEX, await read(TRACE_INDEX));
}

export async function readCalls(
  read: (file: string) => Promise<Buffer>,
  { traces }: StoredTraces,
  onCall: OnCall,
): Promise<void> {
  for (const { path } of traces) {
    const { file, calls } = decode(traceSchema, path, await read(path));
    for (const { position, call } of calls) onCall(call, { file, position });
  }
}
