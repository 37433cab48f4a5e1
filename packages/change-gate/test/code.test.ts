import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Waiver } from '@isl-lang/evidence';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { checkLock, lockSpecs } from '../src/index.js';

const FEE = `// @isl:requires cents >= 0 && cents <= LIMIT
// @isl:ensures isFair(result) and result <= cents
// @isl:bounded(0, 100)
export function fee(cents: number, plan: Plan, { rush }: { rush: 'yes' | 'no' }): number {
  return Math.min(cents, 100);
}
`;

const FILES: Record<string, string> = {
  'src/limits.ts': 'export const LIMIT = 1000;\nexport const CAP = 100;\nexport const OTHER = 1;\n',
  'src/fee.ts': `import { CAP, LIMIT } from './limits.js';
type Plan = 'free' | 'paid';
function isFair(fee: number): boolean {
  const cap = CAP;
  return fee <= cap;
}
${FEE}
// @isl:ensures result <= LIMIT
export async function fetched(url: URL): Promise<number> {
  return (await fetch(url)).status;
}
`,
  'src/half.js': '/**\n * @param {number} n\n * @isl:ensures result <= n\n */\nexport const half = (n) => n / 2;\n',
  'src/total.py': `from dataclasses import dataclass

FLOOR = 0
x = 5

@dataclass
class Cart:
    size: int

def is_even(n: int) -> bool:
    return n == 0 or (n > 1 and is_even(n - 2))

# @isl:requires all(x >= FLOOR for x in items)
# @isl:ensures result >= 0 and is_even(2 * result)
def total(items: list[int], cart: Cart) -> int:
    total = 0
    # @isl:invariant total >= 0
    for item in items:
        total += item
    return total

# @isl:ensures clamp(result) == result
def clamp(n: int) -> int:
    return max(n, 0)
`,
};

async function sealed(waivers: Waiver[] = []): Promise<string> {
  const cwd = folderWith(FILES);
  expect((await lockSpecs({ cwd, paths: ['src'], waivers })).errors).toEqual([]);
  return cwd;
}

function edit(cwd: string, file: string, from: string | RegExp, to: string): void {
  const location = path.join(cwd, 'src', file);
  const text = readFileSync(location, 'utf8');
  expect(text).toMatch(from);
  writeFileSync(location, text.replace(from, to));
}

async function broken(cwd: string, waivers: Waiver[] = []): Promise<string[]> {
  const { clauses } = await checkLock({ cwd, waivers });
  return clauses.filter(({ status }) => status !== 'proven').map(({ behavior, reason }) => `${behavior}: ${reason}`);
}

/** As if the model had been another when the lock was written. */
function remodel(cwd: string, release?: string): void {
  const location = path.join(cwd, 'isl.lock.json');
  const lock = JSON.parse(readFileSync(location, 'utf8'));
  for (const file of lock.code) {
    file.isl = release ?? file.isl;
    for (const term of file.terms) term.fingerprint = [...term.fingerprint].reverse().join('');
  }
  writeFileSync(location, JSON.stringify(lock));
}

type Edit = [title: string, file: string, from: string | RegExp, to: string];

it.each<Edit>([
  ['layout and spelling', 'fee.ts', '@isl:requires cents >= 0 && cents', '@kern:requires (cents>=0)\n// and cents'],
  ['comment style and a remark', 'fee.ts', '// @isl:bounded(0, 100)', '/** @isl:bounded( 0,100 ) # the cap */'],
  [
    'reformatted parameters',
    'fee.ts',
    "{ rush }: { rush: 'yes' | 'no' }",
    '\n{rush,}: {\nrush:\n| "yes" // fast\n| "no";\n},\n',
  ],
  ['a reordered union', 'fee.ts', "'free' | 'paid'", "'paid' | 'free'"],
  ['moving the function', 'fee.ts', /(\/\/ @isl:requires.*?\n\}\n)(.*)/s, '$2$1'],
  ['a new body', 'fee.ts', 'Math.min(cents, 100)', '0'],
  ['a body outside the subset', 'fee.ts', 'Math.min(cents, 100)', 'Date.now()'],
  ['a new ensures', 'fee.ts', '// @isl:bounded', '// @isl:ensures result >= 0\n// @isl:bounded'],
  ['a new function', 'fee.ts', 'type Plan', '// @isl:requires n > 0\nconst id = (n: number) => n;\ntype Plan'],
  ['a renamed local of a mentioned function', 'fee.ts', /\bcap\b/g, 'most'],
  ['a constant that nothing mentions', 'limits.ts', 'OTHER = 1', 'OTHER = 2'],
  ['line ends', 'total.py', /\n/g, '\r\n'],
  ['a Python body outside the subset', 'total.py', 'total += item', 'print(item)'],
  ['a constant that a quantifier hides', 'total.py', 'x = 5', 'x = 6'],
  ['the body of a function that mentions itself', 'total.py', 'max(n, 0)', 'abs(n)'],
])('allows %s', async (_, ...change) => {
  const cwd = await sealed();
  edit(cwd, ...change);
  expect(await broken(cwd)).toEqual([]);
});

