import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll } from '../../../tooling/support/git.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const python = (floor: number): string =>
  `# @isl:ensures result >= 0\n# @isl:ensures result >= n\ndef fee(n: int) -> int:\n    return max(n, ${floor})\n`;
const typescript = (floor: number): string =>
  `// @isl:ensures result >= 0\nexport function toll(n: bigint): bigint {\n  return n > ${floor}n ? n : ${floor}n;\n}\n`;
const PLAIN = 'export const one = 1;\n';

it('proves a folder, and passes over what holds no contract of ours', () => {
  const folder = folderWith({
    ...{ 'fee.py': python(0), 'src/toll.ts': typescript(0), 'src/plain.ts': PLAIN, 'src/draft.ts': 'const (' },
    ...{ 'src/toll.d.ts': '// @isl:safe\nexport declare function toll(n: bigint): bigint;\n', 'clip.ts': 'G\0\0\0' },
    ...{ '.gitignore': 'build\n', 'build/toll.ts': typescript(-1) },
  });
  const { status, stdout, stderr } = isl(folder, ['prove', '.']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/fee\.py:1.*src\/toll\.ts:1.*5 of 5 proofs re-checked in full/s);
  expect(stdout).not.toContain('steps');
});

it('closes the gate without any contract, and only warns of one file without', () => {
  const folder = folderWith({ 'fee.py': python(0), 'src/plain.ts': PLAIN });
  const stdout = expect.stringMatching(/no contract was found.*@isl:ensures/s);
  expect(isl(folder, ['prove', 'src'])).toMatchObject({ status: 2, stdout });
  const { json } = isl(folder, ['prove', 'fee.py', 'src/plain.ts', '--format', 'json']);
  expect(json).toMatchObject({ verdict: 'PROVEN', warnings: [{ code: 'no-contract' }] });
});

it.each([
  ['a.py', `${python(0)}def (:\n`, /does not parse.*a\.py:5/],
  ['a.ts', `${typescript(0)}const (\n`, /does not parse.*a\.ts:5/],
  ['a.py', [...python(0)].join('\0'), /a\.py: .*UTF-8/],
])('fails on a marked %s that cannot be read', (file, text, words) => {
  const folder = folderWith({ 'fee.py': python(0), [file]: text });
  expect(isl(folder, ['prove', '.'])).toMatchObject({ status: 1, stdout: expect.stringMatching(words), stderr: '' });
});

it.each([
  ['latin1', 'latin-1', /a\.py: line 4 is not UTF-8/],
  ['utf8', 'latin-1', /declares the encoding latin-1.*a\.py:1/],
] as const)('refuses a file saved as %s that declares %s', (encoding, declared, words) => {
  const folder = folderWith({});
  const text = `# coding: ${declared}\n# @isl:ensures result\ndef f(n: int) -> bool:\n    return "é" == "è" or len("é") == 1\n`;
  writeFileSync(path.join(folder, 'a.py'), text, encoding);
  expect(isl(folder, ['prove', '.'])).toMatchObject({ status: 1, stdout: expect.stringMatching(words) });
});

it('replays a file whatever the case of its extension, and under an encoding that changes nothing', () => {
  const folder = folderWith({ 'fee.PY': `#!/usr/bin/env python3\n# -*- coding: latin-1 -*-\n${python(-1)}` });
  const { json } = isl(folder, ['prove', '.', '--format', 'json']);
  expect(json.clauseResults[0]).toMatchObject({ status: 'violated', counterexample: { confirmed: true } });
});

it('applies waivers, and warns of a violation that one hides', () => {
  const waivers = [{ clause: 'result >= 0', behavior: 'fee', reason: 'refunds are negative' }];
  const folder = folderWith({ 'fee.py': python(-1), 'isl.config.json': JSON.stringify({ waivers }) });
  const { json } = isl(folder, ['prove', '.', '--format', 'json']);
  expect(json).toMatchObject({ verdict: 'PROVEN', warnings: [{ code: 'waived-violation' }] });
});

