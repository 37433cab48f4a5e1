import { describe, expect, it } from 'vitest';
import { applyWaivers, buildResult, createClauseResult, createError, mergeResults } from '../src/index.js';
import { NO_TESTS, reportOnFold, warnOfUnusedWaivers } from '../src/internal.js';
import { foldOf, tally } from './folds.js';

const HELD = foldOf([tally({ held: 1 })]);

/** The result of one shard. `others` are the clause results of stages other than the fold. */
function shard(index, total, options = {}) {
  const {
    fold,
    waivers = [],
    failOnIncomplete = false,
    others = [],
    warnings = [],
    ...parts
  } = { fold: HELD, ...options };
  const counted = reportOnFold(fold ?? foldOf([]));
  const waived = applyWaivers(counted.clauses, waivers);
  const own = waived.clauses.filter(({ clauseId }) => !others.some((other) => other.clauseId === clauseId));
  return buildResult({
    specHash: 'hash',
    clauses: [...own, ...others],
    warnings: [...warnings, ...counted.warnings, ...waived.warnings, ...warnOfUnusedWaivers(waived.clauses, waivers)],
    shard: { index, total, waivers, failOnIncomplete, fold, folded: own.map(({ clauseId }) => clauseId) },
    ...parts,
  });
}

const merge = (...shards) => mergeResults(shards.map((options, at) => shard(at + 1, shards.length, options)));
const counting = (counts, clause = {}, rest = {}) => ({ fold: foldOf([tally(counts, clause)], rest) });

describe('counts', () => {
  it('prove what only one shard saw, under the name and time of the first shard', () => {
    const head = { domain: 'Bank', version: '2', timestamp: 'first' };
    const shards = [
      shard(2, 3, { timestamp: 'second', timing: { totalMs: 9 } }),
      shard(1, 3, { ...counting({}), ...head, timing: { totalMs: 5 } }),
      shard(3, 3, counting({})),
    ];
    const { clauses } = reportOnFold(HELD);
    expect(shards.map(({ exitCode }) => exitCode)).toEqual([2, 2, 2]);
    expect(mergeResults(shards)).toEqual(buildResult({ ...head, specHash: 'hash', clauses, timing: { totalMs: 9 } }));
    expect(mergeResults(shards).verdict).toBe('PROVEN');
  });

  it.each([
    [{ held: 2 }, { held: 2 }, 'PROVEN', 'held on 4 calls'],
    [{ held: 1 }, { violated: 1 }, 'FAILED', 'violated by 1 of 2 calls'],
    [{ violated: 1, held: 1 }, { violated: 1, unknown: 1 }, 'FAILED', 'violated by 2 of 4 calls'],
    [{ unknown: 1, held: 1 }, { unknown: 1 }, 'INCOMPLETE_PROOF', '(2 of 3 calls)'],
    [{ applied: 1 }, { applied: 2 }, 'INCOMPLETE_PROOF', 'always empty, in 3 calls'],
    [{ held: 1, heldInSilence: [['Pay', 1]] }, { heldInSilence: [['Pay', 2]] }, 'INCOMPLETE_PROOF', '(3 of 4 calls)'],
    [{ held: 1, problem: 'prose' }, { problem: 'prose' }, 'INCOMPLETE_PROOF', 'it is informal: prose'],
  ])('add up: %j and %j', (a, b, verdict, reason) => {
    const expected = { verdict, clauseResults: [{ reason: expect.stringContaining(reason) }] };
    expect(merge(counting(a), counting(b))).toMatchObject(expected);
    expect(merge(counting(b), counting(a))).toMatchObject(expected);
  });

  it('trust an empty log if another shard saw the behavior log', () => {
    const logging = counting({ held: 1 }, {}, { loggingBehaviors: ['Pay'] });
    expect(merge(counting({ heldInSilence: [['Pay', 2]] }), logging).clauseResults).toMatchObject([
      { status: 'proven', reason: 'held on 3 calls' },
    ]);
  });

  it('leave out a derived clause that no shard recorded', () => {
    const unrecorded = counting({ unknown: 1, unrecorded: 1 }, { derived: true });
    expect(merge(unrecorded, unrecorded)).toMatchObject({ clauseResults: [], warnings: [{ code: 'never-recorded' }] });
    expect(merge(unrecorded, counting({ held: 1 }, { derived: true }))).toMatchObject({
      clauseResults: [{ status: 'not_proven' }],
      warnings: [],
    });
  });

  it.each([
    [['a', 9], ['b', 1], 'a:9'],
    [['a', 2], ['a', 10], 'a:2'],
    [['a', 2], undefined, 'a:2'],
  ])('cite the earlier of the calls %j and %j', (a, b, traceId) => {
    const citing = (place) => counting({ held: 1, firstHeld: place && { file: place[0], position: place[1] } });
    expect(merge(citing(a), citing(b)).clauseResults).toMatchObject([{ traceId }]);
    expect(merge(citing(b), citing(a)).clauseResults).toMatchObject([{ traceId }]);
  });

  it('cite the first shard if two name their calls alike', () => {
    const citing = (test) => counting({ held: 1, firstHeld: { file: 'a', position: 1, test } });
    expect(merge(citing('one'), citing('two')).clauseResults).toMatchObject([{ test: 'one' }]);
  });
});

