import { isDeepStrictEqual } from 'node:util';
import { buildResult, type ClauseResult, type VerificationResult } from '@isl-lang/evidence';
import { listed } from '../error.js';
import { MANIFEST } from '../format/layout.js';
import type { Manifest } from '../format/manifest.js';
import { sealClause } from './seal-clause.js';

export function checkRecordedVerdict(recorded: VerificationResult, manifest: Manifest): ClauseResult {
  const { clauseResults: clauses, verdict, runId } = recorded;
  // A result does not record failOnIncomplete, which can only make its verdict worse.
  const derived = buildResult({ ...recorded, clauses, failOnIncomplete: verdict === 'FAILED' });
  const faults = (['verdict', 'exitCode', 'score', 'summary'] as const)
    .filter((field) => !isDeepStrictEqual(recorded[field], derived[field]))
    .map(
      (field) => `the ${field} is ${JSON.stringify(recorded[field])} where ${JSON.stringify(derived[field])} follows`,
    );
  for (const { clauseId, status, triStateResult, belnap } of clauses) {
    if (status === 'proven' && (triStateResult !== true || belnap !== 'T'))
      faults.push(`${clauseId} is proven but not true`);
  }
  if (manifest.verdict !== verdict || manifest.runId !== runId) faults.push(`${MANIFEST} names another verdict or run`);
  return sealClause(
    'verdict',
    faults.length > 0
      ? { status: 'violated', reason: listed(faults), suggestion: 'run the verification again: the result was edited' }
      : { status: 'proven', reason: `${verdict} follows` },
  );
}

export function checkIsProven({ verdict, verdictReason }: VerificationResult): ClauseResult {
  if (verdict === 'PROVEN') return sealClause('proven', { status: 'proven', reason: verdictReason });
  return sealClause('proven', {
    status: verdict === 'FAILED' ? 'violated' : 'not_proven',
    reason: `it is ${verdict}: ${verdictReason}`,
    suggestion: "open the bundle's report to see why",
  });
}
