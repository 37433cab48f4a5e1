import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';

/** Leaves a clause proven only if the kernel checked every step of its proof. */
export function requireChecked(clause: ClauseResult): ClauseResult {
  const { basis: _, ...rest } = clause;
  const { status, proofCheck, reason } = clause;
  if (status !== 'proven' || proofCheck?.trusted === 0) return clause;
  const lack = proofCheck ? `the kernel could not check ${plural(proofCheck.trusted, 'step')}` : `it is only ${reason}`;
  return createClauseResult({
    ...rest,
    status: 'not_proven',
    unknownCategory: 'smt_unknown',
    reason: `a checked proof is required, and ${lack}`,
    suggestion: 'use Z3, and state the claim in linear arithmetic without quantifiers; or drop --require checked',
  });
}
