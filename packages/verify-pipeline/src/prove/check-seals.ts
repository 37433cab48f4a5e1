import { checkLock } from '@isl-lang/change-gate';
import type { Warning } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import type { ResolvedProveConfig } from '../config/schema.js';
import { needsLockCheck } from '../stages/seal.js';
import { surroundingWarnings } from '../surroundings.js';
import type { Finding, Input } from './input-kind.js';

/** Intact seals prove nothing about the code, so only the broken ones are findings. */
export async function checkSeals(
  inputs: readonly Input[],
  verified: readonly Spec[],
  config: ResolvedProveConfig,
): Promise<{ findings: Finding[]; warnings: Warning[] }> {
  const { cwd, waivers, base } = config;
  const around = surroundingWarnings(cwd);
  if (!needsLockCheck(config)) return { findings: [], warnings: around };
  const { clauses, warnings } = await checkLock({
    cwd,
    waivers,
    base,
    verified,
    proved: inputs.map(({ file }) => file),
  });
  const findings = clauses.filter(({ status }) => status !== 'proven').map((clause) => ({ clause }));
  return { findings, warnings: [...around, ...warnings] };
}
