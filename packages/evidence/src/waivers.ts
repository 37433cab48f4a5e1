import * as z from 'zod';
import { type ClauseResult, createClauseResult } from './clause.js';
import type { Warning } from './result.js';

export const waiverSchema = z.strictObject({
  clause: z.string().min(1).describe('The text of the clause, or its id. The text stays right when lines move.'),
  behavior: z.string().optional().describe('Narrows the waiver to the clauses of one behavior or entity.'),
  reason: z.string().regex(/\S/, 'a waiver needs a reason').describe('Why the clause need not be proven.'),
});
export type Waiver = z.infer<typeof waiverSchema>;

export const UNUSED_WAIVER = 'unused-waiver';

function squeezed(text: string): string {
  return text.trim().replace(/^- /, '').replace(/\s+/g, ' ');
}

function covers({ clause, behavior }: Waiver, result: ClauseResult): boolean {
  // Otherwise a waiver could excuse the very seal that it breaks.
  if (result.type === 'seal') return false;
  const isNamed = clause === result.clauseId || squeezed(clause) === squeezed(result.expression);
  return isNamed && (behavior === undefined || behavior === (result.behavior ?? result.entity));
}

/** A waived clause is skipped. One that was violated is also warned about, so that a waiver hides no failure. */
export function applyWaivers(
  results: readonly ClauseResult[],
  waivers: readonly Waiver[],
): { clauses: ClauseResult[]; warnings: Warning[] } {
  const warnings: Warning[] = [];
  const clauses = results.map((result: ClauseResult): ClauseResult => {
    const waiver = waivers.find((candidate) => covers(candidate, result));
    if (!waiver) return result;
    const { clauseId, type, behavior, entity, outcome, expression, derived, sourceLocation, calls } = result;
    if (result.status === 'violated') {
      warnings.push({
        code: 'waived-violation',
        message: `the waived clause ${clauseId} is ${result.reason ?? 'violated'}`,
        location: sourceLocation,
      });
    }
    return createClauseResult({
      clauseId,
      type,
      behavior,
      entity,
      outcome,
      expression,
      derived,
      sourceLocation,
      calls,
      status: 'skipped',
      reason: `waived: ${waiver.reason}`,
    });
  });
  return { clauses, warnings };
}

export function warnOfUnusedWaivers(results: readonly ClauseResult[], waivers: readonly Waiver[]): Warning[] {
  return waivers
    .filter((waiver) => !results.some((result) => covers(waiver, result)))
    .map(({ clause }) => ({
      code: UNUSED_WAIVER,
      message: `the waiver of '${clause}' matches no clause; correct or remove it`,
    }));
}
