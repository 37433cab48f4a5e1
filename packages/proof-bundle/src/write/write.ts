import type { JsonObject, VerificationResult } from '@isl-lang/evidence';
import { BundleError } from '../error.js';
import { resolveFolder } from '../folder.js';
import { jsonBytes } from '../format/bytes.js';
import { type SigningKey, signerOf } from '../format/keys.js';
import { isPortablePath, SETTINGS, TRACE_INDEX } from '../format/layout.js';
import { type BundleSpecs, specFiles } from '../format/specs.js';
import { encodeTraceIndex, type OnCall } from '../format/traces.js';
import type { Draft } from './draft.js';
import { inspectExisting } from './existing.js';
import { publishedPartOf, resultFiles } from './result-files.js';
import { explainingFailures, sealBundle, type WrittenBundle } from './seal.js';
import { writeTraceFiles } from './trace-files.js';

export interface BundleOptions {
  bundleDir: string;
  /** Defaults to the result's, like `specVersion`. */
  domain?: string;
  specVersion?: string;
  /** A spec without imports, recorded as `spec.isl`. `specs` takes its place. */
  specContent?: string;
  specs?: BundleSpecs;
  /** Stores every call that `calls` streams. */
  includeFullTraces?: boolean;
  /** The calls are stored as they come, so redact them first. */
  calls?: (onCall: OnCall) => Promise<unknown>;
  /** Handed back to recheckers. */
  settings?: JsonObject;
  /** More files, by their paths in the bundle. */
  attachments?: Record<string, string>;
  sign?: SigningKey;
}

function specsOf({ specs, specContent }: BundleOptions): BundleSpecs {
  if (specs) return specs;
  if (specContent === undefined) return { roots: [], sources: [] };
  return { roots: ['spec.isl'], sources: [{ file: 'spec.isl', text: specContent }] };
}

function attachmentFiles({ attachments = {} }: BundleOptions): [string, Buffer][] {
  return Object.entries(attachments).map(([file, text]): [string, Buffer] => {
    if (isPortablePath(file)) return [file, Buffer.from(text)];
    throw new BundleError(
      `the attachment ${JSON.stringify(file)} has no portable path inside the bundle`,
      'use a relative path with forward slashes, such as proofs/transfer.smt2',
    );
  });
}

/** Replaces `bundleDir` with a bundle of `result`, and keeps what isl did not write there. */
export async function writeToProofBundle(result: VerificationResult, options: BundleOptions): Promise<WrittenBundle> {
  const published = publishedPartOf(result);
  const { runId, verdict } = published;
  const { bundleDir, domain = published.domain, specVersion = published.version, settings = {} } = options;
  const { includeFullTraces: full = false, calls } = options;
  if (full && !calls) {
    throw new BundleError(
      'includeFullTraces needs the calls, and a result does not hold them',
      'pass `calls`, a function that streams them, or leave includeFullTraces out',
    );
  }
  const folder = resolveFolder(bundleDir);
  const signer = signerOf(options.sign);
  const files: [string, Buffer][] = [
    ...resultFiles(published, domain, specVersion),
    ...specFiles(specsOf(options)),
    [SETTINGS, jsonBytes(settings)],
    ...attachmentFiles(options),
  ];
  const heading = { domain, specVersion, runId, verdict, signedLater: false };

  return explainingFailures(bundleDir, async (): Promise<WrittenBundle> => {
    // Refuses a folder before any work is done for it.
    await inspectExisting(folder, bundleDir);
    return sealBundle({ folder, bundleDir, heading, signer }, async (draft: Draft): Promise<void> => {
      const traces = full && calls ? await writeTraceFiles(draft, calls) : [];
      draft.add(TRACE_INDEX, encodeTraceIndex(published, { full, traces }));
      for (const [file, bytes] of files) draft.add(file, bytes);
    });
  });
}
