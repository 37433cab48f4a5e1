import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { git, resolveCommit } from './git.js';

/** Two absolute folders that hold two versions of a repository. */
export interface Checkout {
  base: string;
  current: string;
}

/** The old code needs the packages, the generated files and the submodules too, and git holds none of them. */
function linkUntracked({ base, current }: Checkout): void {
  const listed = (...args: string[]): string[] => String(git(current, ['ls-files', '-z', ...args]) ?? '').split('\0');
  const submodules = listed('--stage').flatMap((line) =>
    line.startsWith('160000') ? line.slice(line.indexOf('\t') + 1) : [],
  );
  for (const name of submodules) rmSync(path.join(base, name), { recursive: true, force: true });
  for (const name of [...listed('--others', '--ignored', '--exclude-standard', '--directory'), ...submodules].filter(
    Boolean,
  )) {
    const link = path.resolve(base, name);
    try {
      // Nothing is written through a link, which would lead into the user's own files.
      if (realpathSync(path.dirname(link)) === path.dirname(link) && !existsSync(link))
        symlinkSync(path.resolve(current, name), link);
    } catch {
      // Its folder is not in the base.
    }
  }
}

/** Puts the files of `ref` in a temporary folder for as long as `use` takes. The repository is left as it is. */
export async function withCheckout<Result>(
  cwd: string,
  ref: string,
  use: (checkout: Checkout) => Promise<Result>,
): Promise<Result | PipelineError> {
  const commit = resolveCommit(cwd, ref);
  if (typeof commit !== 'string') return createError('config_error', commit.fault, { suggestion: commit.suggestion });
  const current = path.resolve(cwd, String(git(cwd, ['rev-parse', '--show-cdup'])).trim());
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'isl-base-')));
  const [base, env] = [path.join(folder, 'tree'), { GIT_INDEX_FILE: path.join(folder, 'index') }];
  try {
    mkdirSync(base);
    const isWritten =
      git(current, ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false', 'read-tree', commit], env) &&
      git(current, ['checkout-index', '--all', `--prefix=${base}/`], env);
    if (!isWritten)
      return createError('config_error', `git could not write out the files of '${ref}'`, {
        suggestion: 'fetch that commit in full',
      });
    linkUntracked({ base, current });
    return await use({ base, current });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
