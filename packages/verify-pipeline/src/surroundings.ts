import { existsSync } from 'node:fs';
import path from 'node:path';
import { LOCK_FILE } from '@isl-lang/change-gate';
import type { Warning } from '@isl-lang/evidence';
import { ignoredEpoch } from '@isl-lang/evidence/internal';

/** Looks no further up than the root of the repository. */
function nearestLock(folder: string): string | undefined {
  const [lock, parent] = [path.join(folder, LOCK_FILE), path.dirname(folder)];
  if (existsSync(lock)) return lock;
  return parent === folder || existsSync(path.join(folder, '.git')) ? undefined : nearestLock(parent);
}

/** What a user would expect to apply to this run, and does not. */
export function surroundingWarnings(cwd: string): Warning[] {
  const warnings: Warning[] = [];
  const lock = path.relative(cwd, nearestLock(cwd) ?? cwd).replaceAll(path.sep, '/');
  if (lock.startsWith('..'))
    warnings.push({ code: 'lock-not-checked', message: `${lock} was not checked: run isl in its folder` });
  if (ignoredEpoch())
    warnings.push({ code: 'bad-epoch', message: 'SOURCE_DATE_EPOCH was ignored: give it whole seconds since 1970' });
  return warnings;
}
