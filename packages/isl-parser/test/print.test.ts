import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseExpression, printExpression } from '../dist/index.js';

const treeOf = (text) =>
  JSON.parse(
    JSON.stringify(parseExpression(text).expression ?? null, (key, value) => (key === 'span' ? undefined : value)),
  );
const printed = (text) => printExpression(parseExpression(text).expression);

const OPERATORS = 'iff implies or xor and == != < <= > >= in ?? + - * / %'.split(' ');
const { expression } = fc.letrec((tie) => {
  const part = tie('expression').map((text) => `(${text})`);
  const of = (count, write) => fc.tuple(...Array(count).fill(part)).map((parts) => write(...parts));
  return {
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('a', 'Rows', 'null', 'true', '1', '0.50', '1e3', '90.minutes', '/^a\\/b$/i', '[]', '{}'),
      fc.string({ unit: 'binary', maxLength: 4 }).map((text) => JSON.stringify(text)),
      fc.tuple(part, fc.constantFrom(...OPERATORS), part).map((parts) => parts.join(' ')),
      fc.tuple(part, fc.constantFrom(...OPERATORS), part).map((parts) => parts.join(' ')),
      ...['not %', '-%', 'old(%)', '%.b', '%?.b', '% is OPEN', '% is empty', '% unchanged', 'any Rows: %'].map((form) =>
        of(1, (a) => form.replace('%', () => a)),
      ),
      of(2, (a, b) => `${a}[${b}]`),
      of(2, (a, b) => `${a}.f(${b}, "the key": 1)`),
      of(2, (a, b) => `{ a: ${a}, b: [${b}] }`),
      of(2, (a, b) => `all(x in ${a}: ${b})`),
      of(2, (a, b) => `${a}.where(${b})`),
      of(2, (a, b) => `sum(${a}, x => ${b})`),
      of(3, (a, b, c) => `if ${a} then ${b} else ${c}`),
    ),
  };
});

it('prints every tree so that it is read back as the same tree', () => {
  fc.assert(
    fc.property(expression, (text) => {
      fc.pre(treeOf(text) !== null);
      expect(treeOf(printed(text))).toEqual(treeOf(text));
    }),
    { numRuns: 2000 },
  );
});

it.each([
  ['(a&&b)||!c', 'a and b or not c'],
  ['a - (b - c) * (d)', 'a - (b - c) * d'],
  ["x   ===  'é'", 'x == "é"'],
  ['forall x in xs: x < 5.minutes', 'xs.all(x => x < 5m)'],
])('spells %s as %s', (text, spelling) => {
  expect(printed(text)).toBe(spelling);
});
