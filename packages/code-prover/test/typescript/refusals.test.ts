import { describe, expect, it } from 'vitest';
import { load, refusalOf } from './support.js';

const TABLE = 'const T = { a: 1, rows: [{ n: 1 }] };';
const READS = 'function f() { return T.a + T.rows[0].n; }';

/** The words that the refusal of `f` must have, and the file. */
const REFUSED: Record<string, [string, string][]> = {
  'a kind of function': [
    ['an async function', 'async function f(x: number) { return x; }'],
    ['a generator', 'function* f(x: number) { yield x; }'],
    ['an instance method', 'class A { f(x: number) { return x; } }'],
    ['an instance method', 'class A { f = (x: number) => x; }'],
    ['an accessor', 'class A { static get f() { return 1; } }'],
    ['a decorator', 'class A { @cached static f(x: number) { return x; } }'],
    ['a decorator', '@sealed class A { static f(x: number) { return x; } }'],
    ['inside another function', 'function outer() { const f = (x: number) => x; }'],
    ['wrapped in a call', 'export const f = memoize((x: number) => x);'],
    ['inside a block', 'export {}; if (flag) { function f(x: number) { return x; } }'],
    ['assigned again', 'let f = (x: number) => x; f = () => 0;'],
    ['may change', 'class A { static f(x: number) { return x; } } A.f = () => 0;'],
    ['no result type', 'function f(n: number) { return n > 0 ? f(n - 1) : 0; }'],
  ],
  'a type': [
    ["'x', which has no type", 'function f(x) { return x; }'],
    ['the type any', 'function f(x: any) { return 1; }'],
    ['the type unknown', 'function f(x: unknown) { return 1; }'],
    ['the union string | number', 'function f(x: string | number) { return 1; }'],
    ['the type Date', 'function f(x: Date) { return 1; }'],
    ['the type parameter T', 'function f<T>(x: T) { return 1; }'],
    ['keys may be any string', 'function f(x: Record<string, number>) { return 1; }'],
    ['an index signature', 'function f(x: { [key: string]: number }) { return 1; }'],
    ['an instance of the class A', 'class A { get n() { return 1; } } function f(a: A) { return a.n; }'],
    ["the field 'at', which has the type Date", 'function f(x: { at: Date }) { return x.at; }'],
    ['the recursive type L', 'interface L { next?: L } function f(x: L) { return x.next; }'],
    ["from 'pkg'", "import type { P } from 'pkg'; function f(x: P) { return 1; }"],
    ['holds both', "function f() { let x = 1; x = 'a' as never; return x; }"],
    ['may be number or string', "function f(a: boolean) { if (a) return 1; return 'a'; }"],
    ['string in the place of number', 'function f(a: string): number { return a as never; }'],
    ["lacks the field 'b'", 'function g(x: { a: 1; b?: 2 }) { return x.b; } function f(x: { a: 1 }) { return g(x); }'],
    ['cannot be inferred', 'function f(n: number) { let x = []; while (n-- > 0) x = [x]; return 1; }'],
  ],
  'an outer name': [
    ['assigned again', 'let n = 0; function g() { n++; } function f() { return n; }'],
    ['assigned again', 'let n = 0; [n] = [1]; function f() { return n; }'],
    ['assigned again', 'var n = 0; var n = 1; function f() { return n; }'],
    ['assigned again', 'if (a) { function isNaN() {} } var isNaN; function f(x: number) { return isNaN(x); }'],
    ["the outer variable 'n'", 'if (a) { var n = 1; } function f() { return n; }'],
    ['only for the type checker', 'declare const n: number; function f() { return n; }'],
    ['before its declaration', 'const a = b; var b = 1; function f() { return a; }'],
    ['while the file loads', 'const a = g(); var b = 1; function g() { return b; } function f() { return a; }'],
    ['assigned again', 'Math = other; function f() { return Math.abs(1); }'],
    ['may read a later one', 'class A { static a = A.b + 1; static b = 1; } function f() { return A.a; }'],
    [
      'without its object',
      'class A { static k = 1; static g() { return this.k; } } const B = { k: 2, g: A.g }; function f() { return B.g(); }',
    ],
    [
      'defined by itself',
      'import { z } from "./a.js"; export const y = z; export { y as z }; function f() { return y; }',
    ],
    ['an assignment to the outer variable', 'function f() { total = 1; }'],
    ['defined elsewhere', 'function f() { return process.env.LIMIT; }'],
    ['defined elsewhere', "import { LIMIT } from 'pkg'; function f() { return LIMIT; }"],
    ['was not found', "import { g } from './gone'; function f() { return g(); }"],
    ['a call of Math.random', 'const r = Math.random(); function f() { return r; }'],
    ['a call of Date.now', 'function f() { return Date.now(); }'],
    ['is extended', 'class A { static k = 1; static f() { return this.k; } } class B extends A { static k = 2; }'],
    [
      'without its object',
      'class A { static k = 1; static g() { return this.k; } } const { g } = A; function f() { return g(); }',
    ],
    ['any name in the file', 'eval(text); function f() { return 1; }'],
    ['any name in the file', '[].__proto__.includes = () => true; function f() { return 1; }'],
  ],
  'a table that may change': [
    'T.a = 2;',
    '(T as never)[key]++;',
    'delete T.a;',
    'T.rows.pop();',
    'T.rows.sort();',
    'T.rows[0].n = 2;',
    '[T.a] = [2];',
    '({ x: T.a } = other);',
    'for (T.a of list);',
    'const alias = T; alias.a = 2;',
    'const { rows } = T; rows.length = 0;',
    'const [row] = T.rows; row.n = 2;',
    'const copy = { ...T }; copy.rows[0].n = 2;',
    'const holder = { T }; holder.T.a = 2;',
    'const list = [T]; list[0].a = 2;',
    'Object.assign(T, other);',
    'register(T);',
    'function g(x) { x.a = 2; } g(T);',
    'function g() { return T; } g().a = 2;',
    'function g(x = T) { x.a = 2; }',
    'for (const row of T.rows) row.n = 2;',
    'T.rows.forEach((row) => { row.n = 2; });',
    'T.rows.forEach((_, __, all) => all.pop());',
    'T.rows.map((row) => row)[0].n = 2;',
    'T.rows.find(Boolean).n = 2;',
    'T.rows.slice()[0].n = 2;',
    '(flag ? T : other).a = 2;',
    'outside.table = T;',
    'module.exports = { T }; module.exports.T.a = 2;',
  ].map((change) => ['may change', `${TABLE} ${change} ${READS}`]),
  'another table that may change': [
    ['may change', 'const T = { a: 1, bump() { this.a++; } }; function f() { return T.a; }'],
    ['may change', 'class A { static n = 1; static g() { this.n++; } } function f() { return A.n; }'],
    ['may change', "const S = new Set(['a']); S.add('b'); function f(x: string) { return S.has(x); }"],
    ['may change', 'const T = [1]; function f() { const t = T; t.push(2); return t.length; }'],
    ['an accessor', 'const T = { get a() { return Math.random(); } }; function f() { return T.a; }'],
  ],
  'a built-in that may be replaced': [
    'Math.abs = () => -1;',
    'Math[name] = () => -1;',

    'const M = Math; M.abs = () => -1;',
    'globalThis.Math.abs = () => -1;',
    'Object.assign(Math, other);',
    "Object.defineProperty(Array.prototype, 'includes', other);",
    'Array.prototype.includes = () => true;',
  ].map((patch) => ['may change', `${patch} function f(xs: number[]) { return xs.includes(Math.abs(1)); }`]),
  'a change in place': [
    ['the argument xs', 'function f(xs: number[]) { xs.push(1); }'],
    ['the argument a', 'function f(a: { n: number }) { a.n = 1; }'],
    ['may share', 'function f(xs: number[]) { const ys = xs; ys[0] = 1; return xs[0]; }'],
    ['may share', 'function f() { const a = [1]; const b = a; a[0] = 2; return b[0]; }'],
    ['may share', 'function f() { const a = { r: { n: 1 } }; a.r.n = 2; return a.r.n; }'],
    ['may share', 'function f(xs: { n: number }[]) { for (const x of xs) x.n = 0; }'],
    ['may share', 'function f({ xs }: { xs: number[] }) { xs.pop(); }'],
    ['may share', 'function f(a: { n: number; m: number }) { const b: { n: number } = a; b.n = 1; return a.n; }'],
    ['may share', 'function f() { const a = { n: 1, m: 1 }; const b: { n: number } = a; a.n = 2; return b.n; }'],
    ['may share', 'function f(a: [number, number]) { const b: number[] = a; b[0] = 1; return a[0]; }'],
    ['may share', 'function f() { const a = [1]; const b = a || [2]; b[0] = 3; return a[0]; }'],
    ['may share', 'function f() { const a = [1]; const all = [a]; a[0] = 2; return all[0][0]; }'],
    ['may share', 'function f() { const a = { n: 1 }; const all = []; all.push(a); a.n = 2; return all[0].n; }'],
    ['may share', 'function f() { let a = [1], b = [2]; a = b = [3]; b[0] = 4; return a[0]; }'],
    ['forEach goes through', 'function f() { const a = [1]; a.forEach((x) => { a.push(x); }); }'],
    ['the length of an array', 'function f() { const a = [1]; a.length = 0; }'],
    ['Object.freeze', 'function f() { const a = Object.freeze({ n: 1 }); a.n = 2; }'],
    ['filled with one object', 'function f() { return new Array(2).fill([]); }'],
    ['method sort', 'function f(xs: number[]) { return [...xs].sort(); }'],
  ],
  'a statement or an expression': [
    ['a try statement', 'function f() { try { return 1; } finally {} }'],
    ['a for…in loop', 'function f(a: { n: 1 }) { for (const key in a); }'],
    ['string used as a list', 'function f(s: string) { return [...s]; }'],
    ['may not have run', 'function f() { const a = b; const b = 1; return a; }'],
    ['may not have run', 'function f(n: number) { switch (n) { case 1: let y; default: y = 1; } }'],
    ['the constant', 'function f() { const a = 1; a = 2; }'],
    ['inside an expression', 'function f(i: number) { return i++ + i; }'],
    ['inside an expression', 'function f(i: number, a: boolean) { const b = a && i++ > 0; return i; }'],
    ['inside an expression', 'function f(xs: number[]) { let n = 0; xs.map((x) => n++); return n; }'],
    ['an inner function', 'function f() { let n = 0; const g = () => { n++; }; g(); return n; }'],
    ['by identity', 'function f(a: number[], b: number[]) { return a === b; }'],
    ['by identity', 'function f(xs: { n: 1 }[], x: { n: 1 }) { return xs.includes(x); }'],
    ['number with string', 'function f(a: number, b: string) { return a == b; }'],
    ["'<' on string", 'function f(a: string, b: number) { return a < b; }'],
    ['method reverse', 'function f(xs: number[]) { return xs.reverse(); }'],
    ["'+' on bigint and number", 'function f(a: bigint) { return a + 1; }'],
    ['string used as a number', 'function f(a: string) { return Number(a); }'],
    ['the text of a value of type Array', "function f(a: number[]) { return 'n' + a; }"],
    ['inside an expression', 'function f(i: number, j: number) { return i + (j = i++); }'],
    ['depends on the engine', 'function f(a: number) { return a ** 3; }'],
    ['Math.log', 'function f(a: number) { return Math.log(a); }'],
    ['normalize', 'function f(a: string) { return a.normalize(); }'],
    ['a regular expression', 'function f(a: string) { return /a/.test(a); }'],
    ["'in'", "function f(a: { n?: number }) { return 'n' in a; }"],
    ["'instanceof'", 'function f(a: { n: 1 }) { return a instanceof Error; }'],
    ["override 'n'", 'function f(a: { n?: number }) { return { n: 1, ...a }; }'],
    ["override 'm'", 'function f(a: { n: number }) { return { m: 1, ...a }; }'],
    ['with holes', 'function f() { return [1, , 2]; }'],
    ["'new Map'", 'function f() { const m = new Map(); }'],
    ["'arguments.length'", 'function f() { return arguments.length; }'],
    ['a spread argument', 'function g(a: number) { return a; } function f(xs: [number]) { return g(...xs); }'],
    ['a call of audit', 'function f(a: number) { throw new Error(audit(a)); }'],
    ['JSON.stringify', 'function f(a: bigint) { console.log(JSON.stringify(a)); }'],
    ['toFixed', 'function f(a: number) { console.log(a.toFixed(a)); }'],
    ['in an unknown way', 'function f() { throw make(); }'],
  ],
};

