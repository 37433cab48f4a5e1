import { constants, copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BundleError } from '../error.js';
import { hashFile } from '../folder.js';
import { sha256 } from '../format/bytes.js';
import { ENVELOPE, MANIFEST } from '../format/layout.js';
import type { FileEntry } from '../format/manifest.js';

/** A bundle being written. Writes are synchronous, because the stream of calls cannot be paused. */
export class Draft {
  private readonly entries: FileEntry[] = [];
  /** In lower case, as a bundle may be copied to a disk that ignores case. */
  private readonly taken = new Map<string, 'file' | 'folder'>([
    [MANIFEST, 'file'],
    [ENVELOPE, 'file'],
  ]);

  constructor(readonly folder: string) {}

  add(file: string, bytes: Buffer): void {
    writeFileSync(this.claim(file, 'file'), bytes, { flag: 'wx' });
    this.entries.push({ path: file, sha256: sha256(bytes) });
  }

  async keepFile(file: string, source: string): Promise<void> {
    const target = this.claim(file, 'file');
    copyFileSync(source, target, constants.COPYFILE_EXCL);
    this.entries.push({ path: file, sha256: await hashFile(target), kept: true });
  }

  keepFolder(folder: string): void {
    mkdirSync(this.claim(folder, 'folder'), { recursive: true });
  }

  files(): FileEntry[] {
    return this.entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  }

  private claim(file: string, kind: 'file' | 'folder'): string {
    const names = file.normalize().toLowerCase().split('/');
    for (let depth = 1; depth <= names.length; depth++) {
      const key = names.slice(0, depth).join('/');
      const wanted = depth < names.length ? 'folder' : kind;
      if (this.taken.has(key) && (wanted === 'file' || this.taken.get(key) === 'file')) {
        throw new BundleError(`${file} is in the way of another file of the bundle`, 'rename it or move it away');
      }
      this.taken.set(key, wanted);
    }
    const target = path.join(this.folder, file);
    mkdirSync(path.dirname(target), { recursive: true });
    return target;
  }
}
