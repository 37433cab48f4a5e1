import * as z from 'zod';
import { locationSchema } from './errors.js';
import type { Belnap, TriState } from './logic.js';
import type { Json } from './values.js';

const json = z.unknown() as z.ZodType<Json>;

export const unknownCategorySchema = z.enum([
  'missing_trace',
  'missing_data',
  'evaluation_error',
  'unsupported_expr',
  'timeout',
  'smt_unknown',
]);
export type UnknownCategory = z.infer<typeof unknownCategorySchema>;

export const counterexampleSchema = z.object({
  input: json,
  result: json.optional(),
  error: z.object({ code: z.string(), message: z.string().optional() }).optional(),
  /** `left` and `right` of the failed comparison, and whatever else locates the failure. */
  values: z.record(z.string(), json).optional(),
  /** True only if the real code did this. */
  confirmed: z.boolean(),
});
export type Counterexample = z.infer<typeof counterexampleSchema>;

export const clauseResultSchema = z.object({
  clauseId: z.string(),
  type: z.enum([
    'precondition',
    'postcondition',
    'invariant',
    'safety',
    'termination',
    'property',
    'equivalence',
    'test',
    'tool',
    'policy',
    'seal',
  ]),
  behavior: z.string().optional(),
  entity: z.string().optional(),
  outcome: z.string().optional(),
  expression: z.string(),
  /** Follows from a declaration, such as a field's type, and was not written as a clause. */
  derived: z.boolean().optional(),
  status: z.enum(['proven', 'violated', 'not_proven', 'skipped']),
  triStateResult: z.union([z.boolean(), z.literal('unknown')]),
  belnap: z.enum(['T', 'F', 'N', 'B']),
  basis: z.enum(['observed', 'generated', 'proved', 'inspected']).optional(),
  /** The stable code of a finding about a test, a tool or a proof. */
  rule: z.string().optional(),
  reason: z.string().optional(),
  suggestion: z.string().optional(),
  unknownCategory: unknownCategorySchema.optional(),
  calls: z.object({ held: z.number(), violated: z.number(), unknown: z.number() }).optional(),
  /** The call that the status cites. */
  traceId: z.string().optional(),
  test: z.string().optional(),
  counterexample: counterexampleSchema.optional(),
  /** How many steps the solver's proof has, and how many of them the kernel could not check. */
  proofCheck: z.object({ steps: z.number(), trusted: z.number() }).optional(),
  sourceLocation: locationSchema.optional(),
});
export type ClauseResult = z.infer<typeof clauseResultSchema>;
export type ClauseStatus = ClauseResult['status'];

const TRUTH: Record<ClauseStatus, { triStateResult: TriState; belnap: Belnap }> = {
  proven: { triStateResult: true, belnap: 'T' },
  violated: { triStateResult: false, belnap: 'F' },
  not_proven: { triStateResult: 'unknown', belnap: 'N' },
  skipped: { triStateResult: 'unknown', belnap: 'N' },
};

/** Completes a clause result with the truth values that its status stands for. */
export function createClauseResult(clause: Omit<ClauseResult, 'triStateResult' | 'belnap'>): ClauseResult {
  return { ...clause, ...TRUTH[clause.status] };
}

export interface ClauseCounts {
  total: number;
  proven: number;
  violated: number;
  notProven: number;
  skipped: number;
}

export function countClauses(clauses: readonly ClauseResult[]): ClauseCounts {
  const count = (status: ClauseStatus): number => clauses.filter((clause) => clause.status === status).length;
  return {
    total: clauses.length,
    proven: count('proven'),
    violated: count('violated'),
    notProven: count('not_proven'),
    skipped: count('skipped'),
  };
}

/** Stands for whatever a file or folder may claim, so that what was not read keeps the gate closed. */
export function unreadClause(file: string, reason: string, suggestion: string): ClauseResult {
  return createClauseResult({
    clauseId: `${file}_unread`,
    type: 'property',
    behavior: file,
    expression: 'it holds something to prove',
    status: 'not_proven',
    unknownCategory: 'missing_data',
    reason,
    suggestion,
    sourceLocation: { file, line: 1, column: 1 },
  });
}
