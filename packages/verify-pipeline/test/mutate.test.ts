import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { auditByMutation, type MutateConfig, type VerificationResult } from '../src/index.js';

const SPEC = `behavior Twice {
  input { n: Int }
  post success {
    result == 2 * n
    result > -100
  }
}`;
const spec = { path: 'twice.isl', content: SPEC };
const RECORD = "const { record } = require('@isl-lang/trace-collector/record');";

function audit(cwd: string, mutate: MutateConfig['mutate'] = {}, rest: MutateConfig = {}): Promise<VerificationResult> {
  return auditByMutation({ cwd, mutate: { jobs: 1, ...mutate }, ...rest });
}

function open({ clauseResults }: VerificationResult): string[] {
  return clauseResults.flatMap(({ status, expression }) => (status === 'not_proven' ? expression : []));
}

/** A node:test project whose one test has `lib.js` as `lib`. */
function withLib(lib: string, body: string, files: Record<string, string> = {}): string {
  const tests = {
    'a.test.js': `const lib = require('./lib.js'); const fs = require('node:fs'); it('t', async () => { ${body} });`,
  };
  return project('node:test', tests, { files: { 'lib.js': lib, ...files } });
}

describe('under each framework', () => {
  const commonJs = `${RECORD}\nfunction twice({ n }) { const r = n + n; return r; }\nexports.twice = record('Twice', twice);`;
  const typed = `import { record } from '@isl-lang/trace-collector/record';
export const twice = record('Twice', ({ n }: { n: number }): number => n + n);`;

  test.each([
    ['vitest', 'src/twice.ts', typed, "import { twice } from './src/twice.js';"],
    ['jest', 'src/twice.js', commonJs, "const { twice } = require('./src/twice.js');"],
    ['mocha', 'src/twice.js', commonJs, "const { twice } = require('./src/twice.js');"],
  ])('%s shows that a clause can fail', async (framework, file, code, load) => {
    const tests = { 'a.test.js': `${load} it('doubles', () => assert.equal(twice({ n: 2 }), 4));` };
    const cwd = project(framework, tests, { files: { [file]: code, 'src/unused.js': 'f(1);' } });
    const content = SPEC.replace('result > -100', '');
    const result = await audit(
      cwd,
      {},
      { spec: { ...spec, content }, tests: { pattern: path.join(cwd, 'a.test.js') } },
    );
    expect(result).toMatchObject({ verdict: 'PROVEN', errors: [], warnings: [] });
    expect(result.clauseResults.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/2 mutants violated it\nsuch as src\/twice.[jt]s:2: n \+ n -> /),
      expect.stringMatching(/^2 of 2 mutants noticed/),
    ]);
    expect(readFileSync(path.join(cwd, file), 'utf8')).toBe(code);
  });
});

test('a clause that no mutant violates is not proven, unless it is waived', async () => {
  const cwd = withLib(
    `${RECORD} exports.twice = record('Twice', ({ n }) => n + n);`,
    'assert.equal(lib.twice({ n: 2 }), 4)',
  );
  const result = await audit(cwd, {}, { spec });
  expect([result.verdict, open(result)]).toEqual(['INCOMPLETE_PROOF', ['result > -100']]);
  const waivers = ['result > -100', 'result == 2 * n'].map((clause) => ({ clause, reason: 'a bound' }));
  expect(await audit(cwd, { waivers }, { spec })).toMatchObject({
    verdict: 'PROVEN',
    summary: { skipped: 1 },
    warnings: [{ code: 'unused-waiver' }],
  });
});

test('a clause that forbids a side effect is put to the test', async () => {
  const content = `entity Row { id: String }
behavior Add {
  input { pin: String }
  post failure { no Row created }
  invariants { pin never_logged }
}`;
  const lib = `${RECORD} const rows = new Set();
exports.add = record('Add', ({ pin, error, row }) => { console.log('adding'); if (error) throw error; rows.add(row); }, { state: () => ({ Row: rows }) });`;
  const cwd = withLib(lib, "assert.throws(() => lib.add({ pin: 'sesame', error: { code: 'NO' }, row: { id: 'a' } }))");
  const { clauseResults } = await audit(cwd, {}, { spec: { ...spec, content } });
  expect(clauseResults.slice(0, 2).map(({ reason }) => reason)).toEqual([
    expect.stringContaining('throw error; -> (only after the rest has run)'),
    expect.stringContaining('console.log(pin, error, row)'),
  ]);
});

test('without a spec it lists what no test noticed, and what no test runs', async () => {
  const lib = 'exports.f = function f(a, b) {\n  if (b) return a % b;\n  return a;\n};';
  const result = await audit(withLib(lib, 'assert.equal(lib.f(3), 3)'));
  expect(result.verdict).toBe('INCOMPLETE_PROOF');
  expect(result.clauseResults).toMatchObject([
    { status: 'proven', reason: '2 of 5 mutants noticed\n2 by tests alone' },
    {
      expression: 'b -> false',
      behavior: 'f',
      reason: 'no test noticed this mutant',
      sourceLocation: { file: 'lib.js', line: 2, column: 7 },
    },
    { expression: 'return a % b; -> return;', reason: 'no test runs this code\nalso line 2: a % b -> a * b' },
  ]);
});

