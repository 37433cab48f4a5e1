import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { JsonObject } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import { BundleError } from '../error.js';
import { type Listing, listFolder } from '../folder.js';
import { parseJson } from '../format/bytes.js';
import { MANIFEST, ORIGINAL_MANIFEST } from '../format/layout.js';
import { FORMAT, keptFieldsOf } from '../format/manifest.js';
import { StoredBundle } from '../stored-bundle.js';
import type { Draft } from './draft.js';

/** What a folder holds before a bundle takes its place. */
export interface Existing {
  /** Absent if the folder is empty, or its manifest is another tool's. */
  bundle?: StoredBundle;
  keptFields: JsonObject;
  /** What isl did not write. */
  others: Listing;
}

function notABundle(bundleDir: string, why: string): BundleError {
  return new BundleError(`${bundleDir} is not a proof bundle: ${why}`, 'name an empty or a new folder');
}

export async function inspectExisting(folder: string, bundleDir: string): Promise<Existing> {
  if (!existsSync(folder)) return { keptFields: {}, others: new Map() };
  if (!(await stat(folder)).isDirectory()) throw notABundle(bundleDir, 'it is a file');
  const listing = await listFolder(folder);
  if ([...listing.values()].every((kind) => kind === 'empty folder')) return { keptFields: {}, others: listing };
  if (listing.get(MANIFEST) !== 'file') throw notABundle(bundleDir, `it holds files, and no ${MANIFEST}`);

  const bytes = await readFile(path.join(folder, MANIFEST));
  const fields = parseJson(bytes);
  if (!isJsonObject(fields)) throw notABundle(bundleDir, `its ${MANIFEST} is not a JSON object`);
  const bundle = fields.format === FORMAT ? new StoredBundle(folder, listing, bytes) : undefined;
  // Web apps and browser extensions have a manifest.json too.
  const isAlone = [...listing].every(([file, kind]) => file === MANIFEST || kind === 'empty folder');
  if (!bundle && !isAlone && typeof fields.bundleId !== 'string') {
    throw notABundle(bundleDir, `it holds other files, and its ${MANIFEST} has no bundleId`);
  }
  const others = new Map([...listing].filter(([file]) => !bundle?.written.has(file) && !bundle?.isSeal(file)));
  for (const [file, kind] of others) {
    if (kind !== 'link or device') continue;
    throw new BundleError(
      `${file} in ${bundleDir} is a ${kind}, which a bundle cannot hold`,
      'move it out of the folder',
    );
  }
  return { bundle, keptFields: keptFieldsOf(fields), others };
}

export async function keepOthers(folder: string, { others }: Existing, draft: Draft): Promise<void> {
  for (const [file, kind] of others) {
    if (kind === 'empty folder') draft.keepFolder(file);
    // Another tool's manifest is also kept whole, since isl's fields replace those of the same name.
    else await draft.keepFile(file === MANIFEST ? ORIGINAL_MANIFEST : file, path.join(folder, file));
  }
}