it("takes the behavior of implements from the config's spec", () => {
  const spec = 'domain Fees { behavior Fee { input { n: Int } output { success: Int } post success { result > n } } }';
  const folder = folderWith({
    'fee.py': '# @isl:implements Fee\ndef fee(n: int) -> int:\n    return n\n',
    ...{ 'fees.isl': spec, 'isl.config.json': '{ "spec": "fees.isl" }' },
  });
  expect(isl(folder, ['prove', '.'])).toMatchObject({ status: 1, stdout: expect.stringContaining('result > n') });
});

it('bundles each query once, with all the clauses that rest on it', () => {
  const folder = folderWith({ 'a.py': python(0), 'b.py': python(0) });
  expect(isl(folder, ['prove', '.', '--require', 'checked', '--bundle', 'out']).status).toBe(0);
  const read = (file: string): string => readFileSync(path.join(folder, 'out', file), 'utf8');
  const queries: { script: string; clauseIds: string[] }[] = JSON.parse(read('proofs/index.json')).queries;
  expect(new Set(queries.map(({ script }) => read(script))).size).toBe(queries.length);
  expect(queries.map(({ clauseIds }) => clauseIds)).toContainEqual(
    expect.arrayContaining(['fee_post_1', 'fee_post_1_2']),
  );
  expect(isl(folder, ['bundle', 'verify', 'out', '--format', 'json']).json).toMatchObject({
    verdict: 'PROVEN',
    warnings: [{ code: 'unsigned-bundle' }],
  });
});

it('holds the contracts to the lock, and with --base to the one in git', () => {
  const folder = folderWith({ 'fee.py': python(0) });
  expect(isl(folder, ['lock', '.']).status).toBe(0);
  commitAll(folder);
  expect(isl(folder, ['prove', '.', '--base', 'HEAD']).status).toBe(0);
  writeFileSync(path.join(folder, 'fee.py'), `# @isl:requires n >= 0\n${python(-1)}`);
  const closed = { status: 2, stdout: expect.stringMatching(/precondition was added, so less is promised +fee\.py:1/) };
  expect(isl(folder, ['prove', '.'])).toMatchObject(closed);
  expect(isl(folder, ['lock']).status).toBe(0);
  expect(isl(folder, ['prove', '.']).status).toBe(0);
  expect(isl(folder, ['prove', '.', '--base', 'HEAD'])).toMatchObject(closed);
});

describe('--emit-test', () => {
  it('writes the tests of one language, names the rest, and replaces only its own text', () => {
    const folder = folderWith({ 'fee.py': python(-1), 'toll.ts': typescript(-1) });
    const [args, file] = [['prove', '.', '--emit-test', 'tests/test_fee.py'], path.join(folder, 'tests/test_fee.py')];
    const stderr = expect.stringMatching(/^Wrote 1 failing test to tests\/test_fee\.py\.\n.*toll\.ts.* \.ts\.\n$/);
    expect(isl(folder, args)).toMatchObject({ status: 1, stderr });
    expect(isl(folder, args)).toMatchObject({ status: 1, stderr });
    const edited = `${readFileSync(file, 'utf8')}# mine\n`;
    expect(edited).toContain('def test_fee');
    writeFileSync(file, edited);
    expect(isl(folder, args).stdout).toContain('isl prove did not write what it holds');
    expect(readFileSync(file, 'utf8')).toBe(edited);
  });

  it.each([
    [0, 'out.py', 0, 'there is no counterexample that a test could hold'],
    [-1, 'out.test.ts', 1, 'no counterexample is in its language'],
    [0, 'out.txt', 1, 'isl writes no tests in the language of out.txt'],
  ])('with a floor of %i, says why it writes no %s', (floor, file, status, words) => {
    const folder = folderWith({ 'fee.py': python(floor) });
    const run = isl(folder, ['prove', '.', '--emit-test', file]);
    expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(words)]);
    expect(existsSync(path.join(folder, file))).toBe(false);
  });
});
