import { describe, expect, it } from 'vitest';
import { childNodes, parseJavaScript } from '../src/javascript.js';

describe('parseJavaScript', () => {
  it('gives the tree and the comments, with offsets in UTF-16 units', () => {
    const text = 'const a = "😀é";\r\n/* b */ let b: number = (1);';
    const { program, comments, error } = parseJavaScript('a.ts', text);
    expect(error).toBeUndefined();
    expect([...comments, ...childNodes(program)].map(({ start, end }) => text.slice(start, end))).toEqual([
      '/* b */',
      'const a = "😀é";',
      'let b: number = (1);',
    ]);
  });

  it.each([
    ['a.tsx', 'const a = <b>{1 as number}</b>;'],
    ['a.ts', 'const a = <number>b;'],
    ['a.js', 'export const a = <b />; await a;'],
    ['a.cjs', 'if (a) return; with (a) b = 010;'],
    ['a.d.ts', 'export const a: number;'],
  ])('reads %s', (name, text) => {
    expect(parseJavaScript(name, text).error).toBeUndefined();
  });

  it.each([
    ['a.js', 'let é: number;', 5],
    ['a.ts', 'export let a;\nlet a;', 18],
    ['a.mjs', 'let a = ;', 8],
  ])('places the error in %s', (name, text, start) => {
    expect(parseJavaScript(name, text).error?.start).toBe(start);
  });

  it.each([
    ['brackets', `x = ${'('.repeat(100_000)}1${')'.repeat(100_000)}`],
    ['operators', `x = 1${' + 1'.repeat(300_000)}`],
    ['branches', `${'if (a) b; else '.repeat(50_000)};`],
    ['type arguments', `let x: ${'A<b, '.repeat(50_000)}b${'>'.repeat(50_000)}`],
    ['a few hundred arrays', `x = ${'['.repeat(500)}${']'.repeat(500)}`],
  ])('refuses deeply nested %s', (_, text) => {
    expect(parseJavaScript('a.ts', text).error?.message).toBe('the code is nested more than 400 levels deep');
  });

  it('reads a text that only looks deep', () => {
    expect(parseJavaScript('a.ts', `x = '${'('.repeat(5000)}'`).error).toBeUndefined();
  });

  it('refuses a huge file', () => {
    expect(parseJavaScript('a.ts', ' '.repeat(2_000_001)).error?.message).toMatch('longer than');
  });
});
