import { spawnSync } from 'node:child_process';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { canReplay } from '../compiled/support.js';
import { diffTexts, verdictOf } from './support.js';

describe('what a function takes from other files', () => {
  const main = {
    'a.js': "import { rate } from './b.js';\nexport const f = (x) => x * rate;",
    'a.py': 'from b import rate\ndef f(x):\n    return x * rate\n',
  };

  it.each([
    ['a.js', 'export const rate = 2, other = 1;', 'export const rate = 2, other = 5;', 'unchanged'],
    ['a.js', 'export const rate = 2;', 'export const rate = 3;', 'open'],
    ['a.js', "export * from './c.js';", "export * from './d.js';", 'open'],
    ['a.py', 'rate = 2\nother = 1', 'rate = 2\nother = 5', 'unchanged'],
    ['a.py', 'rate = 2', 'rate = 2\nrate += 1', 'open'],
  ])('%s, when %j becomes %j, is %s', async (name, old, next, verdict) => {
    const version = (text) => ({
      [name]: main[name],
      [name.replace('a', 'b')]: text,
      'c.js': 'export const rate = 2;',
      'd.js': 'export const rate = 3;',
    });
    expect(verdictOf((await diffTexts(name, version(old), version(next))).of('f'))).toBe(verdict);
  });

  it.each([
    ['a.js', "import { rate } from '@/b';\nexport const f = (x) => x * rate;", 'b.js', 'export const rate = N;'],
    ['a.go', 'package a\nfunc f(x string) string { return x + suffix }', 'b.go', 'package a\nconst suffix = "N"'],
  ])('%s may use any file that is not followed', async (name, text, other, template) => {
    const version = (number) => ({ [name]: text, [other]: template.replace('N', number) });
    expect(verdictOf((await diffTexts(name, version(1), version(1))).of('f'))).toBe('unchanged');
    expect(verdictOf((await diffTexts(name, version(1), version(2))).of('f'))).toBe('open');
  });
});

it.each([
  [
    'a.py',
    'from table import T\n«import filler|»\ndef f(x):\n    return T[x]\n',
    { 'table.py': 'T = {}', 'filler.py': 'from table import T\nT["a"] = 1' },
  ],
  [
    'a.py',
    'from pkg.util import K\ndef f(x):\n    return K\n',
    { 'pkg/util.py': 'K = 1', 'pkg/__init__.py': 'from . import util\nutil.K = «2|3»' },
  ],
  [
    'a.js',
    "«import { fill } from './b.js';|»\nexport const f = (xs) => xs.last();",
    { 'b.js': 'export const fill = 1;\nArray.prototype.last = () => 1;' },
  ],
  [
    'a.ts',
    "import type { P } from './b.js';\nexport const f = (p: P, g: () => void) => p.total();",
    { 'b.ts': 'export class P { total() { return «1|2»; } }' },
  ],
  [
    'a.ts',
    "import { k } from '@/k';\nexport const f = () => k;",
    { 'tsconfig.json': '{ "compilerOptions": { "paths": { "@/k": ["./«k|j».ts"] } } }' },
  ],
  ['a.c', '#include "k.inc"\nint f(int x) { return x > LIMIT; }\n', { 'k.inc': '#define LIMIT «2|3»\n' }],
])('%s is not taken for unchanged where it leans on what another file does: %j', async (name, text, others) => {
  const [old, next] = ['$1', '$2'].map((side) =>
    Object.fromEntries(
      Object.entries({ [name]: text, ...others }).map(([file, each]) => [file, each.replace(/«(.*?)\|(.*?)»/g, side)]),
    ),
  );
  expect((await diffTexts(name, old, next)).of('f').status).not.toBe('proven');
  expect(verdictOf((await diffTexts(name, old, old)).of('f'))).toBe('unchanged');
});

it('mutates recorded calls, whichever way they name their arguments', async () => {
  const [old, next] = ['>=', '>'].map(
    (relation) => `def in_stock(stock, need):\n    return [k for k in stock if stock[k] ${relation} need]\n`,
  );
  for (const input of [{ stock: { pen: 7 }, need: 3 }, { args: [{ pen: 7 }, 3] }]) {
    const { of } = await diffTexts('a.py', old, next, { calls: [{ behavior: 'InStock', input }] });
    expect(of('in_stock').counterexample.values.new).toEqual([]);
  }
  expect(
    (await diffTexts('a.py', old, next, { calls: [{ behavior: 'Other', input: { args: [{}, 3] } }] })).of('in_stock')
      .status,
  ).toBe('not_proven');
});

