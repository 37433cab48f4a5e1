import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hashFile } from '../src/folder.js';
import { encodeManifest, type Manifest } from '../src/format/manifest.js';

export function edit(folder: string, file: string, change: (text: string) => string): void {
  const target = path.join(folder, file);
  const before = readFileSync(target, 'utf8');
  const after = change(before);
  if (after === before) throw new Error(`the edit left ${file} as it was`);
  writeFileSync(target, after);
}

/** Does what anyone without the key can: writes a manifest whose hashes fit the folder again. */
export async function rehash(folder: string, changes: Partial<Manifest> = {}): Promise<Buffer> {
  const target = path.join(folder, 'manifest.json');
  const manifest: Manifest = JSON.parse(readFileSync(target, 'utf8'));
  for (const file of manifest.files) file.sha256 = await hashFile(path.join(folder, file.path));
  const bytes = encodeManifest({ ...manifest, ...changes }, {});
  writeFileSync(target, bytes);
  return bytes;
}
