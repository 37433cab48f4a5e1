import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import type { ReportEvent } from '../protocol.js';

export interface Report {
  events: ReportEvent[];
  /** The framework got to the end, and every line could be read. */
  complete: boolean;
  malformed: boolean;
}

const text = z.string().optional();
const eventSchema: z.ZodType<ReportEvent> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('test'),
    status: z.enum(['passed', 'failed', 'skipped']),
    name: text,
    file: text,
    message: text,
  }),
  z.object({ type: z.literal('file'), file: z.string(), hollow: z.boolean().optional() }),
  z.object({ type: z.literal('end') }),
]);

export function readReport(file: string): Report {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const events = lines.flatMap((line) => parseEvent(line) ?? []);
  const malformed = events.length < lines.length;
  return { events, malformed, complete: !malformed && events.some(({ type }) => type === 'end') };
}

function parseEvent(line: string): ReportEvent | undefined {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
