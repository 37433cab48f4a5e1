import {
  type ClauseResult,
  createClauseResult,
  createError,
  type JsonObject,
  type PipelineError,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import * as z from 'zod';
import { BundleError } from '../error.js';
import { decode } from '../format/bytes.js';
import { SETTINGS } from '../format/layout.js';
import { type BundleSpecs, readSpecs } from '../format/specs.js';
import { type OnCall, readCalls, readTraceIndex } from '../format/traces.js';
import type { StoredBundle } from '../stored-bundle.js';

/** What a bundle holds. Every byte of it was compared with the manifest as it was read. */
export interface BundleContents {
  result: VerificationResult;
  specs: BundleSpecs;
  settings: JsonObject;
  hasFullTraces: boolean;
  /** Streams no call unless `hasFullTraces`. */
  readCalls(onCall: OnCall): Promise<void>;
  /** Undefined if there is none at that path. */
  readAttachment(path: string): Promise<string | undefined>;
}

export interface RecheckReport {
  clauses?: readonly ClauseResult[];
  errors?: readonly PipelineError[];
  warnings?: readonly Warning[];
}

export interface Rechecker {
  name: string;
  run(contents: BundleContents): RecheckReport | Promise<RecheckReport>;
}

const settingsSchema = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;

/** A read that fails is also put in `faults`, so that a rechecker which catches it cannot hide it. */
export async function readContents(bundle: StoredBundle, faults: BundleError[]): Promise<BundleContents> {
  const { read, written } = bundle;
  const note = (thrown: unknown): never => {
    if (thrown instanceof BundleError) faults.push(thrown);
    throw thrown;
  };
  const traces = await readTraceIndex(read);
  return {
    result: await bundle.readResult(),
    specs: await readSpecs(read),
    settings: decode(settingsSchema, SETTINGS, await read(SETTINGS)),
    hasFullTraces: traces.full,
    readCalls: (onCall: OnCall): Promise<void> => readCalls(read, traces, onCall).catch(note),
    readAttachment: async (path: string): Promise<string | undefined> =>
      written.has(path) ? read(path).then(String, note) : undefined,
  };
}

export async function runRechecker(rechecker: Rechecker, contents: BundleContents): Promise<RecheckReport> {
  const { name } = rechecker;
  try {
    return { ...(await rechecker.run(contents)) };
  } catch (thrown) {
    const clause = createClauseResult({
      clauseId: `bundle_recheck_${name}`,
      type: 'seal',
      behavior: name,
      expression: `the re-check ${name} agrees with the recorded result`,
      basis: 'inspected',
      status: 'not_proven',
      unknownCategory: 'evaluation_error',
      reason: `it stopped: ${messageOf(thrown)}`,
      suggestion:
        thrown instanceof BundleError ? thrown.suggestion : `report this to the author of the re-check ${name}`,
    });
    const bug = createError('internal_error', `the re-check ${name} threw: ${messageOf(thrown)}`);
    return { clauses: [clause], errors: thrown instanceof BundleError ? [] : [bug] };
  }
}
