import { appendFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { runTests } from '@isl-lang/test-runner';
import { expect, test } from 'vitest';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const located = createRequire(import.meta.url).resolve;
const AWKWARD = `it's \`\${process.exit(3)}\` */ \\ \u2028`;

const SPEC = `behavior Size {
  input { n: Int }
  post success {
    result >= n
    result >= 0
    the size is fair
  }
  scenario ${JSON.stringify(AWKWARD)} { when { Size(n: 2) } then { result == 2; "\u2028process.exit(3)" != "" } }
  scenario "wrong" { when { Size(n: 2) } then { result == 3 } }
  scenario "prose" { when { someone measures } }
}
behavior Absent { post success { result } }`;

const CODE = {
  esm: 'export const size = (n) => n;',
  cjs: 'module.exports = { size: (n) => n };',
  ts: 'export const size = (n: number): number => n;',
};

const TRANSFORM = `module.exports = { process: (text) =>
  require(${JSON.stringify(located('esbuild'))}).transformSync(text, { loader: 'ts', format: 'cjs' }) };`;

test.concurrent.for([
  ['vitest', 'commonjs', 'cjs'],
  ['vitest', 'module', 'ts'],
  ['jest', 'commonjs', 'cjs'],
  ['jest', 'module', 'esm'],
  ['jest', 'commonjs', 'ts'],
  ['mocha', 'commonjs', 'cjs'],
  ['mocha', 'module', 'esm'],
  ['mocha', 'commonjs', 'ts'],
  ['node:test', 'commonjs', 'cjs'],
  ['node:test', 'module', 'esm'],
  ['node:test', 'module', 'ts'],
] as const)(
  'tests for %s in a %s project, of %s code, pass, fail and are pending as they should',
  async ([framework, type, kind]) => {
    const impl = `src/the size.${kind === 'ts' ? 'ts' : 'js'}`;
    const manifest = {
      type,
      scripts: { test: framework === 'node:test' ? 'node --test' : framework },
      jest: { transform: { '\\.ts$': './transform.cjs' } },
    };
    const files = {
      'package.json': JSON.stringify(manifest),
      'size.isl': SPEC,
      [impl]: CODE[kind],
      'transform.cjs': TRANSFORM,
    };
    const cwd = project(framework, {}, { files });
    const pattern = `test/size.generated.test.${kind === 'ts' ? 'ts' : 'js'}`;
    const { status, stdout } = isl(cwd, ['gen', '--spec', 'size.isl', '--impl', impl]);
    expect(stdout).toContain(`Wrote 5 tests for ${framework} to ${pattern}.`);
    expect(stdout).toMatch(
      /No test for .*the size is fair.*No test for Absent.*No test for Scenario "prose": line 1\d/s,
    );
    expect(status).toBe(0);

    const compiles = kind === 'ts' && (framework === 'mocha' || framework === 'node:test');
    const NODE_OPTIONS = compiles
      ? `--import ${pathToFileURL(located('tsx'))}`
      : kind === 'esm'
        ? '--experimental-vm-modules'
        : '';
    const { summary, errors } = await runTests({ cwd, pattern, env: { NODE_OPTIONS, ISL_SEED: '9', ISL_RUNS: '50' } });
    const messages = errors.map(({ message }) => message).join('\n');
    expect(summary, messages).toEqual({ total: 8, passed: 3, failed: 2, skipped: 3 });
    expect(messages).toContain('Size({ n: -1 }) returned -1');
    expect(messages).toContain('result == 3 is false');
  },
);

test('replaces its own file, and none that was edited', () => {
  const cwd = folderWith({ 'size.isl': SPEC, 'size.mjs': CODE.esm });
  const gen = () => isl(cwd, ['gen', '--spec', 'size.isl', '--impl', 'size.mjs', '--framework', 'mocha']);
  const file = path.join(cwd, 'test/size.generated.test.mjs');
  expect(gen()).toMatchObject({ status: 0, stdout: expect.stringContaining('which this project lacks') });
  expect(gen().status).toBe(0);
  appendFileSync(file, '// mine\n');
  expect(gen()).toMatchObject({ status: 1, stdout: expect.stringContaining('did not write what it holds') });
  expect(readFileSync(file, 'utf8')).toMatch(/\/\/ mine\n$/);
});

test.each([
  [['--spec', 'size.isl', '--impl', 'size.mjs'], 'package.json names no test framework'],
  [['--spec', 'size.isl', '--framework', 'jest'], 'name its file with --impl'],
  [['--spec', 'prose.isl', '--impl', 'size.mjs', '--framework', 'jest'], 'there is nothing to test'],
])('writes nothing for %j', (flags, message) => {
  const cwd = folderWith({
    'package.json': '{}',
    'size.isl': SPEC,
    'prose.isl': 'behavior Size { input { n: Int } post { it is fair } }',
    'size.mjs': CODE.esm,
  });
  expect(isl(cwd, ['gen', ...flags])).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
});
