import { expect, it } from 'vitest';
import { type IntSort, smt, type Term } from '../../src/index.js';
import { printQuery } from '../../src/smtlib/print.js';

const { bv, int } = smt;
const [x, y] = [smt.variable('x', smt.INT), smt.variable('y', smt.INT)];
const byte = bv.literal(1, 8);

it.each<[string, () => unknown]>([
  ['+ cannot be applied to Int and Real', () => smt.add(x, smt.real(1) as never)],
  ['and cannot be applied to Bool and Int', () => smt.and(x as never)],
  ['bvadd cannot be applied to (_ BitVec 8) and (_ BitVec 9)', () => bv.add(byte, bv.literal(1, 9))],
  ['select cannot be applied to Int and Bool', () => smt.array.select(smt.array.filled(smt.INT, x), smt.TRUE as never)],
  ['there are no bits 8 to 0', () => bv.extract(byte, 8, 0)],
  ['cannot narrow', () => bv.zeroExtend(byte, 4)],
  ['cannot be 0 bits wide', () => smt.bitVecSort(0)],
  ['not an integer', () => int(0.5)],
  ['a denominator must be positive', () => smt.real(1, 0)],
  ['no character U+30000', () => smt.str.literal('\u{30000}')],
  ['forall binds only variables', () => smt.forall([int(1)], smt.lt(x, y))],
  ['g takes 1 argument', () => smt.uninterpreted('g', [smt.INT], smt.INT)()],
])('throws: %s', (message, build) => {
  expect(build).toThrow(message);
});

it('prints a repeated term once, whether or not it is one object', () => {
  const expected = `(declare-fun v.x () Int)
(define-fun t.0 () Int (+ v.x (- 1)))
(assert (< t.0 t.0))
`;
  const sum = smt.add(x, int(-1));
  expect(printQuery([smt.lt(sum, sum)]).commands).toBe(expected);
  expect(printQuery([smt.lt(sum, smt.add(x, int(-1)))]).commands).toBe(expected);
});

it('passes a bound variable to a shared term, and declares it only if it is also free', () => {
  const sum = smt.add(x, y);
  const bound = smt.forall([x], smt.le(sum, sum));
  expect(printQuery([bound]).commands).toBe(`(declare-fun v.y () Int)
(define-fun t.0 ((v.x Int)) Int (+ v.x v.y))
(assert (forall ((v.x Int)) (<= (t.0 v.x) (t.0 v.x))))
`);
  expect(printQuery([bound, smt.lt(sum, y)]).commands).toContain('(declare-fun v.x () Int)');
});

it('prints a deep term, and one that doubles at each level, in linear space', () => {
  let [deep, doubled]: Term<IntSort>[] = [x, x];
  for (let level = 0; level < 20_000; level++) [deep, doubled] = [smt.add(deep, y), smt.mul(doubled, doubled)];
  expect(printQuery([smt.lt(deep, doubled)]).commands.length).toBeLessThan(20_000 * 70);
});
