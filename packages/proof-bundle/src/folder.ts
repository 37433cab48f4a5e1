import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { BundleError } from './error.js';

export type EntryKind = 'file' | 'empty folder' | 'link or device';
/** By path from the folder, with forward slashes. */
export type Listing = Map<string, EntryKind>;

/** Follows no link, so whatever it calls a file is inside the folder and safe to open. */
export async function listFolder(folder: string): Promise<Listing> {
  const listing: Listing = new Map();
  const visit = async (prefix: string): Promise<void> => {
    const entries = await readdir(path.join(folder, prefix), { withFileTypes: true });
    if (entries.length === 0 && prefix !== '') listing.set(prefix.slice(0, -1), 'empty folder');
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.isDirectory()) await visit(`${prefix}${entry.name}/`);
      else listing.set(prefix + entry.name, entry.isFile() ? 'file' : 'link or device');
    }
  };
  await visit('');
  return listing;
}

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** An empty name would mean the working directory, which an unset variable must not choose. */
export function resolveFolder(bundleDir: string): string {
  if (typeof bundleDir === 'string' && /^[^\0]+$/.test(bundleDir)) return path.resolve(bundleDir);
  throw new BundleError('no bundle folder is named', 'name a folder, such as proof-bundle');
}
