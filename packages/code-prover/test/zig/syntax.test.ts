import { expect, test } from 'vitest';
import { parseZig } from '../../src/languages/zig/syntax/declarations.js';

const shapeOf = ({ children, text }) => (children.length > 1 ? `(${children.map(shapeOf).join(' ')})` : text);

test.each([
  ['try f(a) + b', '((try (f a)) + b)'],
  ['!a.b and c', '((! (a b)) and c)'],
  ['a | b & c == d', '(((a | b) & c) == d)'],
  ['a orelse b + 1 catch c & 1', '(((a orelse (b + 1)) catch c) & 1)'],
  ['xs[a + 1 .. b - 1]', '(xs (a + 1) (b - 1))'],
  ['a << b +| c *% -d', '(a << (b +| (c *% (- d))))'],
])('%s is read as Zig reads it', (text, shape) => {
  const [declaration] = parseZig(`const x = ${text};`).root.children;
  expect(shapeOf(declaration.children.at(-1))).toBe(shape);
});

test('a comment marker in a string is no comment', () => {
  const { comments, error } = parseZig('const a = "// no"; // yes\nconst b =\n \\\\ // no\n;');
  expect([error, comments.map(({ text }) => text)]).toEqual([undefined, ['// yes']]);
});

test.each([
  ['fn f() void { return 1 }', "expected ';'"],
  ['fn f() void {', 'expected an expression'],
  ['const a = "open;', `cannot read '"'`],
  ['const a = asm ("nop"', "expected ')'"],
  [`const a = ${'('.repeat(5000)}`, 'nested more than'],
  [`const a = ${'1 + '.repeat(5000)}1;`, 'nested more than'],
  [`fn f() void { ${'if (a) b else '.repeat(5000)}`, 'nested more than'],
])('broken source %# is an error', (text, message) => {
  expect(parseZig(text).error.message).toContain(message);
});
