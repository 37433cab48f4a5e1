import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { isCall, whyNotACall } from './call-guard.js';
import { mayHoldRoundedNumber } from './exact-numbers.js';
import { findTraceFiles } from './find-files.js';
import { Intake, type OnCall } from './intake.js';
import { DEFAULT_MAX_EVENTS } from './limits.js';
import { isTooDeep, parseJson } from './parse-json.js';
import { NOT_JSON_FILE, NOT_JSON_LINE, TOO_DEEP } from './problems.js';
import { readDocument } from './read-document.js';
import { TextReader } from './read-text.js';

export interface ReadTracesOptions {
  /** A folder of traces, or one trace file. */
  traceDir: string;
  /** The most events in one event trace. Default: 10,000. */
  maxEvents?: number;
}

const DOCUMENT_NAME = /\.json$/i;
/** How long timers and signal handlers may be kept waiting. */
const SLICE_MS = 30;

/** Returns the number of the last line. */
function takeLines(text: string, file: string, linesBefore: number, intake: Intake): number {
  const mayRound = mayHoldRoundedNumber(text);
  let number = linesBefore;
  for (const line of text.split('\n')) {
    number++;
    if (isTooDeep(line)) intake.refuse(TOO_DEEP, file, number);
    else if (line.length > 1 || line.trim() !== '') takeLine(line, mayRound, file, number, intake);
  }
  return number;
}

function takeLine(line: string, mayRound: boolean, file: string, number: number, intake: Intake): void {
  const value = parseJson(line, mayRound);
  if (isCall(value)) intake.accept(value, file, number);
  else if (value !== undefined) refuseValue(value, file, number, intake);
  else if (line.trim() !== '') intake.refuse(NOT_JSON_LINE, file, number);
}

// Apart from `takeLine`, where the closure would cost every line an allocation.
function refuseValue(value: unknown, file: string, number: number, intake: Intake): void {
  intake.refuse(() => whyNotACall(value), file, number);
}

function takeDocument(text: string, file: string, maxEvents: number, intake: Intake): void {
  if (isTooDeep(text)) {
    intake.refuse(TOO_DEEP, file);
    return;
  }
  const document = parseJson(text, mayHoldRoundedNumber(text));
  if (document === undefined) intake.refuse(NOT_JSON_FILE, file);
  else readDocument(document, file, maxEvents, intake);
}

/** Streams every call under `traceDir` to `onCall`. What cannot be read becomes an error, and the rest is still read. */
export async function readTraces(
  { traceDir, maxEvents = DEFAULT_MAX_EVENTS }: ReadTracesOptions,
  onCall: OnCall,
): Promise<{ files: number; calls: number; errors: PipelineError[] }> {
  const { files, pathOf, problems } = findTraceFiles(traceDir);
  const intake = new Intake(onCall, ({ message, suggestion }, file, line) => {
    const location = { file: path.normalize(file === '' ? traceDir : pathOf(file)), line, column: 1 };
    return createError('trace_error', message, { suggestion, location });
  });
  for (const [file, problem] of problems) intake.refuse(problem, file);

  const reader = new TextReader();
  let sliceEnd = performance.now() + SLICE_MS;
  const pause = async (): Promise<void> => {
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  };
  for (const file of files) {
    if (DOCUMENT_NAME.test(file)) {
      const text = reader.whole(pathOf(file));
      if (typeof text === 'string') takeDocument(text, file, maxEvents, intake);
      else intake.refuse(text, file);
    } else {
      let line = 0;
      for (const text of reader.lines(pathOf(file))) {
        if (typeof text === 'string') line = takeLines(text, file, line, intake);
        else intake.refuse(text, file, ++line);
        if (performance.now() > sliceEnd) await pause();
      }
    }
    if (performance.now() > sliceEnd) await pause();
  }
  return { files: files.length, calls: intake.calls, errors: intake.errors };
}
