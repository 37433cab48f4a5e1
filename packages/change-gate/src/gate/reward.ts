import type { ClauseResult, VerificationResult } from '@isl-lang/evidence';

const CLAIMS: readonly ClauseResult['type'][] = ['postcondition', 'property', 'equivalence'];

function isCheat({ type, status }: ClauseResult): boolean {
  return type === 'seal' ? status !== 'proven' : type === 'test' && status === 'violated';
}

/** For a training loop. `isOfChange` says whether a proof is about code that the change touched. */
export function rewardOf(
  { verdict, clauseResults: clauses }: Pick<VerificationResult, 'verdict' | 'clauseResults'>,
  isOfChange: (proof: ClauseResult) => boolean,
): NonNullable<VerificationResult['reward']> {
  if (clauses.some(isCheat)) return -2;
  // Code that does not parse must not earn more than code that is refuted.
  if (verdict === 'FAILED') return -1;
  const proofs = clauses.filter(({ basis }) => basis === 'proved');
  const isEarned =
    verdict === 'PROVEN' &&
    clauses.every(({ status }) => status === 'proven') &&
    proofs.every(({ proofCheck }) => proofCheck?.trusted === 0) &&
    proofs.some(
      (proof) => CLAIMS.includes(proof.type) && !proof.derived && proof.rule !== 'vacuous' && isOfChange(proof),
    );
  return isEarned ? 1 : 0;
}
