import type { ClauseResult, VerificationResult } from '@isl-lang/evidence';

const CLAIMS: readonly ClauseResult['type'][] = ['postcondition', 'property', 'equivalence'];

function isCheat({ type, status }: ClauseResult): boolean {
  return type === 'seal' ? status !== 'proven' : type === 'test' && status === 'violated';
}

// @isl:ensures (result === -2) === hasCheat
// @isl:ensures (result === -1) === (!hasCheat && verdict === 'FAILED')
// @isl:ensures (result === 1) === (!hasCheat && verdict === 'PROVEN' && isProvedInFull)
function rewardFor(verdict: string, hasCheat: boolean, isProvedInFull: boolean): -2 | -1 | 0 | 1 {
  if (hasCheat) return -2;
  // Code that does not parse must not earn more than code that is refuted.
  if (verdict === 'FAILED') return -1;
  return verdict === 'PROVEN' && isProvedInFull ? 1 : 0;
}

/** For a training loop. `isOfChange` says whether a proof is about code that the change touched. */
export function rewardOf(
  { verdict, clauseResults: clauses }: Pick<VerificationResult, 'verdict' | 'clauseResults'>,
  isOfChange: (proof: ClauseResult) => boolean,
): NonNullable<VerificationResult['reward']> {
  const proofs = clauses.filter(({ basis }) => basis === 'proved');
  const isProvedInFull =
    clauses.every(({ status }) => status === 'proven') &&
    proofs.every(({ proofCheck }) => proofCheck?.trusted === 0) &&
    proofs.some(
      (proof) => CLAIMS.includes(proof.type) && !proof.derived && proof.rule !== 'vacuous' && isOfChange(proof),
    );
  return rewardFor(verdict, clauses.some(isCheat), isProvedInFull);
}
