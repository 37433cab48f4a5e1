import { type ClauseResult, createClauseResult } from './clause.js';
import { plural } from './wording.js';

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
