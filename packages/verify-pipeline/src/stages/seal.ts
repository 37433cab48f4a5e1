import { lstatSync } from 'node:fs';
import path from 'node:path';
import { checkLock, LOCK_FILE } from '@isl-lang/change-gate';
import type { ResolvedConfig } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

export function needsLockCheck({ base, cwd }: Pick<ResolvedConfig, 'base' | 'cwd'>): boolean {
  return base !== undefined || hasEntry(path.join(cwd, LOCK_FILE));
}

/** Runs before the tests, which could change the lock. Intact seals prove nothing about the code, so they are left out. */
export const seal: Stage = {
  name: 'seal',
  isNeeded: needsLockCheck,
  async run({ config: { cwd, waivers, base }, specs }: StageContext): Promise<StageReport> {
    const { clauses, warnings } = await checkLock({ cwd, waivers, base, verified: specs });
    return { clauses: clauses.filter(({ status }) => status !== 'proven'), warnings };
  },
};

/** Also true of a link that leads nowhere, which is an unreadable lock. */
function hasEntry(file: string): boolean {
  try {
    return lstatSync(file) !== undefined;
  } catch {
    return false;
  }
}
