import { describe, expect, it } from 'vitest';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const SOUND = "it('sound', () => { expect(f(1)).toBe(1); });\n";
const EMPTY = "it('empty', () => { f(1); });\n";
const withCode = (tests) => `import { f } from './f.js';\n${tests}`;
const CODE = { 'f.js': 'export const f = (x) => x;' };

it('searches a folder for tests, and blames the line', () => {
  const folder = folderWith({
    ...CODE,
    'f.test.js': withCode(SOUND + EMPTY),
    'test_g.py': 'def test_g():\n    assert (1 == 2, "no")\n',
    'node_modules/a.test.js': EMPTY,
  });
  const { status, stdout } = isl(folder, ['audit']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/empty test: it has no assertion \[no-assertion\] +f\.test\.js:3/);
  expect(stdout).toMatch(/\[asserted-tuple\] +test_g\.py:2/);
  expect(stdout).toContain('1 proven, 2 violated');
});

it('takes more assertions from the config', () => {
  const files = { 'a.test.js': "import { looksRight } from 'eyes';\nit('a', () => { looksRight(); });" };
  expect(isl(folderWith(files), ['audit']).status).toBe(2);
  expect(
    isl(folderWith({ ...files, 'isl.config.json': '{ "audit": { "assertions": ["looksRight"] } }' }), ['audit']).status,
  ).toBe(0);
});

it.each([
  ['none.test.js', 1, /no such file/],
  ['f.js', 2, /no test was found here/],
  ['broken.test.js', 1, /does not parse.*broken\.test\.js:1/],
  ['notes.txt', 1, /TypeScript, JavaScript and Python/],
])('never passes %s', (file, status, words) => {
  const folder = folderWith({ ...CODE, 'f.test.js': withCode(SOUND), 'broken.test.js': 'it(', 'notes.txt': '' });
  expect(isl(folder, ['audit', 'f.test.js', file])).toMatchObject({
    status,
    stdout: expect.stringMatching(words),
    stderr: '',
  });
});

describe.each(['vitest', 'jest', 'mocha', 'node:test'])('isl verify under %s', (framework) => {
  const load =
    framework === 'vitest' ? "import { double } from '../double.cjs';" : "const { double } = require('../double.cjs');";
  const tests = `${load}
describe('double', () => {
  it('only drives the spec', () => { double({ n: 1 }); });
  it('asserts', () => { assert.equal(double({ n: 2 }), 4); });
  for (const n of [1, 2]) it(\`does nothing \${n}\`, () => {});
  it('swallows', () => { try { assert.equal(double({ n: 2 }), 5); } catch {} });
});`;
  const files = {
    'double.cjs': "exports.double = require('@isl-lang/trace-collector/record').record('Double', ({ n }) => 2 * n);",
    'double.isl': 'behavior Double { input { n: Int } output { success: Int } post success { result == 2 * n } }',
  };
  const run = (...flags) =>
    isl(project(framework, { 'test/double.test.js': tests }, { files }), [
      'verify',
      '--spec',
      'double.isl',
      '--format',
      'json',
      ...flags,
    ]).json;

  it('does not count a test that cannot fail as passed', () => {
    expect(run()).toMatchObject({
      verdict: 'PROVEN',
      tests: { total: 5, passed: 2, skipped: 3 },
      warnings: [{ code: 'cannot-fail' }, { code: 'cannot-fail' }],
    });
  });

  if (framework === 'node:test')
    it('fails on one with --strict-tests, and reads none with --no-audit', () => {
      const { verdict, clauseResults } = run('--strict-tests');
      expect([verdict, ...clauseResults.flatMap(({ rule }) => rule ?? [])]).toEqual([
        'FAILED',
        'no-assertion',
        'swallowed-assertion',
      ]);
      expect(run('--no-audit')).toMatchObject({ verdict: 'PROVEN', tests: { passed: 5 }, warnings: [] });
    });
});
