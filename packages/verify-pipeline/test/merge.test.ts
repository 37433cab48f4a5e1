import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BANK_SPEC, bankTests, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { createClauseResult, defaultStages, formatResult, mergeResults, verify } from '../dist/index.js';

const SPEC = BANK_SPEC.replace('pre {', 'invariants { passphrase never_logged }\n pre {');
const stored = (result) => JSON.parse(formatResult(result, 'json'));
const comparable = (result) => {
  const { timestamp, timing, warnings, ...rest } = stored(result);
  return { ...rest, warnings: warnings.map((warning) => JSON.stringify(warning)).sort() };
};

const quiet = { input: { id: 'a', amount: 5, passphrase: 'open-sesame' }, logs: [] };
const CALLS = [
  withdrawal(5, 95, quiet),
  withdrawal(5, 95, { ...quiet, logs: ['paid'], test: 'logs a line' }),
  { ...refusal, input: { ...refusal.input, passphrase: 'open-sesame' }, logs: [] },
];
const ODD_CALLS = [
  withdrawal(10, 89, { test: 'charges a fee' }),
  withdrawal(120),
  withdrawal(5, 95, { before: undefined, after: undefined }),
  { ...refusal, error: { code: 'OTHER' } },
  { v: 1, behavior: 'Withdrw', input: {} },
];

async function inShards(config, traces, total, stages) {
  const results = [];
  for (let index = 1; index <= total; index++) {
    const own = traces.flatMap(([shard, calls], at) =>
      shard % total === index - 1 ? [[`t/${at}.jsonl`, jsonl(...calls)]] : [],
    );
    const cwd = folderWith({ 'bank.isl': SPEC, 't/.keep': '', ...Object.fromEntries(own) });
    results.push(
      stored(
        await verify({ spec: 'bank.isl', cwd, traces: { dir: 't' }, shard: { index, total }, ...config }, {}, stages),
      ),
    );
  }
  return results;
}

const ALL_GOOD = CALLS.map((call, at) => [at, [call]]);

it('gives what the unsharded run gives', async () => {
  const call = fc.oneof({ arbitrary: fc.constantFrom(...CALLS), weight: 8 }, fc.constantFrom(...ODD_CALLS));
  const traces = fc.array(fc.tuple(fc.nat(11), fc.array(call, { maxLength: 3 })), { maxLength: 6 });
  const config = fc.record({
    waivers: fc.subarray(
      ['result == old(Account.lookup(id).balance) - amount', 'unused'].map((clause) => ({ clause, reason: 'r' })),
    ),
    ci: fc.record({ failOnIncomplete: fc.boolean() }),
  });
  const verdicts = new Set();
  await fc.assert(
    fc.asyncProperty(traces, fc.integer({ min: 1, max: 4 }), config, async (files, total, options) => {
      const [whole] = await inShards({ ...options, shard: undefined }, files, 1);
      const merged = mergeResults((await inShards(options, files, total)).reverse());
      expect(comparable(merged)).toEqual(comparable(whole));
      verdicts.add(merged.verdict);
    }),
    { numRuns: 150 },
  );
  expect(verdicts.size).toBe(3);
});

it('proves what only one shard saw, while no shard alone says PROVEN', async () => {
  const shards = await inShards({}, [...ALL_GOOD, [0, CALLS]], 4);
  expect(shards.map(({ exitCode }) => exitCode)).toEqual([2, 2, 2, 2]);
  expect(shards[0].verdictReason).toBe('this is only shard 1/4; isl merge gives the verdict');
  expect(JSON.stringify(shards)).not.toContain('open-sesame');
  expect(mergeResults(await inShards({}, ALL_GOOD, 4)).verdict).toBe('PROVEN');
});

it('keeps the worst that another stage said in any shard', async () => {
  const policy = {
    name: 'policy',
    run: ({ config }) => ({
      clauses: [
        createClauseResult({
          clauseId: 'p',
          type: 'policy',
          expression: 'p',
          status: config.shard.index === 2 ? 'violated' : 'proven',
        }),
      ],
    }),
  };
  expect(mergeResults(await inShards({}, ALL_GOOD, 3, [...defaultStages, policy])).verdict).toBe('FAILED');
  const fewer = defaultStages.filter(({ name }) => name !== 'invariant_checker');
  expect(mergeResults(await inShards({}, ALL_GOOD, 3, fewer)).verdict).toBe('INCOMPLETE_PROOF');
});

it('refuses what is not each shard of one run, once', async () => {
  const [a, b, c] = await inShards({}, ALL_GOOD, 3);
  const third = async (config) => (await inShards(config, ALL_GOOD, 3))[2];
  const cases = [
    [[a, c], 'of 3 shards, 2 is missing'],
    [[a, b, b, c], '2 is given more than once'],
    [[a, b, await third({ spec: { path: 'bank.isl', content: SPEC.replace('> 0', '> 1') } })], 'a different spec'],
    [[a, b, await third({ spec: 'absent.isl' })], 'a different spec'],
    [[a, b, await third({ waivers: [{ clause: 'amount > 0', reason: 'r' }] })], 'different waivers'],
    [[a, b, c, await third({ shard: undefined })], 'not from a sharded run'],
    [[a, (await inShards({}, ALL_GOOD, 2))[1]], 'a different number of shards'],
    [[], 'no result'],
  ];
  for (const [results, message] of cases) {
    const { verdict, errors } = mergeResults(results);
    expect([verdict, errors[0].message]).toEqual(['FAILED', expect.stringContaining(message)]);
  }
});

describe.each(['vitest', 'jest', 'mocha', 'node:test'])('with %s', (framework) => {
  const [head, paysOut, refuses] = bankTests(framework).split(/(?=it\(')/);
  const tests = { 'test/a.test.js': head + paysOut, 'test/b.test.js': head + refuses };
  it.each([[undefined], ['test']])('runs each test once, with more shards than files (pattern %s)', async (pattern) => {
    const cwd = project(framework, tests, { files: { 'bank.isl': BANK_SPEC } });
    const run = (shard) => verify({ spec: 'bank.isl', cwd, tests: { pattern }, shard });
    const shards = [];
    for (const index of [1, 2, 3]) shards.push(stored(await run({ index, total: 3 })));
    expect(shards.flatMap(({ errors }) => errors)).toEqual([]);
    expect(shards.map((result) => result.tests.total).sort()).toEqual([0, 1, 1]);
    const merged = mergeResults(shards);
    expect([merged.verdict, merged.tests.passed]).toEqual(['PROVEN', 2]);
    if (framework === 'node:test') expect(comparable(merged)).toEqual(comparable(await run(undefined)));
  });
});

it.each(['mocha', 'mocha --parallel'])(
  'splits the files of %s, and keeps root hooks in every shard',
  async (script) => {
    const needsHook = `it('t', () => assert.ok(${script === 'mocha' ? 'globalThis.ready' : 'process.pid'}));`;
    const tests = {
      'test/a.js': 'before(() => { globalThis.ready = true; });',
      'test/b.js': needsHook,
      'test/c.js': needsHook,
    };
    const cwd = project('mocha', tests, { script, files: { 'bank.isl': BANK_SPEC } });
    for (const index of [1, 2]) {
      const { tests: counts, errors } = await verify({ spec: 'bank.isl', cwd, shard: { index, total: 2 } });
      expect([counts.total, counts.passed, errors]).toEqual([1, 1, []]);
    }
  },
);