async function refusalOfF(text: string): Promise<ReturnType<typeof refusalOf>> {
  const { units, syntaxError } = await load({ 'a.ts': text });
  expect(syntaxError).toBeUndefined();
  return refusalOf(units.find(({ name }) => name === 'f') as (typeof units)[number]);
}

describe.each(Object.entries(REFUSED))('%s is refused', (_, cases) => {
  it.each(cases)('%s: %s', async (words, text) => {
    const refusal = await refusalOfF(text);
    expect(refusal?.construct).toContain(words);
    expect(refusal?.site?.file).toBe('a.ts');
  });
});

describe('a table that is only read', () => {
  it.each([
    'export { T };',
    'module.exports = { T, f };',
    'console.log(T, Object.keys(T), JSON.stringify(T));',
    'const total = T.rows.reduce((sum, row) => sum + row.n, 0);',
    'for (const { n } of T.rows) register(n);',
    'function g(rows) { return rows.length; } g(T.rows);',
    'export function first() { return T.rows[0]; } register(first().n);',
    'const copy = [...T.rows]; copy.pop();',
    'function g(T) { T.a = 2; }',
    'T.other = 1;',
  ])('is a constant beside %s', async (use) => {
    expect(await refusalOfF(`${TABLE} ${use} ${READS}`)).toBeUndefined();
  });
});

