import type { PipelineError } from '@isl-lang/evidence';
import { verifyBundle } from '@isl-lang/verify-pipeline';
import { emit, emitErrors, type OutputFlags, ownDestination } from '../emit.js';
import { outsideBundle } from '../outside-bundle.js';
import { readNamedFile } from '../read-file.js';

export interface BundleFlags extends OutputFlags {
  publicKey?: string;
  requireProven?: boolean;
}

export async function run(folder: string, flags: BundleFlags): Promise<void> {
  const errors: PipelineError[] = [];
  const publicKey = flags.publicKey === undefined ? undefined : readNamedFile(flags.publicKey, errors);
  const destination = outsideBundle(folder, ownDestination(flags), errors);
  if (errors.length > 0) emitErrors(errors, destination);
  else emit(await verifyBundle(folder, { publicKey, requireProven: flags.requireProven }), destination);
}
