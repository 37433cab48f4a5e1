import { type JsonObject, verificationResultSchema } from '@isl-lang/evidence';
import * as z from 'zod';
import { BundleError } from '../error.js';
import { decode, jsonBytes, parseJson, sha256 } from './bytes.js';
import { ALGORITHMS } from './keys.js';
import { MANIFEST } from './layout.js';

export const FORMAT = 'isl-proof-bundle';
const FORMAT_VERSION = 1;

const fileSchema = z.object({
  path: z.string().describe('From the folder of the bundle, with forward slashes.'),
  sha256: z.string(),
  kept: z.literal(true).optional().describe('The file was found in the folder, and is no evidence.'),
});

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  bundleId: z.string().describe('Derived from the content that isl wrote.'),
  domain: z.string(),
  specVersion: z.string(),
  runId: z.string(),
  verdict: verificationResultSchema.shape.verdict,
  signature: z.enum(ALGORITHMS).nullable().describe('How manifest.dsse.json is signed. Null if there is none.'),
  signedLater: z.boolean().describe('The evidence was read back from an unsigned bundle, and signed only then.'),
  files: z.array(fileSchema).describe('Every file but this one and manifest.dsse.json.'),
  checksum: z.string().describe('The SHA-256 of this file as it would be without this field.'),
});
export type Manifest = z.infer<typeof manifestSchema>;
export type FileEntry = Manifest['files'][number];
export type ManifestFacts = Omit<Manifest, 'format' | 'formatVersion' | 'bundleId' | 'checksum'>;

/** Covers what isl wrote, and nothing that a user may add, so that an addition can be told from tampering. */
export function bundleIdOf({ domain, specVersion, runId, verdict, signedLater, files }: ManifestFacts): string {
  const written = files.filter(({ kept }) => !kept).map((file) => [file.path, file.sha256]);
  return `bundle-${sha256(JSON.stringify([domain, specVersion, runId, verdict, signedLater, written]))}`;
}

function withChecksum(fields: object): Buffer {
  return jsonBytes({ ...fields, checksum: sha256(jsonBytes(fields)) });
}

export function encodeManifest(facts: ManifestFacts, keptFields: JsonObject): Buffer {
  const { domain, specVersion, runId, verdict, signature, signedLater, files } = facts;
  const head = { format: FORMAT, formatVersion: FORMAT_VERSION, bundleId: bundleIdOf(facts) };
  return withChecksum({ ...head, domain, specVersion, runId, verdict, signature, signedLater, ...keptFields, files });
}

export function decodeManifest(bytes: Buffer): Manifest {
  const { format, formatVersion } = Object(parseJson(bytes)) as JsonObject;
  if (format === FORMAT && typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION) {
    throw new BundleError(
      `${MANIFEST} has format version ${formatVersion}, and this isl knows version ${FORMAT_VERSION}`,
      'upgrade isl',
    );
  }
  return decode(manifestSchema, MANIFEST, bytes);
}

/** No other file lists the manifest's hash, so it carries its own, and has only one spelling. */
export function isUnchanged(manifest: Manifest, bytes: Buffer): boolean {
  const { checksum: _, ...fields } = manifest;
  return withChecksum(fields).equals(bytes) && manifest.bundleId === bundleIdOf(manifest);
}

/** What else a manifest says, be it isl's or another tool's. */
export function keptFieldsOf(manifest: object): JsonObject {
  return Object.fromEntries(Object.entries(manifest).filter(([name]) => !Object.hasOwn(manifestSchema.shape, name)));
}
