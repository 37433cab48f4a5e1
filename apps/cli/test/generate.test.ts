import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const SPEC = `behavior Halve {
  input { n: Int { min: 0 }, key: String [secret] }
  output { success: Int  errors { NEGATIVE, OFFLINE } }
  post success { 2 * result <= n }
  scenario "ten" { given { n: 10, key: "k" } then { result == 5 } }
  scenario "prose" { when { someone halves it } }
}`;

const halving = (body: string) => `export function halve({ n, key }) {
  if (n < 0) return { ok: false, error: 'NEGATIVE' };
  ${body};
  return Math.floor(n / 2);
}`;

function generate(code: string, flags: string[] = [], files: Record<string, string> = {}) {
  const folder = folderWith({ 'halve.isl': SPEC, 'the code.mjs': code, ...files });
  const args = [
    'verify',
    '--spec',
    'halve.isl',
    '--impl',
    'the code.mjs',
    '--generate',
    '--seed',
    '1',
    '--runs',
    '100',
  ];
  return Object.assign(isl(folder, [...args, '--format', 'json', ...flags]), { folder });
}

test('holds on generated calls, runs the scenarios, names what did not run, and writes no file', () => {
  const { folder, status, json } = generate(halving(''));
  expect(json.clauseResults.filter(({ derived }) => !derived)).toMatchObject([
    { status: 'proven', basis: 'generated', reason: expect.stringMatching(/^held on \d+ generated calls \(seed 1\)$/) },
    { status: 'proven', type: 'test', expression: 'ten' },
  ]);
  expect(json.warnings).toMatchObject([
    { code: 'scenario-not-run', message: expect.stringContaining('"prose"'), location: { line: 6 } },
    { code: 'outcome-not-reached', message: expect.stringContaining('OFFLINE') },
  ]);
  expect([status, readdirSync(folder).sort()]).toEqual([0, ['halve.isl', 'the code.mjs']]);
});

test('keeps a secret out of every format and of the bundle, whose calls give the same result again', () => {
  const secret = 'sesame-opens-it';
  const code = `${halving(`console.log(key); if (key === '${secret}') throw new Error('bad ' + key)`)}
    export const isl = { examples: { Halve: [{ key: '${secret}' }] } };`;
  const reports = ['human', 'ci', 'github', 'sarif', 'junit', 'markdown'].flatMap((name) => [
    '--report',
    `${name}=out/${name}`,
  ]);
  const { folder, status, stdout, stderr } = generate(code, ['--bundle', 'out/bundle', '--full-traces', ...reports]);
  const files = readdirSync(path.join(folder, 'out'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const texts = files.map(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'utf8'));
  expect(status).toBe(1);
  expect([stdout, stderr, ...texts].join()).not.toContain(secret);
  expect(texts.filter((text) => text.includes('replay with --seed 1 --runs 100')).length).toBeGreaterThanOrEqual(6);
  const { clauseResults } = isl(folder, ['bundle', 'verify', 'out/bundle', '--format', 'json']).json;
  expect(clauseResults).toContainEqual(expect.objectContaining({ clauseId: 'bundle_recheck', status: 'proven' }));
});

test('reaches an input that only the solver finds', () => {
  const spec =
    'behavior Halve { input { n: Int, m: Int } post success { 3 * n + 7 * m == 100003 and m > 2000 implies result == 0 } }';
  const { status, json } = generate(halving(''), [], { 'halve.isl': spec });
  const [{ counterexample }] = json.clauseResults.filter((clause) => clause.status === 'violated');
  expect([status, 3 * counterexample.input.n + 7 * counterexample.input.m]).toEqual([1, 100003]);
});

describe('code that does not come back', () => {
  const CALL = String.raw`Halve\(\{ n: 7, key: \[REDACTED\] \}\)`;

  test.each([
    ['an endless loop', 'while (n === 7);', 'timeout', `${CALL} did not finish within 500 ms`],
    ['a promise that never settles', 'if (n === 7) return new Promise(() => {})', 'timeout', `${CALL} did not finish`],
    ['process.exit(0)', 'if (n === 7) process.exit(0)', 'test_failure', `exited with code 0 during ${CALL}`],
    [
      'an unhandled rejection',
      "if (n === 7) Promise.reject(new Error('lost'))",
      'test_failure',
      'nothing handled an error.*lost',
    ],
  ])('%s is a finding, and nothing is proven', (_, body, category, message) => {
    const { status, json } = generate(halving(body), category === 'timeout' ? ['--timeout', '500'] : []);
    expect(json.errors).toMatchObject([
      { category, message: expect.stringMatching(message), suggestion: expect.stringContaining('--seed 1') },
    ]);
    expect([status, json.clauseResults.filter((clause) => clause.status === 'proven')]).toEqual([2, []]);
  });
});

test.each([
  ['export const = 1', [], /^cannot load the code\.mjs: Unexpected token '=' \(the code\.mjs:1\)/],
  ["\nthrow new Error('no settings')", [], /^cannot load the code\.mjs: no settings \(the code\.mjs:2\)/],
  ["import './gone.js'", [], /^cannot load the code\.mjs: Cannot find module 'gone\.js'/],
  ['', ['--impl', 'halve.isl'], /^cannot run halve\.isl: it is not JavaScript or TypeScript/],
  ['', ['--traces', '.'], /cannot be used with/],
])('refuses what it cannot run: %s %j', (code, flags, message) => {
  const { status, json } = generate(code, flags);
  expect([status, json.errors]).toMatchObject([
    1,
    [{ category: 'config_error', message: expect.stringMatching(message) }],
  ]);
});

test('takes its settings from the config, and refuses a seed that nothing would use', () => {
  const config = { spec: 'halve.isl', impl: 'a.mjs', generate: { enabled: true, seed: 5, runs: 40 } };
  const folder = folderWith({
    'halve.isl': SPEC,
    'a.mjs': halving('if (n % 2) return n'),
    'isl.config.json': JSON.stringify(config),
  });
  expect(isl(folder, ['verify'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('replay with --seed 5 --runs 40'),
  });
  expect(isl(folder, ['verify', '--traces', '.', '--seed', '1']).stdout).toContain('add --generate');
});
