import { describe, expect, it } from 'vitest';
import { childrenOf, parseExpression } from '../src/index.js';

function sketch(node) {
  const label =
    [
      node.operator,
      node.variable,
      node.name,
      node.text,
      node.kind === 'literal' ? JSON.stringify(node.value) : undefined,
    ]
      .filter((part) => part !== undefined)
      .join(' ') || node.kind;
  const children = childrenOf(node).map(sketch);
  return children.length > 0 ? `(${label} ${children.join(' ')})` : label;
}

describe('parseExpression', () => {
  it.each([
    ['a iff b implies c implies d', '(iff a (implies b (implies c d)))'],
    ['a and b implies c or d', '(implies (and a b) (or c d))'],
    ['a || b && !c', '(or a (and b (not c)))'],
    ['not a == b', '(not (== a b))'],
    ['!a == b', '(== (not a) b)'],
    ['a - b - c * -d', '(- (- a b) (* c (- d)))'],
    ['a not in [1, "x"]', '(not (in a (list 1 "x")))'],
    ['a < b <= c', '(and (< a b) (<= b c))'],
    ['a <= b ?? c + 1', '(<= a (?? b (+ c 1)))'],
    ['old(A.lookup(id).n)', '(old (n (lookup A id)))'],
    ['all(xs, x => x)', '(all x xs x)'],
    ['all(x in xs: x)', '(all x xs x)'],
    ['xs.all(x => x)', '(all x xs x)'],
    ['forall x in xs: x', '(all x xs x)'],
    ['forall u: User => u', '(all u User u)'],
    ['no Session created', '(not (created Session))'],
    ['p never appears in logs', '(never_logged p)'],
    ['a / b / c', '(/ (/ a b) c)'],
    ['größe > 0', '(> größe 0)'],
  ])('%s', (text, expected) => {
    expect(sketch(parseExpression(text).expression)).toBe(expected);
  });

  it.each([
    'a > 0 unless closed',
    'a ==',
    'a == b == c',
    'a < b > c',
    'a = b',
    'email is unique',
    '(a',
    '',
    'a b',
    '0x_',
    'x == “a”',
  ])('reads no prefix of %j', (text) => {
    const { expression, diagnostics } = parseExpression(text);
    expect(expression).toBeUndefined();
    expect(diagnostics[0].severity).toBe('error');
  });

  it('gives every node the span of its own text', () => {
    const text = 'total ==\n  sum(x in xs: x.n) + 30d';
    const texts = (node) => [text.slice(node.span.start, node.span.end), ...childrenOf(node).flatMap(texts)];
    const { expression } = parseExpression(text);
    expect(texts(expression)).toEqual([
      text,
      'total',
      'sum(x in xs: x.n) + 30d',
      'sum(x in xs: x.n)',
      'xs',
      'x.n',
      'x',
      '30d',
    ]);
    expect(expression.right.span).toMatchObject({ line: 2, column: 3 });
  });
});
