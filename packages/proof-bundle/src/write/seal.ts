import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { BundleError, systemCodeOf } from '../error.js';
import { attest } from '../format/attestation.js';
import type { Signer } from '../format/keys.js';
import { ENVELOPE, MANIFEST } from '../format/layout.js';
import { bundleIdOf, encodeManifest, type ManifestFacts } from '../format/manifest.js';
import { Draft } from './draft.js';
import { inspectExisting, keepOthers } from './existing.js';
import { replaceFolder } from './replace-folder.js';

export interface WrittenBundle {
  bundleId: string;
  /** Absolute, like `manifestPath`. */
  bundlePath: string;
  manifestPath: string;
}

export type Heading = Omit<ManifestFacts, 'files' | 'signature'>;

export function writtenBundle(folder: string, bundleId: string): WrittenBundle {
  return { bundleId, bundlePath: folder, manifestPath: path.join(folder, MANIFEST) };
}

/** Puts in `folder` a bundle of what `fill` adds and of what else is there, with its manifest and signature. */
export async function sealBundle(
  { folder, bundleDir, heading, signer }: { folder: string; bundleDir: string; heading: Heading; signer?: Signer },
  fill: (draft: Draft) => Promise<void>,
): Promise<WrittenBundle> {
  return replaceFolder(folder, async (next: string): Promise<WrittenBundle> => {
    const draft = new Draft(next);
    await fill(draft);
    // Looked at last, so that a file put there while the calls were streaming is kept too.
    const existing = await inspectExisting(folder, bundleDir);
    await keepOthers(folder, existing, draft);

    const facts = { ...heading, signature: signer?.algorithm ?? null, files: draft.files() };
    const bundleId = bundleIdOf(facts);
    const manifest = encodeManifest(facts, existing.keptFields);
    await writeFile(path.join(next, MANIFEST), manifest);
    if (signer) await writeFile(path.join(next, ENVELOPE), attest(manifest, { ...facts, bundleId }, signer));
    return writtenBundle(folder, bundleId);
  });
}

export async function explainingFailures<Value>(bundleDir: string, write: () => Promise<Value>): Promise<Value> {
  try {
    return await write();
  } catch (cause) {
    const code = systemCodeOf(cause);
    if (code === undefined) throw cause;
    throw new BundleError(
      `cannot write the bundle ${bundleDir} (${code})`,
      'name a folder that is no mount point, inside a folder that you can write to and that has room',
      { cause },
    );
  }
}
