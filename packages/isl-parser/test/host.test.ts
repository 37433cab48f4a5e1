import { expect, it } from 'vitest';
import { parseExpression } from '../src/index.js';

const tree = (text, host = true) =>
  JSON.stringify(parseExpression(text, { host }).expression, (key, value) => (key === 'span' ? undefined : value));

it.each([
  ['a + b // 2 * c', 'a + ((b // 2) * c)'],
  ['-a ** b ** 2', '-(a ** (b ** 2))'],
  ['a & 1 == b << c + 1', '(a & 1) == (b << (c + 1))'],
  ['a if c else b if d else e', 'c ? a : (d ? b : e)'],
  ['a !== b', 'not (a === b)'],
  ['1n', 'BigInt(1)'],
  ['i32::MAX', 'i32.MAX'],
  ['all(x > 0 for x in xs if x != 1)', 'all(x in xs where x != 1: x > 0)'],
  ['a > 0 # a remark', 'a > 0'],
])('reads %s as %s', (text, same) => {
  expect(tree(text)).toBeDefined();
  expect(tree(text)).toBe(tree(same));
});

it.each(['a & b | c', 'a > 0 // for every caller', 'a < 5 days'])('refuses %s', (text) => {
  expect(parseExpression(text, { host: true }).diagnostics).toHaveLength(1);
});

it('keeps these out of ISL', () => {
  expect([tree('a // 2', false), tree('a === b', false), tree('a ** 2', false)]).toEqual([
    tree('a'),
    tree('a == b'),
    undefined,
  ]);
});