it('warns of a requires that only the new version has, and of a renamed parameter', async () => {
  const { warnings, of } = await diffTexts(
    'a.py',
    'def f(a: int):\n    return a\n',
    '# @isl:requires b > 0\ndef f(b: int):\n    return abs(b)\n',
  );
  expect(of('f').status).toBe('proven');
  expect(warnings).toMatchObject([{ code: 'new-requires' }, { code: 'renamed-parameter' }]);
});

const VITEST = path.join(import.meta.dirname, '../../../test-runner/node_modules');

describe.each([
  [
    'a.py',
    'test_a.py',
    [['python3', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', 'test_a.py']],
    `from dataclasses import dataclass
@dataclass
class Box:
    size: int
    def grown(self, by: int): return Box(self.size + «by|1»)
def ordered(xs: list[int]): «sorted(xs)|xs.sort()»
def share(a: int, *, b: int): return a // b«| if b else 0»
def letters(text: str): yield from text«|.strip()»
async def table(keys: set[int]): return {key: (key, float("nan")) for key in keys«| if key»}
`,
    /5 failed/,
  ],
  [
    'a.ts',
    'a.test.ts',
    [[process.execPath, path.join(VITEST, 'vitest/vitest.mjs'), 'run']],
    `export class Box { constructor(public size: number) {} grown(by: number) { return new Box(this.size + «by|1»); } }
export function ordered(xs: number[]) { «[...xs]|xs».reverse(); }
export function share(a: bigint, ...bs: bigint[]) { return a / («bs[0] ?? 1n|bs[0] ? bs[0] : 1n»); }
export function* letters(text: string) { yield* text«|.trim()»; }
export async function table(keys: Set<number>) { return new Map([...keys]«|.slice(1)».map((key) => [key, new Date(0)])); }
`,
    /5 failed/,
  ],
  [
    'a.c',
    'test.c',
    [['cc', 'test.c', '-o', 'test', '-lm'], ['./test']],
    '#include <assert.h>\nint f(int x) { return x «/ 2|>> 1»; }\nint g(int x) { «|assert(x);» return x; }\n',
    /FAILED f.*\nFAILED g/,
  ],
  [
    'a.rs',
    'test.rs',
    [['rustc', '--test', 'test.rs', '-o', 'test'], ['./test']],
    'pub fn f(x: u8) -> Option<u8> { «x.checked_sub(1)|Some(x)» }\npub fn g(x: u8) -> Result<u8, ()> { «|if x == 0 { return Err(()); }» Ok(x) }\n',
    /2 failed/,
  ],
  [
    'a.go',
    'new/a_test.go',
    [['go', 'test', 'new/a.go', 'new/a_test.go']],
    'package a\nimport "errors"\nvar No = errors.New("no")\nfunc G(x int) (int, error) {\n«|if x == 0 { return 0, No }»\nreturn x, nil\n}\n',
    /FAIL: Test/,
  ],
  [
    'a.zig',
    'test.zig',
    [['zig', 'test', 'test.zig']],
    'pub fn g(x: u8) !u8 { «|if (x == 0) return error.No;» return x; }\n',
    /1 failed/,
  ],
])('the tests that are written for %s', (name, file, commands, template, failures) => {
  it.skipIf(!canReplay(name))('fail on the new version, and pass on the old', async () => {
    const [old, next] = ['$1', '$2'].map((side) => template.replace(/«(.*?)\|(.*?)»/g, side));
    const { differ, cwd } = await diffTexts(name, old, next);
    writeFileSync(path.join(cwd, file), await differ.testsFor(file));
    symlinkSync(VITEST, path.join(cwd, 'node_modules'));
    const env = { ...process.env, NO_COLOR: '1', PYTHONDONTWRITEBYTECODE: '1' };
    const run = () =>
      commands.map(([program, ...args]) => spawnSync(program, args, { cwd, env, encoding: 'utf8' })).at(-1);
    const failing = run();
    expect(failing.stdout + failing.stderr).toMatch(failures);
    copyFileSync(path.join(cwd, 'old', name), path.join(cwd, 'new', name));
    const passing = run();
    expect(passing.status, passing.stdout + passing.stderr).toBe(0);
  });
});