test('a mutant that hangs or crashes is noticed, but the calls that it made count for no clause', async () => {
  const lib = `${RECORD} exports.factor = 2; exports.twice = record('Twice', Math.max, { input: ['n'], result: (n) => n * exports.factor });`;
  for (const [ending, how] of [
    ['for (;;);', '1 by a hang'],
    ['process.exit(1);', '1 by a crash'],
  ]) {
    const result = await audit(withLib(lib, `lib.twice(2); if (lib.factor !== 2) ${ending}`), {}, { spec });
    expect(open(result)).toContain('result == 2 * n');
    expect(result.clauseResults.at(-1)?.reason).toContain(how);
  }
});

test("in a workspace the links lead to the copy, and the user's files are never written", async () => {
  const root = folderWith({
    'package.json': '{}',
    'packages/lib/index.js': 'exports.one = 1;',
    'packages/app/package.json': '{ "scripts": { "test": "node --test" } }',
    'packages/app/a.test.js': `require('node:test')('t', () => {
      require('node:fs').writeFileSync(require.resolve('lib') + '.touched', '', { flag: 'wx' });
      require('node:assert').equal(require('lib').one, 1);
    });`,
  });
  mkdirSync(path.join(root, 'node_modules'));
  symlinkSync(path.join(root, 'packages/lib'), path.join(root, 'node_modules/lib'), 'junction');
  const result = await audit(path.join(root, 'packages/app'), { impl: '../../node_modules/lib' });
  expect(result).toMatchObject({ verdict: 'PROVEN', clauseResults: [{ behavior: '../lib/index.js' }] });
  expect(existsSync(path.join(root, 'packages/lib/index.js.touched'))).toBe(false);
});

describe('a failure that is not the doing of a mutant', () => {
  const lib = 'exports.a = 1; exports.b = 2;';

  test('stops the audit if the unmutated code has it', async () => {
    const result = await audit(withLib(lib, 'assert.equal(lib.a, 5)'));
    expect(result).toMatchObject({ verdict: 'FAILED', clauseResults: [], tests: { failed: 1 } });
    expect(result.errors.at(-1)?.message).toMatch(/no mutant was tried/);
  });

  test('voids the audit if it is still there afterwards', async () => {
    const mark = JSON.stringify(path.join(folderWith({}), 'mark'));
    const result = await audit(
      withLib(lib, `if (lib.a > 1) fs.writeFileSync(${mark}, ''); assert(!fs.existsSync(${mark}))`),
    );
    expect(result).toMatchObject({ verdict: 'INCOMPLETE_PROOF', clauseResults: [] });
    expect(result.errors[0]?.message).toMatch(/failed after them/);
  });

  test('is avoided if it comes from running side by side', async () => {
    // The first copy to run keeps the resource.
    const owner = JSON.stringify(path.join(folderWith({}), 'owner'));
    const body = `if (!fs.existsSync(${owner})) fs.writeFileSync(${owner}, __dirname); assert.equal(fs.readFileSync(${owner}, 'utf8'), __dirname)`;
    const result = await audit(withLib(lib, body), { jobs: 2 });
    expect(open(result)).toEqual(['exports.a = 1 -> exports.a = 2', 'exports.b = 2 -> exports.b = 3']);
    expect(result.warnings).toMatchObject([{ code: 'not-parallel' }]);
  });
});

test('a function that is used as text is still mutated', async () => {
  const result = await audit(
    withLib(
      'exports.f = () => { return 1; };',
      "assert.equal(require('node:vm').runInNewContext('(' + lib.f + ')()'), 1)",
    ),
  );
  expect(result.verdict).toBe('PROVEN');
});

test('what the budget left out is counted, and is not proven', async () => {
  const result = await audit(withLib('exports.a = 1; exports.b = 2;', 'assert.equal(lib.a + lib.b, 3)'), { budget: 1 });
  expect(result).toMatchObject({
    verdict: 'INCOMPLETE_PROOF',
    errors: [{ category: 'timeout', message: '2 of 2 mutants did not run within 1 ms' }],
  });
});

test('helpers of tests are mutated only if they are named, and a named file has to be loaded', async () => {
  const files = { 'fixtures/data.js': 'exports.a = 1;', 'other.js': 'exports.b = 1;' };
  const cwd = withLib('', "assert.equal(require('./fixtures/data.js').a, 1)", files);
  expect((await audit(cwd)).errors).toMatchObject([{ message: expect.stringMatching(/load none/) }]);
  expect((await audit(cwd, { impl: Object.keys(files) })).clauseResults).toMatchObject([
    { behavior: 'fixtures/data.js', status: 'proven' },
    { behavior: 'other.js', status: 'not_proven', reason: 'no test loads this file' },
  ]);
});

test.each([
  ['missing.js', /no such file/],
  ['a.test.js', /is a test file/],
  ['node_modules/mocha/package.json', /of the project's own/],
  ['outside.js', /of the project's own/],
])('refuses to mutate %s', async (impl, message) => {
  const cwd = withLib('', '');
  symlinkSync(path.join(folderWith({ 'a.js': 'f(1);' }), 'a.js'), path.join(cwd, 'outside.js'));
  expect((await audit(cwd, { impl })).errors).toMatchObject([
    { category: 'config_error', message: expect.stringMatching(message) },
  ]);
});