describe('what another stage decided', () => {
  const decided = (status, clauseId, reason = 'decided') => ({
    others: [createClauseResult({ clauseId, type: 'policy', expression: 'p', status, reason })],
  });

  it.each([
    ['proven', 'skipped'],
    ['proven', 'not_proven'],
    ['proven', 'violated'],
    ['skipped', 'not_proven'],
    ['skipped', 'violated'],
    ['not_proven', 'violated'],
  ])('is, of %s and %s, the worse', (better, worse) => {
    const expected = [{ clauseId: 'c' }, { clauseId: 'p', status: worse }];
    expect(merge(decided(better, 'p'), decided(worse, 'p')).clauseResults).toMatchObject(expected);
    expect(merge(decided(worse, 'p'), decided(better, 'p')).clauseResults).toMatchObject(expected);
  });

  it.each([
    [{ held: 1 }, 'not_proven', 'not_proven', 'decided'],
    [{ held: 1 }, 'proven', 'proven', 'decided'],
    [{ violated: 1 }, 'proven', 'violated', 'violated by 1 of 2 calls'],
  ])('replaces the counts %j with %s unless they are worse', (counts, said, status, reason) => {
    expect(merge(counting(counts), decided(said, 'c')).clauseResults).toMatchObject([{ status, reason }]);
  });

  it('is worded by the first of the shards that agree', () => {
    const { clauseResults } = merge(decided('proven', 'p', 'one'), decided('proven', 'p', 'two'));
    expect(clauseResults).toMatchObject([{ clauseId: 'c' }, { reason: 'one' }]);
  });

  it('takes its place in the order of the specs', () => {
    const inFile = (file) => ({ sourceLocation: { file, line: 1, column: 1 } });
    const others = [{ ...decided('proven', 'p').others[0], ...inFile('a.isl') }];
    const options = { ...counting({ held: 1 }, inFile('b.isl'), { files: ['a.isl', 'b.isl'] }), others };
    expect(merge(options, options).clauseResults).toMatchObject([{ clauseId: 'p' }, { clauseId: 'c' }]);
  });
});

