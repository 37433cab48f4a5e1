import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, realpath, rename, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { BundleError } from '../error.js';

async function swap(target: string, next: string, backup: string): Promise<void> {
  if (!existsSync(target)) return rename(next, target);
  await chmod(next, (await stat(target)).mode);
  // No portable call exchanges two folders, so for a moment there is none.
  await rename(target, backup);
  try {
    await rename(next, target);
  } catch (thrown) {
    // Where another write has taken the place, the old bundle must not come back over a later gap.
    const isTaken = ['ENOTEMPTY', 'EEXIST'].includes((thrown as NodeJS.ErrnoException).code ?? '');
    await (isTaken ? rm(backup, { recursive: true, force: true }) : rename(backup, target));
    throw thrown;
  }
}

/** `rmdir` spares a folder that something else has filled meanwhile. */
async function removeEmptyFolders(from: string, upTo: string): Promise<void> {
  for (let folder = from; folder.length >= upTo.length; folder = path.dirname(folder)) {
    await rmdir(folder).catch((): undefined => undefined);
  }
}

/** Lets `fill` write a sibling of `folder`, and puts that in its place. A failure leaves all as it was. */
export async function replaceFolder<Value>(folder: string, fill: (next: string) => Promise<Value>): Promise<Value> {
  // A link to the folder stays a link.
  const target = existsSync(folder) ? await realpath(folder) : folder;
  if (path.join(process.cwd(), path.sep).startsWith(path.join(target, path.sep))) {
    throw new BundleError(
      'a bundle cannot replace the working directory',
      'name a folder inside it, such as proof-bundle',
    );
  }
  const parent = path.dirname(target);
  const firstCreated = await mkdir(parent, { recursive: true });
  const scratch = await mkdtemp(path.join(parent, '.isl-bundle-'));
  const [next, backup] = [path.join(scratch, 'next'), path.join(scratch, 'previous')];
  let isReplaced = false;
  try {
    await mkdir(next);
    const value = await fill(next);
    await swap(target, next, backup);
    isReplaced = true;
    return value;
  } finally {
    // A backup that could not be moved back is the only copy.
    if (isReplaced || !existsSync(backup)) await rm(scratch, { recursive: true, force: true });
    if (!isReplaced && firstCreated) await removeEmptyFolders(parent, firstCreated);
  }
}
