import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { commitAll, git } from '../../../tooling/support/git.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const half = (body) => `def half(n: int) -> int:\n    return ${body}\n`;
const statusesIn = ({ clauseResults }) =>
  Object.fromEntries(clauseResults.map(({ behavior, status }) => [behavior, status]));

it('shows old beside new, and writes the difference as a test', () => {
  const folder = folderWith({ 'old.py': half('n // 2'), 'new.py': half('int(n / 2)') });
  const { status, stdout, stderr } = isl(folder, [
    'diff',
    'old.py',
    'new.py',
    '--seed',
    '7',
    '--emit-test',
    'test_half.py',
  ]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: 'Wrote 1 failing test to test_half.py.\n' });
  expect(stdout).toMatch(/another result \(seed 7\).*new\.py:1\n.*\n {4}with n = -1\n {4}old: -1\n {4}new: 0\n/);
  expect(readFileSync(path.join(folder, 'test_half.py'), 'utf8')).toContain('assert new_py.half(-1) == -1');
});

it('proves a refactoring, however the files are saved, and seals the proof in a bundle', () => {
  const folder = folderWith({
    'old.py': half('n // 2'),
    'new.py': `\ufeff${half('n >> 1').replaceAll('\n', '\r\n').replace('    ', '\t')}`,
  });
  expect(isl(folder, ['diff', 'old.py', 'new.py', '--bundle', 'proof'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('proved for all inputs'),
  });
  expect(
    isl(folder, ['bundle', 'verify', 'proof', '--format', 'json']).json.clauseResults.filter(
      ({ status }) => status === 'violated',
    ),
  ).toEqual([]);
});

it('takes the old version from git, with its own imports and the packages that git ignores', () => {
  const folder = folderWith({
    ...{
      '.gitignore': 'node_modules\n.isl\n',
      'node_modules/two/index.js': 'module.exports = 2;',
      'app/rate.js': 'export const rate = () => 3;',
    },
    'app/fee.js':
      "import two from 'two';\nimport { rate } from './rate.js';\n/** fee(1) */\nexport const fee = (n) => n * rate() * two;\nexport const same = (n) => n * two;",
    'app/gone.js': 'export function gone() {}',
  });
  commitAll(folder);
  const app = path.join(folder, 'app');
  expect(isl(app, ['diff', '--base', 'HEAD']).status).toBe(0);

  writeFileSync(path.join(app, 'rate.js'), 'export const rate = () => 4;');
  rmSync(path.join(app, 'gone.js'));
  const before = git(folder, 'status', '--short');
  const { json } = isl(app, ['diff', '--base', 'HEAD', '--format', 'json']);
  expect(statusesIn(json)).toEqual({ fee: 'violated', rate: 'violated', gone: 'not_proven' });
  expect(json.clauseResults[0]).toMatchObject({
    expression: 'fee(n) behaves as in HEAD:fee.js',
    counterexample: { values: { old: 6, new: 8 } },
  });
  expect(git(folder, 'status', '--short')).toBe(before);
  expect(readdirSync(path.join(folder, 'node_modules/two'))).toEqual(['index.js']);
  expect(isl(app, ['diff', '--base', 'nowhere'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("no commit 'nowhere'"),
  });
});

it('starts from recorded calls, and keeps their secrets out of the result', () => {
  const call = { v: 1, behavior: 'Check', input: { password: 'correct-horse-9', stored: 'correct-horse-9' } };
  const check = (length) =>
    `def check(password, stored):\n    return password == stored and len(password) > ${length}\n`;
  const folder = folderWith({ 'old.py': check(14), 'new.py': check(15), 'traces/a.jsonl': JSON.stringify(call) });
  expect(isl(folder, ['diff', 'old.py', 'new.py']).status).toBe(2);
  const { status, stdout } = isl(folder, ['diff', 'old.py', 'new.py', '--traces', 'traces']);
  expect(status).toBe(1);
  expect(stdout).not.toContain('horse');
});

it('counts the inputs that it tried, and leaves the gate closed', () => {
  const shout = (body) => `export const shout = (text: string) => ${body};`;
  const folder = folderWith({ 'a.ts': shout("text.split('a').join('')"), 'b.ts': shout("text.replaceAll('a', '')") });
  expect(isl(folder, ['diff', 'a.ts', 'b.ts', '--runs', '30'])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/no difference on [123]\d drawn inputs/),
  });
});

it.each([
  [['a.py'], /needs an old and a new version/],
  [['a.py', 'a.py', 'a.py'], /needs an old and a new version/],
  [['a.py', 'none.py'], /cannot read none\.py/],
  [['a.py', 'b.ts'], /different languages/],
  [['a.py', '.'], /only one of .* is a folder/],
  [['a.py', 'broken.py'], /does not parse.*broken\.py:1/],
])('refuses %j', (args, words) => {
  const folder = folderWith({ 'a.py': half('n'), 'b.ts': '', 'broken.py': 'def (:\n' });
  expect(isl(folder, ['diff', ...args])).toMatchObject({ status: 1, stdout: expect.stringMatching(words), stderr: '' });
});
