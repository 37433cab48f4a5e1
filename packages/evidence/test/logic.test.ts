import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Belnap, belnapJoin, belnapMeet, type Kleene, kleeneAnd, kleeneNot, kleeneOr } from '../src/index.js';

type Operator<T> = (left: T, right: T) => T;

const truth = fc.constantFrom<Kleene>(true, false, undefined);
const belnap = fc.constantFrom<Belnap>('T', 'F', 'N', 'B');

function lattice<T>(value: fc.Arbitrary<T>, op: Operator<T>, dual: Operator<T>, identity: T, zero: T): void {
  const laws: Record<string, (a: T, b: T, c: T) => boolean> = {
    'is commutative': (a, b) => op(a, b) === op(b, a),
    'is associative': (a, b, c) => op(op(a, b), c) === op(a, op(b, c)),
    'is idempotent': (a) => op(a, a) === a,
    'absorbs its dual': (a, b) => op(a, dual(a, b)) === a,
    'distributes over its dual': (a, b, c) => op(a, dual(b, c)) === dual(op(a, b), op(a, c)),
    'has an identity and a zero': (a) => op(a, identity) === a && op(a, zero) === zero,
  };
  it.each(Object.entries(laws))('%s', (_, law) => {
    fc.assert(fc.property(value, value, value, (a, b, c) => void expect(law(a, b, c)).toBe(true)));
  });
}

describe('Kleene and', () => lattice(truth, kleeneAnd, kleeneOr, true, false));
describe('Kleene or', () => lattice(truth, kleeneOr, kleeneAnd, false, true));
describe('Belnap join', () => lattice(belnap, belnapJoin, belnapMeet, 'N', 'B'));
describe('Belnap meet', () => lattice(belnap, belnapMeet, belnapJoin, 'B', 'N'));

it("obeys De Morgan's laws and double negation", () => {
  fc.assert(
    fc.property(truth, truth, (a, b) => {
      expect(kleeneNot(kleeneAnd(a, b))).toBe(kleeneOr(kleeneNot(a), kleeneNot(b)));
      expect(kleeneNot(kleeneOr(a, b))).toBe(kleeneAnd(kleeneNot(a), kleeneNot(b)));
      expect(kleeneNot(kleeneNot(a))).toBe(a);
    }),
  );
});

it('never changes a decided answer when an unknown becomes known', () => {
  fc.assert(
    fc.property(fc.constantFrom(kleeneAnd, kleeneOr), truth, fc.boolean(), (op, other, learned) => {
      expect([undefined, op(learned, other)]).toContain(op(undefined, other));
    }),
  );
});

it('has no excluded middle', () => {
  expect(kleeneOr(undefined, kleeneNot(undefined))).toBe(undefined);
});

it('makes a contradiction of support and refutation, which agree on nothing', () => {
  expect([belnapJoin('T', 'F'), belnapMeet('T', 'F')]).toEqual(['B', 'N']);
});
