import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { BundleError } from './error.js';
import { hashFile, type Listing } from './folder.js';
import { type Attestation, readAttestation } from './format/attestation.js';
import { decode, sha256 } from './format/bytes.js';
import { ENVELOPE, MANIFEST, RESULT } from './format/layout.js';
import { decodeManifest, type Manifest } from './format/manifest.js';

export interface Difference {
  file: string;
  kind: 'changed' | 'missing' | 'added';
}

export const RESTORE = 'get an intact copy of the bundle, or write it again';

export function differenceText({ file, kind }: Difference): string {
  return `${file} ${kind === 'missing' ? 'is' : 'was'} ${kind}`;
}

/** A bundle on disk. The manifest is read once, and every later read is checked against it. */
export class StoredBundle {
  readonly manifest: Manifest;
  /** The hashes of the files that isl wrote. */
  readonly written: ReadonlyMap<string, string>;

  constructor(
    readonly folder: string,
    readonly listing: Listing,
    readonly manifestBytes: Buffer,
  ) {
    this.manifest = decodeManifest(manifestBytes);
    this.written = new Map(this.manifest.files.filter(({ kept }) => !kept).map((file) => [file.path, file.sha256]));
  }

  /** The files that no manifest can list, because they are made from it. */
  isSeal(file: string): boolean {
    return file === MANIFEST || (file === ENVELOPE && this.manifest.signature !== null);
  }

  async differences(): Promise<Difference[]> {
    const found: Difference[] = [];
    for (const { path: file, sha256: expected } of this.manifest.files) {
      const kind = this.listing.get(file);
      if (kind === undefined) found.push({ file, kind: 'missing' });
      else if (kind !== 'file' || (await hashFile(path.join(this.folder, file))) !== expected) {
        found.push({ file, kind: 'changed' });
      }
    }
    const listed = new Set(this.manifest.files.map((file) => file.path));
    for (const [file, kind] of this.listing) {
      if (kind !== 'empty folder' && !listed.has(file) && !this.isSeal(file)) found.push({ file, kind: 'added' });
    }
    return found;
  }

  /** Hashes the very bytes that it returns, as the file may have changed since it was last compared. */
  readonly read = async (file: string): Promise<Buffer> => {
    const expected = this.written.get(file);
    if (expected === undefined) throw new BundleError(`${MANIFEST} does not list ${file}`, RESTORE);
    const bytes = await this.readUnchecked(file);
    if (bytes && sha256(bytes) === expected) return bytes;
    throw new BundleError(differenceText({ file, kind: bytes ? 'changed' : 'missing' }), RESTORE);
  };

  async readResult(): Promise<VerificationResult> {
    return decode(verificationResultSchema, RESULT, await this.read(RESULT));
  }

  /** Undefined if the envelope is missing or malformed. */
  async readAttestation(): Promise<Attestation | undefined> {
    const bytes = await this.readUnchecked(ENVELOPE);
    return bytes && readAttestation(bytes);
  }

  private async readUnchecked(file: string): Promise<Buffer | undefined> {
    if (this.listing.get(file) !== 'file') return undefined;
    return readFile(path.join(this.folder, file)).catch((): undefined => undefined);
  }
}
