import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { BANK_SPEC, bankTests, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { createClauseResult, createDefaultConfig, defaultStages, verify } from '../src/index.js';

const GOOD = [withdrawal(30), refusal];
const inMemory = (calls, more = {}) => ({ spec: BANK_SPEC, traces: { calls }, ...more });
const bank = (framework, body, files = {}) =>
  project(framework, { 'test/bank.test.js': body }, { files: { 'bank.isl': BANK_SPEC, ...files } });

describe.each(['vitest', 'jest', 'mocha', 'node:test'])('with %s', (framework) => {
  it('proves a right implementation', async () => {
    const result = await verify({ spec: 'bank.isl', cwd: bank(framework, bankTests(framework)) });
    expect(result).toMatchObject({ verdict: 'PROVEN', score: 100, tests: { passed: 2 } });
  });

  it('fails a wrong one whose tests are green, and names the test but no secret', async () => {
    const result = await verify({ spec: 'bank.isl', cwd: bank(framework, bankTests(framework, 1)) });
    expect(result).toMatchObject({ verdict: 'FAILED', tests: { passed: 2, failed: 0 } });
    expect(result.clauseResults.filter(({ status }) => status === 'violated')).toMatchObject([
      { clauseId: 'Withdraw_post_success_12', test: 'pays out', counterexample: { values: { left: 69, right: 70 } } },
    ]);
    expect(JSON.stringify(result)).not.toContain('open-sesame');
  });
});

describe('a test run', () => {
  const body = bankTests('node:test');

  it('counts no old trace, and removes its own', async () => {
    const cwd = bank(
      'node:test',
      "it('a', () => require('node:fs').writeFileSync('dir.txt', process.env.ISL_TRACE_DIR));",
      {
        'old/a.jsonl': jsonl(...GOOD),
        '.verify-pipeline/traces/a.jsonl': jsonl(...GOOD),
      },
    );
    const result = await verify({ spec: 'bank.isl', cwd, tests: { env: { ISL_TRACE_DIR: path.join(cwd, 'old') } } });
    expect(result.verdict).toBe('INCOMPLETE_PROOF');
    expect(existsSync(readFileSync(path.join(cwd, 'dir.txt'), 'utf8'))).toBe(false);
  });

  it('fails on a failed test, whose message loses its secrets', async () => {
    const cwd = bank('node:test', `${body}\nit('b', () => { throw new Error('said open-sesame'); });`);
    const seen = [];
    const result = await verify(
      { spec: 'bank.isl', cwd },
      { afterStage: (_, stage) => seen.push(JSON.stringify(stage)) },
    );
    expect(result).toMatchObject({
      verdict: 'FAILED',
      score: 0,
      errors: [{ category: 'test_failure', message: expect.stringContaining('said [REDACTED]') }],
    });
    expect(JSON.stringify([result, seen])).not.toContain('open-sesame');
  });

  it('is not PROVEN when it times out after every clause held', async () => {
    const cwd = bank('node:test', `${body}\nit('hangs', () => new Promise(() => setInterval(() => {}, 99)));`);
    const result = await verify({ spec: 'bank.isl', cwd, tests: { timeout: 1500 } });
    expect(result.errors).toContainEqual(expect.objectContaining({ category: 'timeout', recoverable: true }));
    expect(result.verdict).not.toBe('PROVEN');
  });

  it('proves nothing with traces off', async () => {
    const result = await verify({ spec: 'bank.isl', cwd: bank('node:test', body), traces: { enabled: false } });
    expect(result).toMatchObject({ verdict: 'INCOMPLETE_PROOF', summary: { proven: 0 }, tests: { passed: 2 } });
  });
});

describe('hooks', () => {
  it('see each stage in order, and each clause once', async () => {
    const [events, clauses] = [[], []];
    const result = await verify(inMemory([withdrawal(30, 69), refusal]), {
      beforeStage: async (stage) => events.push(stage),
      afterStage: async (_, { status }) => events.push(status),
      onClauseEvaluated: async ({ clauseId }) => clauses.push(clauseId),
    });
    expect(events.join(' ')).toContain(
      'setup passed test_runner skipped trace_collector passed postcondition_evaluator failed invariant_checker passed',
    );
    expect(clauses.sort()).toEqual(result.clauseResults.map(({ clauseId }) => clauseId).sort());
    expect(result.stages.postconditionEvaluator.error.category).toBe('postcondition_violation');
  });

  it('cannot change a clause', async () => {
    const onClauseEvaluated = (clause) => Object.assign(clause, { status: 'proven' });
    const afterStage = (_, { output }) => output?.evidence?.forEach(onClauseEvaluated);
    expect((await verify(inMemory([withdrawal(30, 69)]), { onClauseEvaluated, afterStage })).verdict).toBe('FAILED');
  });

  it('fail the run when they throw', async () => {
    const result = await verify(inMemory(GOOD), { afterStage: () => Promise.reject(new Error('full disk')) });
    expect(result.verdict).toBe('FAILED');
    expect(result.errors[0]).toMatchObject({
      category: 'internal_error',
      message: 'the afterStage hook threw: full disk',
    });
  });
});

describe('stages', () => {
  it('can be added, and count towards the verdict', async () => {
    const clause = createClauseResult({ clauseId: 'mine', type: 'property', expression: 'x', status: 'violated' });
    const result = await verify(inMemory(GOOD), {}, [
      ...defaultStages,
      { name: 'my_rule', run: () => ({ clauses: [clause] }) },
    ]);
    expect(result).toMatchObject({ verdict: 'FAILED', stages: { myRule: { status: 'failed' } } });
  });

  it.each(['setup', 'postcondition_evaluator', 'invariant_checker'])('give no PROVEN without %s', async (name) => {
    const result = await verify(
      inMemory(GOOD),
      {},
      defaultStages.filter((stage) => stage.name !== name),
    );
    expect(result.verdict).toBe('INCOMPLETE_PROOF');
  });

  const violated = createClauseResult({ clauseId: 'mine', type: 'property', expression: 'x', status: 'violated' });

  it.each([
    [{ clauseResults: [violated] }, 'clauseResults'],
    [{ clauses: [{ ...violated, status: 'failed' }] }, 'clauses.0.status'],
    [{ revised: [violated] }, 'it revises mine'],
    [{ errors: ['too slow'] }, 'errors.0'],
    [false, 'its report'],
  ])('fail the run when they report %j', async (report, words) => {
    const result = await verify(inMemory(GOOD), {}, [...defaultStages, { name: 'mine', run: () => report }]);
    expect(result).toMatchObject({
      verdict: 'FAILED',
      errors: [{ category: 'internal_error', message: expect.stringContaining(words) }],
    });
  });

  it('all run before the bundle is written', async () => {
    const [cwd, last] = [folderWith({}), { name: 'mine', isFinal: true, run: () => ({ clauses: [violated] }) }];
    await verify({ ...inMemory(GOOD), cwd, proofBundle: { outputDir: 'proof' } }, {}, [...defaultStages, last]);
    expect(JSON.parse(readFileSync(path.join(cwd, 'proof/results/verification.json'), 'utf8')).verdict).toBe('FAILED');
  });

  it('lose no trace error without the stage that reports them', async () => {
    const result = await verify(
      inMemory([...GOOD, { v: 1 }]),
      {},
      defaultStages.filter(({ name }) => name !== 'trace_collector'),
    );
    expect(result).toMatchObject({ verdict: 'INCOMPLETE_PROOF', errors: [{ category: 'trace_error' }] });
  });

  it('fail the run when they throw', async () => {
    const result = await verify(inMemory(GOOD), {}, [...defaultStages, { name: 'mine', run: () => JSON.parse('{') }]);
    expect(result).toMatchObject({ verdict: 'FAILED', errors: [{ category: 'internal_error', stage: 'mine' }] });
  });
});

describe('options', () => {
  it('have the documented defaults', () => {
    expect(createDefaultConfig('a.isl')).toEqual({
      spec: 'a.isl',
      tests: { timeout: 60000, coverage: false },
      traces: { enabled: true, maxEvents: 10000, redactPii: true },
      ci: { enabled: false, failOnIncomplete: false },
    });
  });

  it('turn INCOMPLETE_PROOF into FAILED, and write the CI output all the same', async () => {
    const cwd = folderWith({});
    await verify(
      inMemory([withdrawal(30)], { cwd, ci: { enabled: true, failOnIncomplete: true, outputPath: 'out/ci.json' } }),
    );
    expect(JSON.parse(readFileSync(path.join(cwd, 'out/ci.json'), 'utf8'))).toMatchObject({
      verdict: 'FAILED',
      exitCode: 1,
    });
  });

  it('waive a clause with its reason', async () => {
    const waivers = [{ clause: 'amount > Account.lookup(id).balance', reason: 'tested by the bank' }];
    const result = await verify(inMemory([withdrawal(30)], { waivers }));
    expect(result).toMatchObject({ verdict: 'PROVEN', summary: { skipped: 1 } });
    expect(result.stages.postconditionEvaluator.output.summary.skipped).toBe(1);
  });

  it("call the user's functions, given or from a module", async () => {
    const cwd = folderWith({ 'fns.cjs': 'exports.twice = (n) => n * 2;' });
    const spec = 'behavior Withdraw {\n post success { result == twice(input.amount) }\n}';
    const verdicts = [];
    for (const functions of ['fns.cjs', { twice: (n) => n * 3 }, undefined, 'gone.js'])
      verdicts.push((await verify(inMemory([withdrawal(4, 8)], { spec, cwd, functions }))).verdict);
    expect(verdicts).toEqual(['PROVEN', 'FAILED', 'INCOMPLETE_PROOF', 'FAILED']);
  });

  it.each(
    ['specs', 'specs/**/*.isl', ['specs/bank.isl', 'specs/more/log.isl', './specs/bank.isl']].map((spec) => [spec]),
  )('take several specs as %j', async (spec) => {
    const cwd = folderWith({
      'specs/bank.isl': BANK_SPEC,
      'specs/more/log.isl': 'domain Log { behavior Note { post { true } } }',
    });
    const result = await verify(inMemory(GOOD, { spec, cwd }));
    expect(result.domain).toBe('Bank, Log');
    expect(result.unknownReasons.map(({ clauseId }) => clauseId)).toEqual(['Note_post_success_1']);
  });
});

describe('bad input', () => {
  const cwd = folderWith({
    'bank.isl': BANK_SPEC,
    'bad.isl': BANK_SPEC.replace('post success', 'psot success'),
    'traces/a.jsonl': `${jsonl(...GOOD)}{"v":1,\n`,
    'empty/x.txt': '',
  });

  it.each([
    [{ spec: 'gone.isl' }, 'FAILED', 'spec_error', 'gone.isl:1'],
    [{ spec: 'empty' }, 'FAILED', 'spec_error', 'empty/*.isl:1'],
    [{ spec: 'bad.isl' }, 'FAILED', 'spec_error', 'bad.isl:12'],
    [{ spec: 'bank.isl', traces: { dir: 'traces' } }, 'INCOMPLETE_PROOF', 'trace_error', 'traces/a.jsonl:3'],
    [{ spec: 'bank.isl', traces: { dir: 'gone' } }, 'INCOMPLETE_PROOF', 'trace_error', 'gone:1'],
  ])('%j is categorised and placed', async (config, verdict, category, place) => {
    const result = await verify({ ...config, cwd });
    expect([
      result.verdict,
      ...result.errors.flatMap((error) => [error.category, `${error.location.file}:${error.location.line}`]),
    ]).toEqual([verdict, category, place]);
  });

  it.each([undefined, null, {}, { spec: 3 }, { spec: 'a', tests: { timeout: -1 } }, { spec: 'a', trace: {} }])(
    '%j is a config_error',
    async (config) => {
      expect(await verify(config)).toMatchObject({ verdict: 'FAILED', errors: [{ category: 'config_error' }] });
    },
  );
});

it('warns of a lock above it and of a time that it cannot use', async () => {
  const root = folderWith({ 'isl.lock.json': '{}', 'app/a.txt': '', 'other/.git/HEAD': '' });
  const codesIn = async (folder) => {
    const spec = 'behavior Ping { post success { result == 1 } }';
    return (await verify({ spec, cwd: `${root}/${folder}`, traces: { calls: [] } })).warnings.map(({ code }) => code);
  };
  expect([await codesIn('app'), await codesIn('other')]).toEqual([['lock-not-checked'], []]);
  vi.stubEnv('SOURCE_DATE_EPOCH', '2026-03-01');
  expect(await codesIn('other')).toEqual(['bad-epoch']);
  vi.unstubAllEnvs();
});
