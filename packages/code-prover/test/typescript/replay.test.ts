import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Data } from '../../src/ir/types.js';
import type { Outcome } from '../../src/language.js';
import { typescript } from '../../src/languages/typescript/index.js';
import { load } from './support.js';

async function replay(files: Record<string, string>, calls: [string, ...Data[]][], timeout = 5000): Promise<Outcome[]> {
  const { source, unit, cwd } = await load(files);
  const before = readdirSync(cwd, { recursive: true });
  const outcomes = await typescript.replay(
    source,
    calls.map(([name, ...args]) => ({ unit: unit(name), args })),
    timeout,
  );
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  return outcomes;
}

const returned = (value: Data): Outcome => ({ kind: 'returned', value });

describe('replay', () => {
  it('carries values exactly, past whatever the code prints', async () => {
    const values = [-(10n ** 30n), Number.NaN, -0, Infinity, '\ud800😀', null, undefined, [new Map([['a', 1n]])]];
    const files = { 'a.js': "console.log('loading'); function f(x) { process.stdout.write('{'); return x; }" };
    expect(
      await replay(
        files,
        values.map((value) => ['f', value]),
      ),
    ).toEqual(values.map(returned));
  });

  it('loses only the call that hangs, overflows the stack or exits', async () => {
    const text = 'function f(n) { while (n === 1); if (n === 2) f(2); if (n === 3) process.exit(4); return n; }';
    expect(
      await replay(
        { 'a.js': text },
        [1, 2, 3, 4].map((n) => ['f', n]),
        1000,
      ),
    ).toEqual([
      { kind: 'failed', reason: 'the call did not end within 1000 ms' },
      { kind: 'failed', reason: 'RangeError: Maximum call stack size exceeded' },
      { kind: 'failed', reason: 'the call ended the process (4)' },
      returned(4),
    ]);
  });

  it("tells an explicit throw from the engine's own error, in an imported file too", async () => {
    const files = {
      'a.ts': "import { g } from './b.js'; function f(n: bigint) { g(n); return 1n / n; }",
      'b.ts': "export function g(n: bigint) { if (n < 0n) throw new RangeError('Division by zero'); }",
    };
    expect(
      await replay(files, [
        ['f', -1n],
        ['f', 0n],
      ]),
    ).toEqual([
      { kind: 'threw', exception: 'RangeError', message: 'Division by zero', code: 'RangeError' },
      { kind: 'faulted', fault: 'division by zero', message: 'RangeError: Division by zero' },
    ]);
  });

  it('sees a read past the end that leaves no trace in the result', async () => {
    const text =
      'function g(xs: number[]) { return xs[1] > 0; } function f(xs: number[]) { return g(xs) || (xs[5] ?? 1) > 0; }';
    expect(
      await replay({ 'a.ts': text }, [
        ['f', [1]],
        ['f', [0, 0]],
      ]),
    ).toEqual([{ kind: 'faulted', fault: 'bad index', message: 'xs[1] is undefined' }, returned(true)]);
  });

  it.each([
    ['a.tsx', 'const view = () => <b />; const f = (x: number) => x', 'f'],
    ['a.mts', 'await 1; export default (x: number) => x', 'default'],
    ['a.mjs', 'export default function (x) { return x }\n[1].length', 'default'],
    ['a.cts', 'export = { f(x: number) { return x; } }', 'f'],
    ['a.cjs', "const fs = require('fs'); fs.statSync(__dirname + '/a.cjs'); module.exports = { f: (x) => x }", 'f'],
    [
      'a.js',
      "import fs from 'node:fs'; fs.statSync(new URL('a.js', import.meta.url)); export default class { static f(x) { return x; } }",
      'f',
    ],
    ['a.jsx', 'setInterval(() => {}, 10); Promise.reject(1); const A = Object.freeze({ f(x) { return x; } })', 'A.f'],
    ['é 😀/a.ts', '#!/usr/bin/env node\nfunction f(x: number) { return x; } // no line break', 'f'],
  ])('runs %s', async (file, text, name) => {
    expect(await replay({ [file]: text }, [[name, 1]])).toEqual([returned(1)]);
  });

  it("loads the project's packages and JSON", async () => {
    const files = {
      'a.ts': "import one from 'one'; import data from './data.json'; function f() { return one + data.two; }",
      'data.json': '{ "two": 2 }',
      'node_modules/one/index.js': 'module.exports = 1;',
    };
    expect(await replay(files, [['f']])).toEqual([returned(3)]);
  });

  it.each([
    ["throw new Error('no database');", 'its file does not load: no database'],
    ["import 'not-installed';", "its file does not load: Cannot find package 'not-installed'"],
    ["import { g } from './a.js'; g();", 'its file does not compile'],
  ])('says why it cannot run beside %s', async (text, reason) => {
    const outcomes = await replay({ 'a.ts': `${text} export function f() {}` }, [['f']]);
    expect(outcomes).toEqual([{ kind: 'failed', reason: expect.stringContaining(reason) }]);
  });
});
