import * as z from 'zod';
import { clauseResultSchema, counterexampleSchema, unknownCategorySchema } from '../clause.js';

const count = z.int().nonnegative();
const citation = z.object({ file: z.string(), position: z.number(), test: z.string().optional() });

const tallySummarySchema = z.object({
  clause: clauseResultSchema.pick({
    clauseId: true,
    type: true,
    behavior: true,
    entity: true,
    outcome: true,
    expression: true,
    derived: true,
    sourceLocation: true,
  }),
  /** Why the clause is informal, if it is. */
  problem: z.string().optional(),
  /** Calls that it applied to, whether or not they exercised it. */
  applied: count,
  held: count,
  violated: count,
  unknown: count,
  /** Of the unknown calls, those that did not record what a derived clause is about. */
  unrecorded: count,
  /** By behavior, the calls on which it held only if their empty log can be trusted. */
  heldInSilence: z.array(z.tuple([z.string(), count])),
  firstHeld: citation.optional(),
  firstViolation: citation.extend({ counterexample: counterexampleSchema }).optional(),
  firstUnknown: citation
    .extend({ category: unknownCategorySchema, reason: z.string(), suggestion: z.string().optional() })
    .optional(),
});

/** What some calls say about each clause, before it becomes a status. Unlike statuses, two of these can be added. */
export const foldSummarySchema = z.object({
  /** The spec files, in the order of the report. */
  files: z.array(z.string()),
  tallies: z.array(tallySummarySchema),
  calledBehaviors: z.array(z.string()),
  /** The behaviors that logged a line in any call, and so are known to log where it is recorded. */
  loggingBehaviors: z.array(z.string()),
  /** Calls of behaviors that no spec declares. */
  strays: z.array(z.object({ name: z.string(), count, closest: z.string().optional() })),
});

export type Citation = z.infer<typeof citation>;
export type TallySummary = z.infer<typeof tallySummarySchema>;
export type FoldSummary = z.infer<typeof foldSummarySchema>;
