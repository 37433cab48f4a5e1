import { cpSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { isl } from '../../apps/cli/test/isl.js';
import { runTests } from '../../packages/test-runner/dist/index.js';
import { folderWith } from '../support/projects.js';

const EXAMPLES = path.join(import.meta.dirname, '../../examples');

describe.each([
  {
    example: 'login',
    right: 'test/adapter.ts',
    buggy: 'buggy/adapter.ts',
    shrunk: /1\. Login.* INVALID_CREDENTIALS, 3 times\n *2\. wait .*\n *3\. Login.* INVALID_CREDENTIALS/,
  },
  {
    example: 'bank',
    right: 'test/adapter.js',
    buggy: 'buggy/adapter.js',
    shrunk: /Transfer\(\{ source: "(\w+)", target: "\1", amount: 1 \}\)/,
  },
  {
    example: 'refund',
    right: 'src/refund.js',
    buggy: 'buggy/refund.js',
    shrunk: /Refund\(\{ paid: \d+, refunded: \d+, wanted: 1 \}\)/,
  },
])('the $example example', ({ example, right, buggy, shrunk }) => {
  const folder = path.join(EXAMPLES, example);

  test('is PROVEN by generated calls, and its buggy variant FAILED', () => {
    const generate = (impl: string) =>
      isl(folder, ['verify', '--impl', impl, '--generate', '--seed', '1', '--format', 'json']);
    const [good, bad] = [generate(right), generate(buggy)];
    expect(new Set(good.json.clauseResults.map(({ basis }) => basis))).toEqual(new Set(['generated']));
    expect(bad.json.clauseResults.filter(({ status }) => status !== 'proven')).toMatchObject([
      { status: 'violated', reason: expect.stringMatching(shrunk), counterexample: { confirmed: true } },
    ]);
    expect(bad.stdout).not.toMatch(/horse battery|ann@example\.com/);
    expect([good.status, bad.status]).toEqual([0, 1]);
  });

  test('passes the tests that isl gen writes, and its buggy variant fails one', async () => {
    const cwd = folderWith({});
    cpSync(folder, cwd, { recursive: true, filter: (source) => !/node_modules$|tsconfig\.json$/.test(source) });
    symlinkSync(path.join(folder, 'node_modules'), path.join(cwd, 'node_modules'), 'junction');
    const pattern = [right, buggy].map((impl, at) => {
      const output = `${at === 0 ? 'test' : 'buggy'}/generated.test${path.extname(impl)}`;
      expect(isl(cwd, ['gen', '--impl', impl, '--output', output]).status).toBe(0);
      return output;
    });
    const { tests, errors } = await runTests({ cwd, pattern, env: { ISL_SEED: '1' } });
    expect(tests.filter(({ status }) => status !== 'passed')).toMatchObject([{ status: 'failed', file: pattern[1] }]);
    expect(errors).toMatchObject([{ message: expect.stringMatching(shrunk) }]);
  });
});

test('with --require proved, the prover runs beside the generated calls', () => {
  const generate = (...flags: string[]) =>
    isl(path.join(EXAMPLES, 'refund'), [
      'verify',
      '--impl',
      'src/refund.js',
      '--generate',
      '--runs',
      '50',
      '--seed',
      '1',
      '--format',
      'json',
      ...flags,
    ]).json;
  expect(generate().warnings).toMatchObject([
    { code: 'not-proved', message: expect.stringContaining('--require proved') },
  ]);
  const { verdict, warnings, clauseResults } = generate('--require', 'proved');
  expect([verdict, warnings, new Set(clauseResults.map(({ basis }) => basis))]).toEqual([
    'PROVEN',
    [],
    new Set(['proved']),
  ]);
});
