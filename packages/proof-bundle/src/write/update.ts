import type { VerificationResult } from '@isl-lang/evidence';
import { BundleError, listed } from '../error.js';
import { resolveFolder } from '../folder.js';
import { isAbout, isSignedBy } from '../format/attestation.js';
import { sha256 } from '../format/bytes.js';
import { type Signer, type SigningKey, signerOf } from '../format/keys.js';
import { ENVELOPE, MANIFEST, TRACE_INDEX } from '../format/layout.js';
import { bundleIdOf, isUnchanged } from '../format/manifest.js';
import { encodeTraceIndex, readTraceIndex } from '../format/traces.js';
import { differenceText, type StoredBundle } from '../stored-bundle.js';
import type { Draft } from './draft.js';
import { inspectExisting } from './existing.js';
import { type Published, publishedPartOf, resultFiles } from './result-files.js';
import { explainingFailures, sealBundle, type WrittenBundle, writtenBundle } from './seal.js';
import { writeToProofBundle } from './write.js';

type UpdatedBundle = WrittenBundle & { signed: boolean };

function refusal(why: string): BundleError {
  return new BundleError(`the bundle cannot be updated: ${why}`, 'write it anew with writeToProofBundle');
}

/** Throws if what isl wrote was tampered with. Tells whether the user's files and fields are as they were, too. */
async function isUntouched(bundle: StoredBundle, signer: Signer | undefined): Promise<boolean> {
  const { manifest, manifestBytes } = bundle;
  if (manifest.bundleId !== bundleIdOf(manifest)) throw refusal(`${MANIFEST} was changed`);
  const differences = await bundle.differences();
  const damage = differences.filter(({ file }) => bundle.written.has(file));
  if (damage.length > 0) throw refusal(listed(damage.map(differenceText)));
  const areFilesUntouched = differences.length === 0 && isUnchanged(manifest, manifestBytes);
  if (manifest.signature === null) return areFilesUntouched;

  const attestation = await bundle.readAttestation();
  if (attestation?.statement.predicate.bundleId !== manifest.bundleId) {
    throw refusal(`${ENVELOPE} is missing, changed or from another bundle`);
  }
  if (signer && !isSignedBy(attestation, signer)) throw refusal('its signature was not made with this key');
  return areFilesUntouched && isAbout(attestation, manifestBytes, manifest);
}

async function update(
  bundle: StoredBundle,
  bundleDir: string,
  result: Published,
  signer?: Signer,
): Promise<UpdatedBundle> {
  const { folder, manifest, read } = bundle;
  const wasUntouched = await isUntouched(bundle, signer);
  const recorded = await bundle.readResult();
  if (recorded.specHash !== result.specHash) throw refusal('the result is that of another spec');

  // A name that the writer chose outlasts the result.
  const domain = manifest.domain === recorded.domain ? result.domain : manifest.domain;
  const specVersion = manifest.specVersion === recorded.version ? result.version : manifest.specVersion;
  const fresh = new Map(resultFiles(result, domain, specVersion));
  fresh.set(TRACE_INDEX, encodeTraceIndex(result, await readTraceIndex(read)));

  const wasSigned = manifest.signature !== null;
  const isFirstSigning = signer !== undefined && !wasSigned;
  const isSame = [...fresh].every(([file, bytes]) => bundle.written.get(file) === sha256(bytes));
  if (wasUntouched && isSame && !isFirstSigning)
    return { ...writtenBundle(folder, manifest.bundleId), signed: wasSigned };

  // Anyone can forge an unsigned bundle, so a signature that takes over its evidence must say so.
  const signedLater = manifest.signedLater || isFirstSigning;
  const heading = { domain, specVersion, runId: result.runId, verdict: result.verdict, signedLater };
  const written = await sealBundle({ folder, bundleDir, heading, signer }, async (draft: Draft): Promise<void> => {
    for (const [file, bytes] of fresh) draft.add(file, bytes);
    for (const file of bundle.written.keys()) if (!fresh.has(file)) draft.add(file, await read(file));
  });
  return { ...written, signed: signer !== undefined };
}

/**
 * Brings a bundle's results, report and manifest up to date, and keeps its spec, traces, settings and attachments.
 * A bundle that is up to date is left alone. One that changes is signed only if `sign` is given.
 */
export async function updateManifest(
  bundleDir: string,
  result: VerificationResult,
  { sign }: { sign?: SigningKey } = {},
): Promise<UpdatedBundle> {
  const folder = resolveFolder(bundleDir);
  const signer = signerOf(sign);
  return explainingFailures(bundleDir, async (): Promise<UpdatedBundle> => {
    const { bundle } = await inspectExisting(folder, bundleDir);
    if (bundle) return update(bundle, bundleDir, publishedPartOf(result), signer);
    return { ...(await writeToProofBundle(result, { bundleDir, sign })), signed: signer !== undefined };
  });
}
