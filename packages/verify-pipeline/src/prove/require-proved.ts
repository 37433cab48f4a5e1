import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { requireChecked } from './require-checked.js';

/** Leaves a clause proven only if it is proved for all inputs, and at `checked` only if the kernel checked every step. */
export function requireLevel(level: 'proved' | 'checked', clause: ClauseResult): ClauseResult {
  const { basis, ...rest } = clause;
  if (clause.status !== 'proven' || basis === 'proved') return level === 'checked' ? requireChecked(clause) : clause;
  return createClauseResult({
    ...rest,
    status: 'not_proven',
    unknownCategory: 'smt_unknown',
    reason: `a proof for all inputs is required, and it only ${clause.reason}`,
    suggestion: 'prove it with --impl and @isl:implements, or waive it',
  });
}
