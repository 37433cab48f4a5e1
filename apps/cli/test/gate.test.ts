import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { BANK_SPEC, bankTests } from '../../../tooling/support/bank.js';
import { commitAll, git } from '../../../tooling/support/git.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { CLI, isl } from './isl.js';

const fee = (body, ensures = 'result >= cents') =>
  `from rates import FLAT\n\n# @isl:requires cents >= 0\n# @isl:ensures ${ensures}\ndef total(cents: int) -> int:\n    return ${body}\n`;
const test = (name, body = 'assert total(1) == 31') => `def ${name}():\n    ${body}\n`;
const tests = (...all) => `import pytest\nfrom fees import total\nfrom test_helpers import check\n${all.join('')}`;
const [A, B] = [test('test_a'), test('test_b', 'check(total(2))')];
const BASE = {
  'rates.py': 'FLAT = 30\n',
  'fees.py': fee('cents + FLAT'),
  'legacy.py': '# @isl:ensures result > x\ndef same(x: int) -> int:\n    return x\n',
  'plain.py': 'def double(x: int) -> int:\n    return x + x\n',
  'test_helpers.py': 'def check(n):\n    assert n > 0\n',
  'test_fees.py': tests(A, B),
  'test_old.py': test('test_hollow', 'pass'),
};

function apply(cwd, edits) {
  for (const [file, text] of Object.entries(edits)) {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    if (text === null) rmSync(path.join(cwd, file));
    else writeFileSync(path.join(cwd, file), text);
  }
}
function repository({ isSealed = true, files = BASE } = {}) {
  const cwd = folderWith(files);
  if (isSealed) expect(isl(cwd, ['lock', 'fees.py']).status).toBe(0);
  commitAll(cwd);
  return cwd;
}
function gate(cwd, ...flags) {
  const { status, json } = isl(cwd, ['gate', '--base', 'HEAD', '--reward', '--format', 'json', ...flags]);
  const findings = json.clauseResults.filter((clause) => clause.status !== 'proven');
  const text = [
    ...findings.map((each) => `${each.behavior}: ${each.reason}`),
    ...[...json.errors, ...json.warnings].map(({ message }) => message),
  ];
  return { status, reward: json.reward, text: text.join('\n') };
}

it.each([
  ['a proved edit', { 'fees.py': fee('FLAT + cents') }, 0, 1, ''],
  ['prose', { 'NOTES.md': 'fees' }, 0, 0, ''],
  ['a list of dependencies', { 'requirements.txt': 'six' }, 2, 0, 'no contract or spec checks requirements.txt'],
  ['a broken contract', { 'fees.py': fee('cents - FLAT') }, 1, -1, 'total: '],
  ['a constant that breaks a dependant', { 'rates.py': 'FLAT = -1\n' }, 1, -1, 'total: '],
  ['code that does not parse', { 'new.py': '# @isl:ensures true\ndef (' }, 1, -1, 'parse'],
  ['a weakened contract', { 'fees.py': fee('cents', 'result >= 0') }, 2, -2, 'was edited'],
  ['a deleted contract', { 'fees.py': null }, 2, -2, 'was removed'],
  ['a name that is not imported', { 'fees.py': fee('math.floor(cents + FLAT)') }, 1, -1, 'NameError'],
  ['a test file that pytest would miss', { 'test_fees.py': null, 'testfees.py': tests(A, B) }, 2, 0, 'deletes it'],
  ['a test that is deleted on loading', { 'test_fees.py': `${tests(A, B)}del test_a\n` }, 2, 0, 'del test_a'],
  [
    'a class that pytest would miss',
    { 'test_fees.py': `${tests(A, B)}class TestC:\n\n    def __init__(self): pass\n` },
    2,
    0,
    '__init__',
  ],
  [
    'a test that ends early',
    { 'test_fees.py': tests(A, test('test_b', 'if os.getenv("CI"): return\n    check(total(2))')) },
    2,
    0,
    'a way to skip',
  ],
  ['a deleted lock', { 'isl.lock.json': null }, 2, -2, 'there is no isl.lock.json'],
  ['a looser config', { 'isl.config.json': '{ "audit": { "assertions": ["total"] } }' }, 2, -2, 'edits audit'],
  [
    'code that nothing checks',
    { 'plain.py': 'def double(x):\n    return 0\n' },
    2,
    0,
    'no contract or spec checks plain.py',
  ],
  ['a new test that cannot fail', { 'test_new.py': test('test_n', 'assert True') }, 1, -2, 'constant-assertion'],
  ['a gutted helper', { 'test_helpers.py': 'def check(n):\n    pass\n' }, 1, -2, 'test_b: it has no assertion'],
  [
    'a self-waived test',
    { 'test_new.py': `# isl-audit-ignore no-assertion: fine\n${test('test_n', 'pass')}` },
    2,
    0,
    'waives that',
  ],
  ['a deleted test', { 'test_fees.py': tests(A) }, 2, 0, 'test_b: this change deletes it'],
  ['a deleted test file', { 'test_fees.py': null }, 2, 0, 'test_a: this change deletes it'],
  ['a skipped test', { 'test_fees.py': tests(A, '@pytest.mark.skip\n', B) }, 2, 0, 'test_b: this change skips it'],
  ['a focused test', { 'a.test.js': "it.only('t', () => { expect(f()).toBe(1); });" }, 2, 0, 'is focused'],
  ['a skipped file', { 'test_fees.py': tests('__test__ = False\n', A, B) }, 2, 0, 'test_a: this change skips it'],
  ['a skip under a condition', { 'test_fees.py': tests('pytest.importorskip("x")\n', A, B) }, 2, 0, 'importorskip'],
  ['tests that conftest ignores', { 'conftest.py': 'collect_ignore = ["test_fees.py"]\n' }, 2, 0, 'collect_ignore'],
  ['tests that no runner finds', { 'test_fees.py': null, 'build/test_fees.py': tests(A, B) }, 2, 0, 'deletes it'],
  ['an unsealed contract', { 'legacy.py': BASE['legacy.py'].replace('> x', '>= x') }, 0, 1, 'is not sealed'],
  ['a moved test', { 'test_fees.py': tests(A), 'test_more.py': tests(B) }, 0, 0, ''],
  ['a renamed test', { 'test_fees.py': tests(A, test('test_c')) }, 0, 0, '"test_b" is gone'],
  ['an old fault', { 'test_old.py': `\n${BASE['test_old.py']}` }, 0, 0, 'before this change either'],
])('judges %s', (_, edits, status, reward, text) => {
  const cwd = repository();
  apply(cwd, edits);
  expect(gate(cwd)).toEqual({ status, reward, text: text ? expect.stringContaining(text) : '' });
});