it.each<[...Edit, string]>([
  ['a removed directive', 'fee.ts', '// @isl:bounded(0, 100)\n', '', 'fee: this sealed directive was removed'],
  ['an edited bound', 'fee.ts', '(0, 100)', '(0, 101)', 'fee: this sealed directive was edited'],
  ['an edited ensures', 'fee.ts', ') and result', ') or result', 'fee: this sealed postcondition was edited'],
  ['ensures turned into requires', 'half.js', 'ensures', 'requires', 'became a precondition'],
  ['a removed function', 'fee.ts', FEE, '', 'fee: this sealed postcondition was removed'],
  ['a renamed function', 'half.js', 'half', 'halve', 'half: this sealed postcondition was removed'],
  ['a new requires', 'fee.ts', '  return Math', '  // @isl:requires cents < 5\n  return Math', 'less is promised'],
  ['a new implements', 'fee.ts', '// @isl:bounded', '// @isl:implements Fee\n// @isl:bounded', 'less is promised'],
  ['a narrower type', 'fee.ts', 'cents: number', 'cents: 0 | 1', 'fee: this sealed signature was edited'],
  ['a narrower alias', 'fee.ts', "'free' | 'paid'", "'free'", 'fee: a name in this sealed signature'],
  ['narrower JSDoc', 'half.js', '{number}', '{0 | 1}', 'half: a name in this sealed signature'],
  ['a narrower field', 'total.py', 'size: int', 'size: bool', 'total: a name in this sealed signature'],
  ['an imported constant', 'limits.ts', '1000', '1', 'fee: a name in this sealed precondition'],
  ['a constant, outside the subset', 'limits.ts', '1000', '1', 'fetched: a name in this sealed postcondition'],
  ['a parameter, outside the subset', 'fee.ts', 'url: URL', 'url: never', 'fetched: this sealed signature was edited'],
  ['a mentioned function', 'fee.ts', 'fee <= cap', 'true', 'fee: a name in this sealed postcondition'],
  ["a mentioned function's constant", 'limits.ts', 'CAP = 100', 'CAP = 1e9', 'fee: a name in this sealed post'],
  ['a recursive one', 'total.py', 'n - 2', 'n - 1', 'total: a name in this sealed postcondition'],
  ['a Python constant', 'total.py', 'FLOOR = 0', 'FLOOR = 9', 'total: a name in this sealed precondition'],
  ['a removed invariant', 'total.py', '# @isl:invariant', '#', 'total: this sealed invariant was removed'],
  ['a second definition', 'total.py', /$/, '\ndef clamp(n: int) -> int:\n    return n - 1\n', 'clamp: a name in'],
  ['a file that does not parse', 'total.py', 'def clamp(', 'def clamp((', 'seals of src/total.py cannot be checked'],
])('is broken by %s', async (_, file, from, to, words) => {
  const cwd = await sealed();
  edit(cwd, file, from, to);
  expect(await broken(cwd)).toContainEqual(expect.stringContaining(words));
  remodel(cwd, '0.0.1');
  expect(await broken(cwd)).toContainEqual(expect.stringContaining(words.replace(/:.*|became.*/, '')));
});

