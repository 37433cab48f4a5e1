import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { detectFramework, type RunTestsOptions, runTests, type TestFramework } from '../dist/index.js';
import { folderWith, messagesOf } from './project.js';

const withManifest = (text: string): string => folderWith({ 'package.json': text, 'src/a.js': '' });

describe('detectFramework', () => {
  it.each([
    ['vitest run', 'vitest'],
    ['tsc && NODE_ENV=test npx jest', 'jest'],
    ['node --experimental-vm-modules node_modules/jest/bin/jest.js', 'jest'],
    ['c8 --reporter=lcov node --import tsx --test', 'node:test'],
    ['tsx --test', 'node:test'],
    ['echo "no vitest; jest neither"', 'mocha'],
    ['node scripts/all.js', 'mocha'],
  ])('reads the script %s before the dependencies', (test, framework) => {
    const folder = withManifest(JSON.stringify({ scripts: { test }, devDependencies: { mocha: '*' } }));
    expect(detectFramework(path.join(folder, 'src'))).toBe(framework);
  });

  it.each(['{}', '{', 'null'])('finds nothing in %s', (text) => {
    expect(detectFramework(withManifest(text))).toBeUndefined();
  });
});

describe('runTests', () => {
  const node = { framework: 'node:test', cwd: withManifest('{}') } as const;
  const damaged = folderWith({ 'node_modules/jest/package.json': '{}' });

  it.each<[RunTestsOptions, RegExp]>([
    [{ cwd: path.join(node.cwd, 'missing') }, /^config_error: There is no folder/],
    [{ cwd: node.cwd }, /^config_error: Cannot tell which test framework/],
    [{ cwd: withManifest('{') }, /^config_error: Cannot read package.json/],
    [{ cwd: withManifest('{"scripts": {"test": 1}}') }, /^config_error: Cannot read package.json: .*scripts.test/s],
    [{ ...node, framework: 'mocha' }, /^config_error: mocha is not installed/],
    [{ cwd: damaged, framework: 'jest' }, /^config_error: .* is damaged/],
    [{ ...node, framework: 'ava' as TestFramework }, /^config_error: Unknown test framework "ava"/],
    [{ ...node, timeout: Number.NaN }, /^config_error: The test timeout/],
    [{ ...node, args: ['--title=\0'] }, /^config_error: Cannot start/],
    [{ ...node, args: ['--no-such-flag'] }, /^test_failure: .*--no-such-flag/s],
    [{ ...node, pattern: ['src/a.js', 'typo/*.js'] }, /^test_failure: No test file matches "typo\/\*.js"/],
    [{ ...node, pattern: 'src' }, /^test_failure: No test file matches/],
    [{ ...node, pattern: '' }, /^test_failure: No test file matches/],
    [{ ...node, pattern: 'src/a.js' }, /^test_failure: node:test found no tests/],
    [{ ...node, signal: AbortSignal.abort() }, /^test_failure: node:test was interrupted/],
  ])('reports bad input %# with a next step', async (options, expected) => {
    const run = await runTests(options);
    expect(messagesOf(run)).toMatch(expected);
    expect(run.errors[0]?.suggestion).toBeTruthy();
    expect(run.summary.total).toBe(0);
  });
});
