import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runTests } from '@isl-lang/test-runner';
import { describe, expect, it } from 'vitest';
import { diffTexts } from '../diff/support.js';
import { proveText } from '../support.js';

const MODULES = path.resolve(import.meta.dirname, '../../../../node_modules');

/** `«wrong|right»` marks a bug and its fix. */
const TYPED = `
// @isl:requires Number.isSafeInteger(key)
// @isl:ensures result >= 0 && result < 3
export function bucket(key: number): number { return «key % 3|((key % 3) + 3) % 3»; }

// @isl:ensures limit != null implies result === limit
export const orDefault = (limit?: bigint): bigint => limit «\\|\\||??» 50n;

// @isl:safe
export function share(total: bigint, ways: bigint): bigint {
  «|if (ways === 0n) throw new RangeError('no ways');»
  return total / ways;
}

// @isl:safe
export function last(xs: number[]): number { return «xs[xs.length]|xs.at(-1) ?? 0»; }

// @isl:safe
export function hasPositive(xs: number[]): boolean {
  for (let i = 0; i «<=|<» xs.length; i++) if (xs[i] > 0) return true;
  return false;
}

// @isl:requires xs.length > 0 && xs.length < 4
// @isl:ensures xs.every(x => x.n <= result.top) && result.label != "it's \\"so\\" */ \${x}"
export function top(xs: { n: bigint }[]) {
  let top = «0n|xs[0].n»;
  for (const { n } of xs) if (n «<|>» top) top = n;
  return { top, label: 'top' };
}

export class Fees {
  // @isl:monotonic
  static flat(test: bigint): bigint { return test > 10n ? «0n|10n» : test; }
}

// @isl:ensures result.startsWith("/")
«|export »function hidden(result2: string): string { return «result2|'/' + result2»; }

// @isl:ensures result >= 0
export default (...xs: bigint[]) => xs.length «-|+» 1;
`;

const COMMON = `
/** @param {bigint} x
 * @isl:non_negative */
function size(x) { return «x|x * x»; }
module.exports = { magnitude: size };
`;

function version(text: string, which: 1 | 2): string {
  return text.replace(/«((?:\\\||[^|»])*)\|([^»]*)»/g, (...sides: string[]) =>
    (sides[which] as string).replaceAll('\\|', '|'),
  );
}

function runVitest(cwd: string): { title: string; status: string; failureMessages: string[] }[] {
  const vitest = path.join(MODULES, 'vitest/vitest.mjs');
  const { stdout } = spawnSync(process.execPath, [vitest, 'run', '--reporter=json', '--no-cache'], {
    cwd,
    encoding: 'utf8',
  });
  return JSON.parse(stdout).testResults[0].assertionResults;
}

describe.each([
  ['my-fees.ts', 'fees.test.ts', TYPED, 9],
  ['size.cjs', 'size.test.js', COMMON, 1],
])('the tests written for %s', (file, testFile, text, count) => {
  it('fail now, and pass after the fix', async () => {
    const { prover, cwd, statuses } = await proveText(file, version(text, 1));
    expect(Object.values(statuses)).toEqual(Array(count).fill('violated'));
    writeFileSync(path.join(cwd, testFile), (await prover.testsFor(testFile)) as string);
    symlinkSync(MODULES, path.join(cwd, 'node_modules'), 'junction');

    const before = runVitest(cwd);
    expect(before.length).toBeGreaterThanOrEqual(count);
    expect(before.filter(({ status }) => status !== 'failed')).toEqual([]);
    for (const { failureMessages } of before.filter(({ title }) => title.startsWith('hidden')))
      expect(failureMessages[0]).toContain('Export hidden from my-fees.ts');

    writeFileSync(path.join(cwd, file), version(text, 2));
    expect(runVitest(cwd).map(({ status, failureMessages }) => failureMessages[0] ?? status)).toEqual(
      before.map(() => 'passed'),
    );
  });
});

const MODULE = COMMON.replace('module.exports = { magnitude: size }', 'export { size }');

it.each([
  ['jest', 'size.js', COMMON],
  ['mocha', 'size.js', COMMON],
  ['mocha', 'size.mjs', MODULE],
  ['node:test', 'size.js', COMMON],
  ['node:test', 'size.mjs', MODULE],
])('writes tests that %s runs on %s, where the package uses it', async (framework, file, text) => {
  const pattern = file.replace('.', '.test.');
  const { prover, cwd } = await proveText(file, version(text, 1), {
    'package.json': JSON.stringify({ scripts: { test: framework.replace(':', ' --') } }),
  });
  writeFileSync(path.join(cwd, pattern), (await prover.testsFor(pattern)) as string);
  symlinkSync(path.join(MODULES, '../packages/test-runner/node_modules'), path.join(cwd, 'node_modules'), 'junction');
  expect(await runTests({ cwd, pattern })).toMatchObject({ framework, summary: { failed: 1, passed: 0 } });
  writeFileSync(path.join(cwd, file), version(text, 2));
  expect(await runTests({ cwd, pattern })).toMatchObject({ summary: { failed: 0, passed: 1 } });
});

it('holds instances and functions to their shape under node:test', async () => {
  const text = `export class Box { constructor(size) { this.size = size; this._made = {}; } }
/** @param {number} n */
export const boxes = (n) => ({ all: new Map([['a', [new Box(«n + 1|n»)]]]), get: () => n, set: new Set([new Box(1)]) });`;
  const { differ, cwd } = await diffTexts('a.mjs', version(text, 2), version(text, 1));
  const pattern = 'a.test.mjs';
  writeFileSync(path.join(cwd, 'package.json'), '{ "scripts": { "test": "node --test" } }');
  const written = (await differ.testsFor(pattern)) as string;
  expect(written).toMatch(/having\(.*anything\(/);
  writeFileSync(path.join(cwd, pattern), written);
  expect(await runTests({ cwd, pattern })).toMatchObject({ summary: { failed: 1, passed: 0 } });
  writeFileSync(path.join(cwd, 'new/a.mjs'), version(text, 2));
  expect(await runTests({ cwd, pattern })).toMatchObject({ summary: { failed: 0, passed: 1 } });
});

it('shows an argument that was left out as undefined, and not as null', async () => {
  const { clauses } = await proveText(
    'a.ts',
    '// @isl:ensures result\nexport const f = (n?: bigint) => n !== undefined;',
  );
  expect(clauses[0].counterexample.input).toEqual({ n: { $isl: 'opaque', value: 'undefined' } });
});