describe('a lock from a release with another model', () => {
  it.each<Edit>([
    ['a new body', 'fee.ts', 'Math.min(cents, 100)', '0'],
    ['a comment in a mentioned function', 'fee.ts', 'const cap', '// the most\nconst cap'],
    ['a constant that nothing mentions', 'limits.ts', 'OTHER = 1', 'OTHER = 2'],
    ['line ends', 'total.py', /\n/g, '\r\n'],
  ])('allows %s', async (_, ...change) => {
    const cwd = await sealed();
    remodel(cwd, '0.0.1');
    edit(cwd, ...change);
    expect(await checkLock({ cwd })).toMatchObject({ clauses: [{ status: 'proven' }], warnings: [] });
  });

  it('does not take a product for a mention of everything', async () => {
    const cwd = folderWith({
      'src/a.c': '#include <stdint.h>\n// @isl:ensures result == 2 * n\nint f(int n) { return n + n; }\n',
    });
    await lockSpecs({ cwd, paths: ['src'] });
    remodel(cwd, '0.0.1');
    edit(cwd, 'a.c', 'n + n', 'n << 1');
    expect(await broken(cwd)).toEqual([]);
  });

  it('is not taken for one if this release wrote it', async () => {
    const cwd = await sealed();
    remodel(cwd);
    expect(await broken(cwd)).not.toEqual([]);
  });

  it.each([
    [
      'a.ts',
      'const CAP = 1;\nfunction outer() {\n  const CAP = 7;\n  // @isl:ensures result <= CAP\n  function f() { return 0; }\n}\n',
    ],
    ['a.ts', 'class A {\n  static CAP = 7;\n  // @isl:ensures result <= A.CAP\n  static f() { return 0; }\n}\n'],
    [
      'a.py',
      'class A:\n    def cap(self) -> int:\n        return 7\n    # @isl:ensures result <= self.cap()\n    def f(self) -> int:\n        return 0\n',
    ],
    ['a.c', '#define CAP 7\n#include <stdint.h>\n// @isl:ensures result <= CAP\nint f(void) { return 0; }\n'],
    ['a.rs', 'mod m {\n  const CAP: u8 = 7;\n  // @isl:ensures result <= CAP\n  fn f() -> u8 { 0 }\n}\n'],
    [
      'a.go',
      'package a\nconst top = 7\nfunc most() int { return top }\n// @isl:ensures result <= most()\nfunc F() int { return 0 }\n',
    ],
    ['a.zig', 'const S = struct {\n  const cap = 7;\n  // @isl:ensures result <= cap\n  fn f() u8 { return 0; }\n};\n'],
  ])('follows a name in %s: %j', async (file, text) => {
    const cwd = folderWith({ [`src/${file}`]: text });
    await lockSpecs({ cwd, paths: ['src'] });
    remodel(cwd, '0.0.1');
    expect(await broken(cwd)).toEqual([]);
    edit(cwd, file, '7', '9');
    expect(await broken(cwd)).toEqual([expect.stringContaining('a name in this sealed postcondition')]);
  });
});

it.each([
  ['a.c', '// @isl:safe\nint f(FILE *one) { return 0; }\n'],
  ['a.go', 'package a\n// @isl:safe\nfunc F(one chan int) int { return 0 }\n'],
  ['a.rs', '// @isl:safe\nfn f(one: Box<dyn Send>) -> u8 { 0 }\n'],
  ['a.zig', '// @isl:safe\nfn f(one: anytype) u8 { return 0; }\n'],
])('seals parameters outside the subset in %s', async (file, text) => {
  const cwd = folderWith({ [`src/${file}`]: text });
  await lockSpecs({ cwd, paths: ['src'] });
  edit(cwd, file, 'one', 'other');
  expect(await broken(cwd)).toEqual([expect.stringContaining('this sealed signature was edited')]);
});

it('holds in another checkout', async () => {
  const copy = folderWith({});
  cpSync(await sealed(), copy, { recursive: true });
  expect(await broken(copy)).toEqual([]);
});

it('is broken by a deleted file, and still reads one that git now ignores', async () => {
  const cwd = await sealed();
  writeFileSync(path.join(cwd, '.gitignore'), '*.py\n');
  rmSync(path.join(cwd, 'src/half.js'));
  expect(await broken(cwd)).toEqual(['half: this sealed postcondition was removed']);
  expect((await lockSpecs({ cwd })).warnings).toMatchObject([{ code: 'resealed' }]);
  expect(readFileSync(path.join(cwd, 'isl.lock.json'), 'utf8')).toContain('src/total.py');
});

it('seals a waiver as the directive that it waives', async () => {
  const waivers = [{ clause: 'fee_post_8', reason: 'later' }];
  const cwd = await sealed(waivers);
  expect(await broken(cwd, waivers)).toEqual([]);
  edit(cwd, 'fee.ts', /(\/\/ @isl:ensures isFair.*\n)/, '// @isl:ensures result > 0\n$1');
  expect(await broken(cwd, waivers)).toEqual(['fee: this sealed waiver was edited']);
});

describe('the paths', () => {
  it('may mix specs, source files and folders of both', async () => {
    const spec = 'domain D { behavior B { input { n: Int } post success { result > n } } }';
    const cwd = folderWith({ ...FILES, 'src/d.isl': spec, 'top.py': FILES['src/total.py'] as string });
    const { clauses } = await lockSpecs({ cwd, paths: ['src', 'top.py'] });
    expect(clauses).toMatchObject([{ reason: expect.stringContaining('1 spec and 4 source files') }]);
    expect(await broken(cwd)).toEqual([]);
  });

  it.each(['src/limits.ts', 'missing.py', 'src/*.ts'])('may not name %s', async (given) => {
    const { errors } = await lockSpecs({ cwd: folderWith(FILES), paths: ['src', given] });
    expect(errors).toMatchObject([{ message: `there is no contract at ${given}` }]);
  });
});
