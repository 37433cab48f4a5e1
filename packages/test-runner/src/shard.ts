import type { ShardPosition } from '@isl-lang/evidence';

/** Deals the files out in turn. The order is the same on every machine, so each file falls to exactly one shard. */
export function filesOfShard(files: Iterable<string>, { index, total }: ShardPosition): string[] {
  return [...new Set(files)].sort().filter((_, at) => at % total === index - 1);
}
