import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { withCheckout } from '../checkout.js';
import { resolveCommit } from '../git.js';
import { type Versions, versionsOf } from './files.js';

/** Sets the project at `cwd` beside what `ref` has of it, for as long as `use` takes. */
export function withVersions<Result>(
  cwd: string,
  ref: string,
  use: (versions: Versions) => Promise<Result>,
): Promise<Result | PipelineError> {
  return withCheckout(cwd, ref, async ({ base, current }) => {
    const versions = versionsOf(cwd, path.join(base, path.relative(current, cwd)), resolveCommit(cwd, ref) as string);
    return versions ? use(versions) : createError('config_error', `git could not list the files of '${ref}'`);
  });
}
