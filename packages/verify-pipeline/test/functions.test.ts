import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { BANK_SPEC, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import {
  checkInvariants,
  collectTraces,
  evaluatePostconditions,
  loadConfig,
  parseSpec,
  runVerification,
} from '../src/index.js';

const CALLS = [withdrawal(30, 70, { logs: ['for ada@example.com'] }), refusal];
const basePath = folderWith({
  'bank.isl': BANK_SPEC,
  '.verify-pipeline/traces/a.jsonl': jsonl(...CALLS),
  'bad/a.jsonl': jsonl(withdrawal(130)),
});

describe('runVerification', () => {
  it.each([
    [{ specPath: 'bank.isl' }, 0],
    [{ specPath: 'bank.isl', traceDir: 'bad' }, 1],
    [{ specContent: BANK_SPEC, traces: [refusal] }, 2],
    [{ specContent: BANK_SPEC, traces: [] }, 2],
    [{}, 1],
  ])('gives case %# its exit code', async (config, exitCode) => {
    expect((await runVerification({ ...config, basePath })).exitCode).toBe(exitCode);
  });
});

describe('the stage functions', () => {
  const traceDir = path.join(basePath, '.verify-pipeline/traces');
  const domain = parseSpec(BANK_SPEC).spec;

  it('collect, filter and redact calls', async () => {
    expect((await collectTraces({ traceDir })).traces[0].logs).toEqual(['[REDACTED]']);
    expect((await collectTraces({ traceDir, redactPii: false })).traces).toEqual(CALLS);
    expect((await collectTraces({ traceDir, behaviors: ['Other'] })).traces).toEqual([]);
  });

  it('each report on their own clauses', async () => {
    const config = { domain, traces: [withdrawal(130), refusal] };
    expect((await evaluatePostconditions(config)).summary).toMatchObject({ violated: 0, notProven: 0 });
    expect((await checkInvariants(config)).evidence.filter(({ status }) => status === 'violated')).toMatchObject([
      { expression: 'balance >= 0' },
    ]);
  });

  it('pass on the errors of a damaged spec', async () => {
    expect((await checkInvariants({ domain: parseSpec('entity {'), traces: [] })).errors[0].category).toBe(
      'spec_error',
    );
  });
});

describe('isl.config.json', () => {
  const load = (text) => loadConfig(folderWith({ 'isl.config.json': text }));

  it('reads the same with a byte-order mark, tabs and CRLF', async () => {
    expect(await load('\ufeff{\r\n\t"spec": "café.isl"\r\n}\r\n')).toMatchObject({
      config: { spec: 'café.isl' },
      errors: [],
    });
  });

  it.each([
    ['{\n "tests": {\n  "timeuot": 5 } }', 3, "did you mean 'tests.timeout'"],
    ['{\n "failOnIncomplete": true }', 2, "did you mean 'ci.failOnIncomplete'"],
    ['{\n "tests": { "framework": "ava" } }', 2, 'vitest'],
    ['{ "waivers": [\n { "clause": "a" } ] }', 2, 'waivers.0.reason'],
    ['{\n "spec": "a",\n}', 3, 'trailing commas'],
    ['{ "version": 2 }', 1, 'version'],
    ['', 1, 'not valid JSON'],
  ])('places the error in %j', async (text, line, words) => {
    const { errors } = await load(text);
    expect(errors).toMatchObject([{ category: 'config_error', location: { line } }]);
    expect(JSON.stringify(errors)).toContain(words);
  });

  it('may be absent, unless it is named', async () => {
    expect((await loadConfig(basePath)).errors).toEqual([]);
    expect((await loadConfig(basePath, 'other.json')).errors).toMatchObject([{ category: 'config_error' }]);
  });
});
