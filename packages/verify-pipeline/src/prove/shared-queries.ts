import type { QueryRecord } from '@isl-lang/smt-bridge/internal';
import type { Finding } from './input-kind.js';

/** Each query once, with every clause that rests on it. */
export function recordsOf(findings: readonly Finding[]): QueryRecord[] {
  const byScript = new Map<string, QueryRecord>();
  for (const { clause, queries = [] } of findings) {
    for (const query of queries) {
      const key = `${query.status} ${query.script}`;
      const record = byScript.get(key) ?? { ...query, clauseIds: [] };
      byScript.set(key, record);
      // Two proofs of one query may differ, and the stored one must bear out every clause.
      if (record.proof === undefined || clause.proofCheck?.trusted === 0) record.proof = query.proof;
      if (record.clauseIds.at(-1) !== clause.clauseId) record.clauseIds.push(clause.clauseId);
    }
  }
  return [...byScript.values()];
}
