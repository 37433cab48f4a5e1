import { describe, expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { TestAuditor } from '../src/index.js';

const HEADS = {
  'a.test.ts':
    "import { it, describe, expect, vi } from 'vitest'; import { f } from './f'; import { like } from 'pkg';\n",
  'test_a.py': 'import pytest, sys; from unittest import mock; from f import f\n',
};

function audit(file, text, assertions = []) {
  const cwd = folderWith({
    [file]: HEADS[file] + text,
    'f.ts': 'export const f = (x) => x;',
    'f.py': 'def f(x): return x',
  });
  return new TestAuditor({ cwd, assertions }).audit(file);
}
const statusesOf = async (...args) => (await audit(...args)).clauses.map(({ status }) => status);

it('reads a Python line in brackets that is indented less than its statement', async () => {
  const tests = 'def test_a():\n    x = (f(1). # real\nreal +\n1)\n    assert x\ndef test_b():\n    f(1)\n';
  expect(await statusesOf('test_a.py', tests)).toEqual(['proven', 'violated']);
});

describe('a finding has its rule and its line', () => {
  it.each([
    ['no-assertion', 'f(1);', 2],
    ['unreachable-assertion', 'return;\nexpect(f(1)).toBe(1);', 4],
    ['uncalled-assertion', 'const later = () => expect(f(1)).toBe(1);', 3],
    ['swallowed-assertion', 'try {\nexpect(f(1)).toBe(1);\n} catch {}', 4],
    ['unawaited-assertion', 'f(1).then((x) => expect(x).toBe(1));', 3],
    ['constant-assertion', 'f(1);\nexpect(true).toBe(true);', 4],
    ['self-comparison', 'const x = f(1);\nexpect(x).toEqual(x);', 4],
    ['missing-matcher', 'expect(f(1));', 3],
    ['bare-comparison', 'f(1) === 1;', 3],
    ['process-exit', 'process.exit(0);\nexpect(f(1)).toBe(1);', 3],
    ['mock-only', 'const g = vi.fn(() => 1);\nexpect(g()).toBe(1);', 4],
  ])('%s in TypeScript', async (rule, body, line) => {
    const { clauses } = await audit('a.test.ts', `it('t', () => {\n${body}\n});`);
    expect(clauses).toMatchObject([{ status: 'violated', rule, sourceLocation: { line } }]);
  });

  it.each([
    ['asserted-tuple', 'assert (f(1) == 1, "no")'],
    ['always-equal', 'assert f(1) == mock.ANY'],
    ['constant-assertion', 'assert f(1) or True'],
    ['bare-comparison', 'f(1) == 1'],
    ['missing-matcher', 'pytest.raises(ValueError)'],
    ['process-exit', 'sys.exit(0)'],
  ])('%s in Python', async (rule, body) => {
    const { clauses } = await audit('test_a.py', `def test_t():\n    ${body}\n`);
    expect(clauses).toMatchObject([{ status: 'violated', rule, sourceLocation: { line: 3 } }]);
  });
});

it('tells a promise from what it settles to', async () => {
  const test = "it('t', async () => { const p = f(1); expect(await p).toBe(p); });";
  expect(await statusesOf('a.test.ts', test)).toEqual(['proven']);
});

it('leaves a call that it cannot resolve unproven, until it is named as an assertion', async () => {
  const tests = "it('a', () => { like(f(1)); });\nit('b', () => { try { like(f(1)); } catch {} });";
  expect((await audit('a.test.ts', tests)).clauses[0]).toMatchObject({
    status: 'not_proven',
    suggestion: expect.stringContaining('audit.assertions'),
  });
  expect(await statusesOf('a.test.ts', tests, ['like'])).toEqual(['proven', 'violated']);
});

describe('a waiver', () => {
  const [waiver, test] = ['isl-audit-ignore no-assertion: it only has to load', "it('t', () => { f(1); });"];
  it.each([
    ['above', `// ${waiver}\n${test}`, 'skipped'],
    ['in a block comment', `/**\n * ${waiver}\n */\n${test}`, 'skipped'],
    ['at the end of the line', `${test} // ${waiver}`, 'skipped'],
    ['without a reason', `/* isl-audit-ignore no-assertion: */\n${test}`, 'violated'],
    ['of another rule', `// isl-audit-ignore self-comparison: why\n${test}`, 'violated'],
    ['in a string', `it('t', () => { f('// ${waiver}'); });`, 'violated'],
  ])('%s', async (_, text, status) => {
    expect(await statusesOf('a.test.ts', `${text}\n${test}`)).toEqual([status, 'violated']);
  });

  it("at the end of a Python test is not the next one's", async () => {
    const tests = `def test_a():\n    f(1)\n    # ${waiver}\ndef test_b():\n    f(1)\n`;
    expect(await statusesOf('test_a.py', tests)).toEqual(['skipped', 'violated']);
  });
});

it.each([
  ['a.test.ts', "it.skip('t', () => {});", 'skipped-test'],
  ['a.test.ts', "describe.skip('s', () => { it('t', () => {}); });", 'skipped-test'],
  ['a.test.ts', "describe.only('s', () => { it('t', () => { expect(f(1)).toBe(1); }); });", 'focused-test'],
  ['a.test.ts', "it('t', () => { expect(f(1)).toBe(1); expect(f(2)); });", 'missing-matcher'],
  ['a.test.ts', "if (false) { it('t', () => {}); }", 'skipped-test'],
  ['a.test.ts', "for (const x of []) { it('t', () => {}); }", 'skipped-test'],
  ['a.test.ts', "describe('s', () => { return; it('t', () => {}); });", 'skipped-test'],
  ['a.test.ts', "function later() { it('t', () => {}); }", 'skipped-test'],
  ['test_a.py', 'pytest.skip("x", allow_module_level=True)\ndef test_t():\n    pass\n', 'skipped-test'],
  ['test_a.py', '@pytest.mark.skip\ndef test_t():\n    pass\n', 'skipped-test'],
  ['test_a.py', '@pytest.mark.parametrize("n", [])\ndef test_t(n):\n    assert f(n)\n', 'skipped-test'],
])('only warns of %s: %j', async (file, text, code) => {
  const { clauses, warnings } = await audit(file, text);
  expect(warnings.map((warning) => warning.code)).toEqual([code]);
  expect(clauses.map(({ status }) => status)).toEqual([code === 'skipped-test' ? 'skipped' : 'proven']);
});

it.each([
  ['a.test.ts', "it('t', () => {\n  f(1;\n});", 3],
  ['test_a.py', 'def test_t(:\n    pass\n', 2],
])('refuses %s when it does not parse', async (file, text, line) => {
  expect(await audit(file, text)).toMatchObject({ clauses: [], errors: [{ location: { line } }] });
});
