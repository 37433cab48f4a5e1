import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';

export type Outcome = Pick<ClauseResult, 'status' | 'reason' | 'suggestion'>;

const CLAIMS = {
  files: 'the folder holds exactly the files that the manifest lists, unchanged',
  signature: 'the manifest is signed with the given key',
  verdict: 'the recorded verdict follows from the recorded clauses, errors and tests',
  proven: 'the recorded verdict is PROVEN',
};

export function sealClause(name: keyof typeof CLAIMS, outcome: Outcome): ClauseResult {
  return createClauseResult({
    clauseId: `bundle_${name}`,
    type: 'seal',
    behavior: name,
    expression: CLAIMS[name],
    basis: 'inspected',
    ...outcome,
  });
}
