import type { ShardPosition } from '@isl-lang/evidence';

// @isl:requires Number.isSafeInteger(place) && place >= 0 && Number.isInteger(total) && 1 <= total <= 1000
// @isl:ensures Number.isInteger(result) && 1 <= result <= total
// @isl:ensures place < total implies result === place + 1
function shardOf(place: number, total: number): number {
  return (place % total) + 1;
}

/** Deals the files out in turn. The order is the same on every machine, so each file falls to exactly one shard. */
export function filesOfShard(files: Iterable<string>, { index, total }: ShardPosition): string[] {
  return [...new Set(files)].sort().filter((_, at) => shardOf(at, total) === index);
}
