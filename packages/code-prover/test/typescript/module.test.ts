import { describe, expect, it } from 'vitest';
import { loopsIn } from '../../src/ir/walk.js';
import { load } from './support.js';

const texts = (sites: readonly { text: string }[]): string[] => sites.map(({ text }) => text);

describe('a module', () => {
  it('lists every named function', async () => {
    const { units } = await load({
      'a.ts': `export function a() { function inner() {} [1].map((x) => x); }
        const b = () => 1, c = function () {};
        class D { static e() {} f() {} }
        const G = { h() {}, i: { j: () => 1 } };
        namespace K { export function l() {} }
        exports.m = () => 1;
        export default () => 1;`,
    });
    const names = ['a', 'inner', 'b', 'c', 'D.e', 'D.f', 'G.h', 'G.i.j', 'K.l', 'm', 'default'];
    expect(units.map(({ qualifiedName }) => qualifiedName)).toEqual(names);
  });

  it('gives a function the comments above it and first in it', async () => {
    const { unit, comments } = await load({
      'a.ts': `const x = 1; // of x
        // one

        /** two */
        export function f(a: number): number;
        // three
        export function f(a: number): number { // four
          // @isl:requires a > 0
          // @isl:invariant a >= 0
          while (a > 0) {
            // @isl:decreases a
            a--;
            // nobody's
          }
          return a;
        }`,
    });
    expect(texts(unit('f').comments)).toEqual([
      '// one',
      '/** two */',
      '// three',
      '// four',
      '// @isl:requires a > 0',
    ]);
    const [loop] = loopsIn(unit('f').lower().body);
    expect(texts(loop?.comments ?? [])).toEqual(['// @isl:invariant a >= 0', '// @isl:decreases a']);
    expect(loop?.site.text).toBe('while (a > 0)');
    expect(comments).toHaveLength(9);
  });

  it("offers a loop's directives the names that have a value there", async () => {
    const { unit } = await load({
      'a.ts': `function f(xs: number[], { k }: { k: number }) {
        let later: number, sum = 0;
        { const gone = 1; }
        for (const x of xs) for (let i = 0; i < x; i++) sum += i;
        later = 1;
      }`,
    });
    const names = loopsIn(unit('f').lower().body).map((loop) => [...loop.names.keys()].sort());
    expect(names[0]).toEqual(['index', 'k', 'sum', 'xs']);
    expect(names[1]).toEqual(expect.arrayContaining(['i', 'k', 'sum', 'x', 'xs']));
  });

  it('places a syntax error', async () => {
    const { syntaxError } = await load({ 'a.ts': "const a = '😀';\r\n\tlet b = ;" });
    expect(syntaxError).toEqual({ message: 'Unexpected token', location: { file: 'a.ts', line: 2, column: 10 } });
  });

  it('refuses deep nesting with a message', async () => {
    const { syntaxError } = await load({
      'a.js': `function f() { return ${'['.repeat(50_000)}${']'.repeat(50_000)}; }`,
    });
    expect(syntaxError?.message).toMatch('nested');
  });
});
