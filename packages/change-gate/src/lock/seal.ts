import path from 'node:path';
import { createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { type CheckLockOptions, checkLock, type LockReport } from './check.js';
import { existingPaths, inProject, readProject } from './current-specs.js';
import { LOCK_FILE, type Lock, readLock, writeLock } from './lock-file.js';
import { intactSeal } from './seal-clauses.js';
import { toStored } from './term.js';
import { termsOfWaivers } from './waiver-terms.js';

export interface LockOptions extends Pick<CheckLockOptions, 'cwd' | 'waivers'> {
  /** Files, folders or globs. What the lock seals already stays sealed. */
  paths?: readonly string[];
}

function refusal(errors: PipelineError[]): LockReport {
  return { clauses: [], errors, warnings: [] };
}

/** Whoever seals again is shown what they accept. */
async function acceptedChanges(options: LockOptions): Promise<Warning[]> {
  const { clauses } = await checkLock(options);
  return clauses
    .filter(({ status }) => status !== 'proven')
    .map(({ behavior, reason, expression, sourceLocation: location }) => ({
      code: 'resealed',
      message: `${behavior}: ${reason}: ${expression}`,
      location,
    }));
}

/** Writes `isl.lock.json`, unless a spec has an error. */
export async function lockSpecs(options: LockOptions = {}): Promise<LockReport> {
  const cwd = path.resolve(options.cwd ?? '.');
  const earlier = readLock(cwd);
  if ('fault' in earlier && !earlier.isAbsent)
    return refusal([createError('config_error', earlier.fault, { suggestion: earlier.suggestion })]);
  const given = (options.paths ?? []).map((each) => inProject(each, cwd));
  const paths = [...new Set([...('fault' in earlier ? [] : await existingPaths(earlier.paths, cwd)), ...given])].sort();
  const { specs, damaged } = await readProject(cwd, paths);
  if (damaged.size > 0) return refusal([...damaged.values()].flat());
  const lock: Lock = {
    version: 1,
    paths,
    specs: specs
      .map(({ file, spec, terms }) => ({ file, domain: spec.name, terms: toStored(terms) }))
      .sort((a, b) => (a.file < b.file ? -1 : 1)),
    waivers: toStored(
      termsOfWaivers(
        options.waivers ?? [],
        specs.map(({ spec }) => [spec]),
      ),
    ),
  };
  if (lock.specs.every(({ terms }) => terms.length === 0))
    return refusal([
      createError('config_error', 'there is nothing to seal', { suggestion: 'name the specs: isl lock PATHS' }),
    ]);
  const warnings = 'fault' in earlier ? [] : await acceptedChanges(options);
  try {
    writeLock(cwd, lock);
  } catch (thrown) {
    return refusal([
      createError('config_error', `cannot write ${LOCK_FILE}: ${(thrown as NodeJS.ErrnoException).code}`),
    ]);
  }
  return { clauses: [intactSeal(lock)], errors: [], warnings };
}
