import type { ClauseResult, ClauseStatus } from '../clause.js';
import { createError } from '../errors.js';
import { joinFolds } from '../fold/join.js';
import { FOLD_WARNINGS, reportOnFold } from '../fold/report.js';
import { inSpecOrder } from '../order.js';
import { buildResult, type VerificationResult, type Warning } from '../result.js';
import type { TestCounts } from '../tests.js';
import { applyWaivers, UNUSED_WAIVER, warnOfUnusedWaivers } from '../waivers.js';
import { mismatchesIn, type ShardResult } from './mismatches.js';

const GRAVITY: Record<ClauseStatus, number> = { proven: 0, skipped: 1, not_proven: 2, violated: 3 };
const RECOUNTED: string[] = [...Object.values(FOLD_WARNINGS), UNUSED_WAIVER];
const NO_COVERAGE: Warning = {
  code: 'coverage-not-merged',
  message: "percentages of coverage cannot be added, so they are only in each shard's own result",
};

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function addTests(a: TestCounts, b: TestCounts): TestCounts {
  const { total, passed, failed, skipped } = a;
  return { total: total + b.total, passed: passed + b.passed, failed: failed + b.failed, skipped: skipped + b.skipped };
}

/** What another stage decided cannot be recounted, so the worst that any shard says of it stands. */
function withOtherStages(folded: readonly ClauseResult[], results: readonly ShardResult[]): ClauseResult[] {
  const byId = new Map(folded.map((clause) => [clause.clauseId, clause]));
  const counted = new Set(folded);
  for (const { clauseResults, shard } of results) {
    const recounted = new Set(shard.folded);
    for (const clause of clauseResults.filter(({ clauseId }) => !recounted.has(clauseId))) {
      const known = byId.get(clause.clauseId);
      const lead = known ? GRAVITY[clause.status] - GRAVITY[known.status] : 1;
      if (lead > 0 || (lead === 0 && known && counted.has(known))) byId.set(clause.clauseId, clause);
    }
  }
  return [...byId.values()];
}

function joinShards(results: readonly [ShardResult, ...ShardResult[]]): VerificationResult {
  const [{ domain, version, specHash, timestamp, shard }] = results;
  const errors = distinct(results.flatMap((result) => result.errors));
  const mismatches = mismatchesIn(results);
  if (mismatches.length > 0) return buildResult({ clauses: [], errors: [...mismatches, ...errors], timestamp });

  const folds = results.flatMap((result) => result.shard.fold ?? []);
  const fold = folds.length > 0 ? folds.reduce(joinFolds) : undefined;
  const counted = fold ? reportOnFold(fold) : { clauses: [], warnings: [] };
  const waived = applyWaivers(counted.clauses, shard.waivers);
  const clauses = inSpecOrder(withOtherStages(waived.clauses, results), fold?.files ?? []);
  const ofShards = results.flatMap(({ warnings, shard: own }) => {
    const recounted = applyWaivers(own.fold ? reportOnFold(own.fold).clauses : [], own.waivers).warnings;
    const isRecounted = ({ code, message }: Warning): boolean =>
      RECOUNTED.includes(code) || recounted.some((warning) => warning.message === message);
    return warnings.filter((warning) => !isRecounted(warning));
  });
  const tests = results.flatMap((result) => result.tests ?? []);
  return buildResult({
    ...{ domain, version, specHash, timestamp, clauses, errors },
    tests: tests.length > 0 ? tests.reduce(addTests) : undefined,
    warnings: [
      ...distinct(ofShards),
      ...counted.warnings,
      ...waived.warnings,
      ...(specHash ? warnOfUnusedWaivers(clauses, shard.waivers) : []),
      ...(results.some(({ coverage }) => coverage) ? [NO_COVERAGE] : []),
    ],
    failOnIncomplete: results.some((result) => result.shard.failOnIncomplete),
    timing: { totalMs: Math.max(...results.map(({ timing }) => timing.totalMs)) },
  });
}

function isShard(result: VerificationResult): result is ShardResult {
  return result.shard !== undefined;
}

/** Joins the results of all shards of a run into the result that one unsharded run would have given. */
export function mergeResults(results: readonly VerificationResult[]): VerificationResult {
  const [first, ...others] = results.filter(isShard).sort((a, b) => a.shard.index - b.shard.index);
  if (first && others.length + 1 === results.length) return joinShards([first, ...others]);
  const message = results.length === 0 ? 'there is no result to merge' : 'a result is not from a sharded run';
  const suggestion = 'merge the files that isl verify --shard I/N --format json wrote';
  const errors = [createError('config_error', message, { stage: 'merge', suggestion })];
  return buildResult({ clauses: [], errors: [...errors, ...distinct(results.flatMap((result) => result.errors))] });
}
