import { openSync, readFileSync, writeSync } from 'node:fs';
import { inspect } from 'node:util';
import { BRIEFING_VARIABLE, type Briefing, type ReportEvent } from '../protocol.js';

export const CURRENT_TEST = Symbol.for('isl.currentTest');

export interface Channel extends Briefing {
  send(event: ReportEvent): void;
}

/** Connects a helper to `runTests`. Writes are synchronous appends, which survive any way a process ends. */
export function openChannel(): Channel {
  const briefing: Briefing = JSON.parse(readFileSync(process.env[BRIEFING_VARIABLE] ?? '', 'utf8'));
  // Taken now, since tests may mock the file system later.
  const descriptor = openSync(briefing.reportFile, 'a');
  const write = writeSync;
  return { ...briefing, send: (event) => void write(descriptor, `${JSON.stringify(event)}\n`) };
}

/** Tests can throw anything, also errors from another realm. */
export function describeThrown(thrown: unknown): string {
  if (typeof thrown === 'string') return thrown;
  const message = typeof thrown === 'object' && thrown !== null && 'message' in thrown && thrown.message;
  return typeof message === 'string' && message !== '' ? message : inspect(thrown);
}
