import * as z from 'zod';
import { foldSummarySchema } from './fold/summary.js';
import { waiverSchema } from './waivers.js';

const MAX_SHARDS = 1000;

/** One of `total` parts of a run. `index` counts from 1. */
export interface ShardPosition {
  index: number;
  total: number;
}

const place = z.int().min(1).max(MAX_SHARDS);
const isInRange = ({ index, total }: ShardPosition): boolean => index <= total;
const OUT_OF_RANGE = 'the index of a shard is at most the total';

export const shardPositionSchema = z.strictObject({ index: place, total: place }).refine(isInRange, OUT_OF_RANGE);

/** What `mergeResults` needs besides the rest of the result. */
export const shardSchema = z
  .object({
    index: place,
    total: place,
    waivers: z.array(waiverSchema),
    failOnIncomplete: z.boolean(),
    /** Absent if the run stopped before it read any calls. */
    fold: foldSummarySchema.optional(),
    /** The ids of the clause results that are just what `fold` says. Other stages decided the rest. */
    folded: z.array(z.string()),
  })
  .refine(isInRange, OUT_OF_RANGE);
export type Shard = z.infer<typeof shardSchema>;
