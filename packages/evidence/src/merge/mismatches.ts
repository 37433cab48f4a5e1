import { createError, type PipelineError } from '../errors.js';
import type { VerificationResult } from '../result.js';
import type { Shard } from '../shard.js';

export type ShardResult = VerificationResult & { shard: Shard };

const SAME_CHECKOUT = 'run every shard on the same commit, with the same version of isl and the same options';

/** What all shards of one run have in common. */
const SHARED: [what: string, of: (result: ShardResult) => unknown][] = [
  ['a different number of shards', ({ shard }) => shard.total],
  ['a different spec', ({ specHash }) => specHash],
  ['different waivers', ({ shard }) => shard.waivers.map(({ clause, behavior }) => [clause, behavior])],
  ['different clauses', ({ shard }) => shard.fold?.tallies.map(({ clause }) => [clause.clauseId, clause.expression])],
];

function nameOf({ shard: { index, total } }: ShardResult): string {
  return `shard ${index}/${total}`;
}

function refusal(message: string, suggestion: string): PipelineError {
  return createError('config_error', message, { stage: 'merge', suggestion });
}

/** Why these results are not the shards of one run, each exactly once. */
export function mismatchesIn(results: readonly [ShardResult, ...ShardResult[]]): PipelineError[] {
  const [first] = results;
  for (const [what, of] of SHARED) {
    const odd = results.find((result) => JSON.stringify(of(result)) !== JSON.stringify(of(first)));
    if (odd) return [refusal(`${nameOf(odd)} was run with ${what} than ${nameOf(first)}`, SAME_CHECKOUT)];
  }
  const { total } = first.shard;
  const indexes = Array.from({ length: total }, (_: unknown, at: number): number => at + 1);
  const timesGiven = (index: number): number => results.filter(({ shard }) => shard.index === index).length;
  const faults: [number[], string, string][] = [
    [indexes.filter((index) => timesGiven(index) === 0), 'missing', 'merge the results of all shards, failed ones too'],
    [indexes.filter((index) => timesGiven(index) > 1), 'given more than once', 'give each result file once'],
  ];
  return faults
    .filter(([found]) => found.length > 0)
    .map(([found, fault, suggestion]) =>
      refusal(`of ${total} shards, ${found.join(', ')} ${found.length > 1 ? 'are' : 'is'} ${fault}`, suggestion),
    );
}
