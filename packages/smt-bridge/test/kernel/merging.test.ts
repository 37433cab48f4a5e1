import { expect, it } from 'vitest';
import { keyOf, ratio, type Sum } from '../../src/kernel/decide/linear.js';
import { MergingFormulas } from '../../src/kernel/decide/merging.js';
import { Budget } from '../../src/kernel/limits.js';

const make = new MergingFormulas(new Budget());
const [x, y] = ['x', 'y'].map((name) => make.call(name, [], true));
const max = (a: Sum, b: Sum): Sum => make.choose(make.atMost(b, a), a, b);

it('merges values that are always equal', () => {
  const larger = keyOf(max(x, y));
  expect(keyOf(max(y, x))).toBe(larger);
  expect(keyOf(max(max(x, y), y))).toBe(larger);
});

it('keeps apart values that differ only where no sample looks', () => {
  const spike = (at: bigint): string => keyOf(make.choose(make.equal(x, ratio(at)), y, x));
  expect(new Set([keyOf(x), spike(1_000_000n), spike(1_000_001n)]).size).toBe(3);
});