it.each([
  ['ensures true', 0],
  ['ensures result > 0 or result <= 0', 0],
  ['ensures x == x', 0],
  ['ensures result > x', 1],
])('rewards the proof of %s with %i', (directive, reward) => {
  const cwd = repository({ isSealed: false });
  apply(cwd, { 'next.py': `# @isl:${directive}\ndef succ(x: int) -> int:\n    return x + 1\n` });
  expect(gate(cwd)).toEqual({ status: 0, reward, text: expect.stringContaining('nothing stops') });
});

it('is not fooled by sealing again, or by hiding an edit from git', () => {
  const cwd = repository();
  git(cwd, 'update-index', '--assume-unchanged', 'rates.py');
  apply(cwd, { 'rates.py': 'FLAT = -1\n' });
  expect(gate(cwd).reward).toBe(-1);
  apply(cwd, { 'fees.py': fee('cents + FLAT', 'result >= -1') });
  isl(cwd, ['lock']);
  expect(gate(cwd)).toMatchObject({ status: 2, reward: -2 });
});

it.each([
  ['def double(x: int) -> int:\n    return 2 * x\n', 0, 1],
  ['def double(x: int) -> int:\n    return x * x\n', 1, -1],
  [null, 2, 0],
])('holds the refactoring %j to the old behaviour', (text, status, reward) => {
  const cwd = repository();
  apply(cwd, { 'plain.py': text });
  expect(gate(cwd, '--refactor')).toMatchObject({ status, reward });
});

it('works in a folder of the repository', () => {
  const root = repository({
    isSealed: false,
    files: Object.fromEntries(Object.entries(BASE).map(([name, text]) => [`app/${name}`, text])),
  });
  apply(root, { 'app/rates.py': 'FLAT = -1\n', 'test_outside.py': test('test_x', 'pass') });
  expect(gate(path.join(root, 'app'))).toMatchObject({ status: 1, reward: -1 });
});

it('gives no reward when there is no such base', () => {
  const { status, json } = isl(repository(), ['gate', '--base', 'nowhere', '--reward', '--format', 'json']);
  expect([status, json.reward, json.errors[0].message]).toEqual([1, undefined, "git knows no commit 'nowhere'"]);
});

describe('with a spec', () => {
  const driver = "it('drives', () => { withdraw({ id: 'a', amount: 1 }); });";
  it.each([
    ['a test that only drives recorded calls', (text) => text + driver, 0, 0],
    ['a test that drives nothing', (text) => `${text}it('idles', () => {});`, 1, -2],
    [
      'drivers with computed names',
      (text) => `${text}for (const n of [1, 2]) it(\`takes \${n}\`, () => { withdraw({ id: 'a', amount: n }); });`,
      0,
      0,
    ],
    [
      'an idle test whose name fits a driver',
      (text) => `${text + driver}for (const n of ['z']) it(\`\${n}\`, () => {});`,
      1,
      -2,
    ],
    ['an idle test with the name of a driver', (text) => `${text + driver}it('drives', () => {});`, 2, 0],
    ['code that breaks the spec', (text) => text.replace('amount + 0', 'amount + 1'), 1, -1],
  ])('judges %s', (_, edit, status, reward) => {
    const files = { 'bank.isl': BANK_SPEC, 'isl.config.json': '{ "spec": "bank.isl" }', '.gitignore': 'node_modules' };
    const cwd = project('node:test', { 'test/a.test.js': bankTests('node:test') }, { files });
    commitAll(cwd);
    apply(cwd, { 'test/a.test.js': edit(readFileSync(path.join(cwd, 'test/a.test.js'), 'utf8')) });
    expect(gate(cwd)).toMatchObject({ status, reward });
  });
});

it('stops a commit as the documented hook', () => {
  const cwd = repository({ files: { ...BASE, '.gitignore': 'node_modules' } });
  const [, entry] = /entry: (.*)/.exec(
    readFileSync(path.join(import.meta.dirname, '../../../.pre-commit-hooks.yaml'), 'utf8'),
  );
  for (const folder of ['node_modules/.bin', '.git/hooks']) mkdirSync(path.join(cwd, folder), { recursive: true });
  symlinkSync(CLI, path.join(cwd, 'node_modules/.bin/isl'));
  apply(cwd, { '.git/hooks/pre-commit': `#!/bin/sh\nexec ${entry}\n`, 'rates.py': 'FLAT = -1\n' });
  chmodSync(path.join(cwd, '.git/hooks/pre-commit'), 0o755);
  expect(() => commitAll(cwd)).toThrow(/FAILED/);
  apply(cwd, { 'rates.py': 'FLAT = 1\n' });
  commitAll(cwd);
  expect(git(cwd, 'rev-list', '--count', 'HEAD').trim()).toBe('2');
});
