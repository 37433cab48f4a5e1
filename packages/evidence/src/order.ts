import type { ClauseResult } from './clause.js';

/** Sorts by file, in the order of `files`, and then by line. What is in no spec comes last. */
export function inSpecOrder(clauses: readonly ClauseResult[], files: readonly string[]): ClauseResult[] {
  const ranks = new Map<string | undefined, number>([...new Set(files)].map((file, index) => [file, index]));
  const rank = ({ sourceLocation }: ClauseResult): number => ranks.get(sourceLocation?.file) ?? ranks.size;
  const line = ({ sourceLocation }: ClauseResult): number => sourceLocation?.line ?? 0;
  const late = ({ type }: ClauseResult): number => Number(type === 'invariant');
  return clauses.toSorted((a, b) => rank(a) - rank(b) || line(a) - line(b) || late(a) - late(b));
}
