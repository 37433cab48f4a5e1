import type { PipelineError } from '@isl-lang/evidence';
import { verifyBundle } from '@isl-lang/verify-pipeline';
import { emit, emitErrors, type OutputFlags, ownDestination } from '../emit.js';
import { readNamedFile } from '../read-file.js';

export interface BundleFlags extends OutputFlags {
  publicKey?: string;
  requireProven?: boolean;
}

export async function run(folder: string, flags: BundleFlags): Promise<void> {
  const errors: PipelineError[] = [];
  const key =
    flags.publicKey === undefined
      ? { secret: process.env.ISL_SIGN_SECRET }
      : { publicKey: readNamedFile(flags.publicKey, errors) };
  if (errors.length > 0) emitErrors(errors, ownDestination(flags));
  else emit(await verifyBundle(folder, { ...key, requireProven: flags.requireProven }), ownDestination(flags));
}
