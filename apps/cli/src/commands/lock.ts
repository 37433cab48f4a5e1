import { checkLock, LOCK_FILE, type LockReport, lockSpecs } from '@isl-lang/change-gate';
import { buildResult, createError } from '@isl-lang/evidence';
import { type ConfigFile, loadConfig } from '@isl-lang/verify-pipeline';
import { emit, type OutputFlags, ownDestination } from '../emit.js';

export interface LockFlags extends OutputFlags {
  check?: boolean;
  base?: string;
}

async function perform(
  given: string[],
  { check, base }: LockFlags,
  { waivers, spec = [] }: ConfigFile,
): Promise<LockReport> {
  if (check) return checkLock({ paths: given, waivers, base });
  if (base === undefined) return lockSpecs({ paths: given.length > 0 ? given : [spec].flat(), waivers });
  const error = createError('config_error', '--base is for checking a lock', { suggestion: 'add --check' });
  return { clauses: [], errors: [error], warnings: [] };
}

export async function run(paths: string[], flags: LockFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const result = buildResult(errors.length > 0 ? { clauses: [], errors } : await perform(paths, flags, config));
  const done = flags.check ? 'every seal is intact' : `the contracts are sealed in ${LOCK_FILE}; commit it`;
  emit(result.verdict === 'PROVEN' ? { ...result, verdictReason: done } : result, ownDestination(flags));
}
