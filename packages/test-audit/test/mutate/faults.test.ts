import { runInNewContext } from 'node:vm';
import { parseJavaScript } from '@isl-lang/source-syntax/javascript';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFaults, withFault } from '../../src/mutate/faults/find.js';
import { mutantsOf, spread } from '../../src/mutate/mutants.js';
import type { Source } from '../../src/mutate/sources.js';

function sourceOf(text: string, file = 'a.ts'): Source {
  return { file, location: file, text, ...parseJavaScript(file, text) };
}

function changesIn(text: string, file?: string): string[] {
  const { program, error } = sourceOf(text, file);
  expect(error).toBeUndefined();
  return findFaults(program, text)
    .filter(({ kind }) => kind === 'plain')
    .map(({ start, end, shown }) => `${text.slice(start, end)} -> ${shown}`);
}

test.each([
  ['const x = (a) /* < */ < b', ['(a) /* < */ < b -> (a) /* < */ <= b', '(a) /* < */ < b -> (a) /* < */ >= b']],
  ['const x = a ?? b', ['a ?? b -> a', 'a ?? b -> b']],
  ['const x = a?.some(f).b', ['a?.some(f) -> a?.every(f)']],
  ['const x = { "k": 1n, [2]: true }', ['"k": 1n -> "k": 2n', '[2]: true -> [3]: true', '[2]: true -> [2]: false']],
  ['while (a) i++', ['a -> false', 'i++ -> (removed)', 'i++ -> i--']],
  ['const e = new Error("no such user"), c = new ApiError("GONE")', [`new ApiError("GONE") -> new ApiError('')`]],
])('mutates %s', (text, expected) => {
  expect(changesIn(text)).toEqual(expected);
});

test.each([
  '"use strict"; import a from "a"; export * from "b"; export { c } from "c"; const d = require("d")',
  'type A = "a" | 1; interface B { b: true } enum C { c = 1 } declare const d = 1; let e: -1',
  'console.log("a" + 1); module.exports = f',
  'if (import.meta.vitest) check(1 + 1)',
  'export const f = record("F", g, { input: ["a"], error: (r) => r.ok ? undefined : r.error })',
  'import { record as rec } from "isl/record"; const f = rec("F", g, { error: "result" })',
  'const { record: rec } = require("isl/record"); const f = rec("F", g, { error: "result" })',
  'const rows = () => a.slice(1); const options = { state: () => ({ A: rows() }) }; const f = isl.record("F", g, options)',
])('leaves alone %s', (text) => {
  expect(changesIn(text)).toEqual([]);
});

test('mutates the recorded function, and what the options share with it', () => {
  const text = 'const limit = 1; const f = record("F", (a) => a % limit, { state: () => ({ A: [limit] }) })';
  expect(changesIn(text)).toEqual(['limit = 1 -> limit = 2', 'a % limit -> undefined', 'a % limit -> a * limit']);
});

test('a mutant does not join its line to the one before', () => {
  const text = 'let a = 5\na += 1\n;a';
  const fault = mutantsOf(sourceOf(text)).find(({ shown }) => shown === 'a -= 1');
  expect(fault && runInNewContext(withFault(text, fault))).toBe(4);
});

const { statement } = fc.letrec<{ expression: string; statement: string }>((tie) => {
  const fill = (...forms: string[]): fc.Arbitrary<string> =>
    fc
      .tuple(fc.constantFrom(...forms), tie('expression'), tie('expression'), tie('expression'))
      .map(([form, ...parts]) => form.replace(/#/g, () => parts.pop() ?? ''));
  const operators = ['+', '-', '*', '**', '<', '===', '&', '&&', '||', '??'].map((operator) => `(#) ${operator} (#)`);
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', '1', '"s"', '`t`', 'true', 'a++', '({ a })', 'a?.trim()', '(a as B)', '1..toFixed()'),
      fill(...operators, '!(#)', '-(#)', '[#]', '(#) ? # : #', '((b = #) => #)', 'Math.min(#, #)', '(a += #)'),
    ),
    statement: fill(
      'return(#)',
      'if (#) throw #\nelse a = #',
      'if(#)return #',
      'do a = #; while (#)',
      'let {[#]: c} = a',
    ),
  };
});

test('every mutant is valid code that differs from the original', () => {
  fc.assert(
    fc.property(fc.array(statement, { minLength: 1, maxLength: 3 }), (statements) => {
      const source = sourceOf(`function f(a, { z }) {\n${statements.join(';\n')}\n}`);
      fc.pre(!source.error);
      for (const mutant of mutantsOf(source)) {
        const mutated = withFault(source.text, mutant);
        expect(parseJavaScript('a.ts', mutated).error, mutated).toBeUndefined();
        expect(mutant.shown).not.toBe(source.text.slice(mutant.start, mutant.end));
      }
    }),
    { numRuns: 60 },
  );
});

test('no file gets a second turn before each has had its first, and no mutant is lost', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 5 }), (sizes) => {
      const mutants = sizes.flatMap((size, at) => mutantsOf(sourceOf('f(1);'.repeat(size), `${at}.js`)));
      const order = spread(mutants);
      expect(new Set(order.slice(0, sizes.length).map(({ source }) => source)).size).toBe(sizes.length);
      expect(order).toHaveLength(mutants.length);
      expect(mutants.filter((mutant) => !order.includes(mutant))).toEqual([]);
    }),
    { numRuns: 30 },
  );
});