describe('the rest of a result', () => {
  it('adds up the tests', () => {
    const [a, b] = [
      { total: 6, passed: 3, failed: 1, skipped: 2 },
      { total: 9, passed: 4, failed: 1, skipped: 4 },
    ];
    expect(merge({ tests: a }, {}, { tests: b })).toMatchObject({
      verdictReason: '2 tests failed',
      tests: { total: 15, passed: 7, failed: 2, skipped: 6 },
    });
    expect(merge({}, { tests: NO_TESTS }).verdictReason).toBe('no test passed');
  });

  it('keeps each error once', () => {
    const [a, b] = [createError('trace_error', 'a'), createError('timeout', 'b')];
    expect(merge({}, { errors: [a] }, { errors: [{ ...a }, b] })).toMatchObject({
      verdict: 'INCOMPLETE_PROOF',
      errors: [a, b],
    });
  });

  it('fails on an incomplete proof if any shard was to', () => {
    expect(merge(counting({}), { ...counting({}), failOnIncomplete: true }).verdict).toBe('FAILED');
  });

  it('keeps the error of shards that read no spec, and does not call their waivers unused', () => {
    const errors = [createError('spec_error', 'no spec')];
    const stopped = { fold: undefined, specHash: undefined, errors, waivers: [{ clause: 'c', reason: 'r' }] };
    expect(merge(stopped, stopped)).toMatchObject({ verdict: 'FAILED', clauseResults: [], errors, warnings: [] });
  });

  it('counts the warnings of the fold and of waivers anew, and keeps the others once', () => {
    const waivers = ['c', 'd', 'gone'].map((clause) => ({ clause, reason: 'known' }));
    const slow = { code: 'slow', message: 'it was slow' };
    const tallies = [tally({ violated: 1 }), tally({ violated: 2 }, { clauseId: 'd' })];
    const options = (...strays) => ({ fold: foldOf(tallies, { strays }), waivers, warnings: [slow] });
    const typo = { name: 'Pya', count: 1, closest: 'Pay' };
    const { clauseResults, warnings } = merge(options(typo), options({ name: 'Zip', count: 1 }, typo));
    expect(clauseResults).toMatchObject([{ status: 'skipped' }, { status: 'skipped' }]);
    expect(warnings.map(({ message }) => message)).toEqual([
      'it was slow',
      "2 calls of 'Pya', which no spec declares; did you mean 'Pay'?",
      "1 call of 'Zip', which no spec declares",
      'the waived clause c is violated by 2 of 2 calls',
      'the waived clause d is violated by 4 of 4 calls',
      "the waiver of 'gone' matches no clause; correct or remove it",
    ]);
  });

  it('says that coverage is left out', () => {
    const { coverage, warnings } = merge({}, { coverage: { lines: 1, statements: 1, functions: 1, branches: 1 } });
    const message = "percentages of coverage cannot be added, so they are only in each shard's own result";
    expect([coverage, warnings]).toEqual([undefined, [{ code: 'coverage-not-merged', message }]]);
  });
});

describe('refuses', () => {
  const refusal = (message, suggestion) => ({
    category: 'config_error',
    recoverable: false,
    stage: 'merge',
    message,
    suggestion,
  });
  const refused = (...errors) => ({ verdict: 'FAILED', clauseResults: [], errors });
  const own = createError('trace_error', 'a bad line');
  const waiving = (clause, behavior?) => ({ waivers: [{ clause, behavior, reason: 'r' }] });

  it.each([
    ['a different number of shards', {}, 3, {}],
    ['a different spec', {}, 2, { specHash: 'other' }],
    ['different waivers', {}, 2, waiving('c')],
    ['different waivers', waiving('d'), 2, waiving('c')],
    ['different waivers', waiving('c'), 2, waiving('c', 'Pay')],
    ['different clauses', {}, 2, counting({ held: 1 }, { clauseId: 'd' })],
    ['different clauses', {}, 2, counting({ held: 1 }, { expression: 'true' })],
    ['different clauses', {}, 2, { fold: undefined }],
  ])('a shard that was run with %s (%#)', (what, first, total, second) => {
    const suggestion = 'run every shard on the same commit, with the same version of isl and the same options';
    expect(mergeResults([shard(2, total, { ...second, errors: [own] }), shard(1, 2, first)])).toMatchObject(
      refused(refusal(`shard 2/${total} was run with ${what} than shard 1/2`, suggestion), own),
    );
  });

  const missing = (which) =>
    refusal(`of 3 shards, ${which} missing`, 'merge the results of all shards, failed ones too');
  const repeated = (which) => refusal(`of 3 shards, ${which} given more than once`, 'give each result file once');
  it.each([
    [[1, 2], [missing('3 is')]],
    [[2], [missing('1, 3 are')]],
    [[1, 2, 2, 3], [repeated('2 is')]],
    [
      [1, 1, 3],
      [missing('2 is'), repeated('1 is')],
    ],
  ])('the shards %j of three', (indexes, errors) => {
    expect(mergeResults(indexes.map((index) => shard(index, 3)))).toMatchObject(refused(...errors));
  });

  const whole = shard(1, 1, { shard: undefined, errors: [own] });
  it.each([
    ['there is no result to merge', [], []],
    ['a result is not from a sharded run', [whole], [own]],
    ['a result is not from a sharded run', [shard(1, 1), whole, whole], [own]],
  ])('when %s (%#)', (message, results, errors) => {
    const suggestion = 'merge the files that isl verify --shard I/N --format json wrote';
    expect(mergeResults(results)).toMatchObject(refused(refusal(message, suggestion), ...errors));
  });
});