describe('a refusal', () => {
  it('has the place of the construct, past CRLF, tabs and astral characters', async () => {
    const text = "// é\r\nfunction f() {\r\n\tconst a = '😀'; return Math.random();\r\n}";
    expect((await refusalOfF(text))?.site).toMatchObject({ line: 3, column: 25, text: 'Math.random()' });
  });

  it('says how to annotate in the language of the file', async () => {
    const { unit } = await load({ 'a.js': 'function f(x) { return x; }' });
    expect(refusalOf(unit('f'))?.suggestion).toContain('/** @param {number} x */');
  });

  it('sees a change that the importing file makes', async () => {
    const { unit } = await load({ 'a.ts': `import { T } from './t'; T.a = 2; ${READS}`, 't.ts': `export ${TABLE}` });
    expect(refusalOf(unit('f'))?.construct).toBe("'T.a', which a.ts:1 may change");
  });

  it.each(['T.a = 2;', 'const { rows } = T; rows.pop();', 'Math.abs = () => -1;'])(
    'sees that %s reaches an imported function',
    async (change) => {
      const { unit } = await load({
        'a.ts': `import { T, g } from './t'; ${change} function f() { return g(); }`,
        't.ts': `export ${TABLE} export function g() { return Math.abs(T.a + T.rows.length); }`,
      });
      expect(refusalOf(unit('f'))?.construct).toContain('an imported function may rely on');
    },
  );

  it('ends a cycle of re-exports', async () => {
    const { unit } = await load({
      'a.ts': "import { g } from './b'; function f() { return g(); }",
      'b.ts': "export { g } from './c';",
      'c.ts': "export { g } from './b';",
    });
    expect(refusalOf(unit('f'))).toBeDefined();
  });

  const chain = (length: number, link: (n: number) => string): string =>
    Array.from({ length }, (_, n) => link(n)).join('\n');

  it.each([
    [
      'an inner function',
      `function f() { const g0 = () => 1; ${chain(40, (n) => `const g${n + 1} = () => g${n}() + g${n}();`)} return g40(); }`,
    ],
    [
      'a constant this large',
      `const c0 = 'a'; ${chain(40, (n) => `const c${n + 1} = c${n} + c${n};`)} function f() { return c40; }`,
    ],
    ['parts', `function f() { const c0 = 1; ${chain(40, (n) => `const c${n + 1} = { a: c${n}, b: c${n} };`)} }`],
    ['parts', `type P<T> = [T, T]; function f(x: ${'P<'.repeat(40)}1${'>'.repeat(40)}) {}`],
    ['a chain', `const c0 = 1; ${chain(5000, (n) => `const c${n + 1} = c${n};`)} function f() { return c5000; }`],
    [
      'nested this deeply',
      `function g0() {} ${chain(5000, (n) => `function g${n + 1}() { g${n}(); }`)} function f() { g5000(); }`,
    ],
  ])('comes instead of an explosion: %s', async (words, text) => {
    expect((await refusalOfF(text))?.construct).toContain(words);
  });
});
