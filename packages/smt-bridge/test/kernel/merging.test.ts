import { describe, expect, it } from 'vitest';
import { Formulas } from '../../src/kernel/decide/formulas.js';
import { keyOf, plus, ratio, type Sum, scale } from '../../src/kernel/decide/linear.js';
import { MergingFormulas } from '../../src/kernel/decide/merging.js';
import { Samples } from '../../src/kernel/decide/samples.js';
import { Budget } from '../../src/kernel/limits.js';

function start(): { make: Formulas; x: Sum; y: Sum; max(a: Sum, b: Sum): Sum } {
  const make = new MergingFormulas(new Budget());
  const [x, y] = ['x', 'y'].map((name) => make.call(name, [], true));
  return { make, x, y, max: (a, b) => make.choose(make.atMost(b, a), a, b) };
}

it('merges values that are always equal', () => {
  const { x, y, max } = start();
  const larger = keyOf(max(x, y));
  expect(keyOf(max(y, x))).toBe(larger);
  expect(keyOf(max(y, x))).toBe(larger);
  expect(keyOf(max(max(x, y), y))).toBe(larger);
});

it('keeps apart values that differ only where no sample looks', () => {
  const { make, x, y } = start();
  const spike = (at: bigint): string => keyOf(make.choose(make.equal(x, ratio(at)), y, x));
  expect(new Set([keyOf(x), spike(1_000_000n), spike(1_000_001n)]).size).toBe(3);
});

it('merges a choice with the part that it always equals', () => {
  const { make, x, y } = start();
  expect(keyOf(make.choose(make.equal(x, y), y, x))).toBe(keyOf(x));
});

it('merges a choice with a sum that it always equals', () => {
  const { make, x, y } = start();
  const twice = plus(x, x);
  expect(keyOf(make.choose(make.equal(x, y), plus(x, y), twice))).toBe(keyOf(twice));
});

it('tells calls and quotients apart by their samples, however many there are', () => {
  const { make, x } = start();
  const part = (of: Sum, by: bigint): Sum => make.floor(scale(of, 1n, by));
  const first = part(x, 4n);
  for (const by of [3n, 5n, 6n, 7n]) part(x, by);
  expect(keyOf(part(part(x, 2n), 2n))).toBe(keyOf(first));
});

it('merges quotients that are always equal', () => {
  const { make, x } = start();
  const part = (of: Sum, by: bigint): Sum => make.floor(scale(of, 1n, by));
  expect(keyOf(part(x, 4n))).toBe(keyOf(part(part(x, 2n), 2n)));
});

it('merges a choice between calls with a call on a choice', () => {
  const { make, x, y, max } = start();
  const f = (of: Sum): Sum => make.call('f', [of], true);
  expect(keyOf(f(max(x, y)))).toBe(keyOf(make.choose(make.atMost(y, x), f(x), f(y))));
});

it.for([
  [3, true],
  [4, false],
] as const)('after %i later values that look the same, merges with an old one: %s', ([count, isMerged]) => {
  const { make, x, y } = start();
  const spike = (at: number): Sum => make.choose(make.equal(x, ratio(BigInt(1000 + at))), y, x);
  const [first] = Array.from({ length: 1 + count }, (_, at) => spike(at));
  const again = make.choose(make.equal(x, ratio(1000n)), plus(plus(y, x), ratio(-1000n)), x);
  expect(keyOf(again) === keyOf(first)).toBe(isMerged);
});

it('keeps apart values that it gives up comparing', () => {
  const { make, x, y } = start();
  const far = make.equal(x, ratio(2n ** 4000n));
  const steep = scale(x, 2n ** 200n + 1n);
  expect(keyOf(make.choose(far, plus(steep, scale(y, 2n ** 200n)), x))).not.toBe(keyOf(x));
});

describe('samples', () => {
  function sampled(): { make: Formulas; samples: Samples; r: Sum; values: number[] } {
    const [make, samples] = [new Formulas(new Budget()), new Samples(() => {})];
    const r = make.call('r', [], false);
    const values = samples.ofCall('r', []);
    samples.adopt(r, () => values);
    return { make, samples, r, values };
  }

  it('of a call are spread over ranges from small to large', () => {
    const { samples } = sampled();
    const all = [...'abcdefghijklmnop'].map((name) => samples.ofCall(`declared ${name}`, []));
    const within = (range: number): number[] => all.flatMap((values) => values.filter((_, at) => at % 4 === range));
    expect([0, 1].map((range) => [Math.min(...within(range)), Math.max(...within(range))])).toEqual([
      [-2, 2],
      [-5, 5],
    ]);
    expect(new Set(within(3)).size).toBeGreaterThan(150);
  });

  it('of a call depend on its symbol and its arguments', () => {
    const { samples, r } = sampled();
    const calls = [
      samples.ofCall('f', [r]),
      samples.ofCall('g', [r]),
      samples.ofCall('f', [ratio(1n)]),
      samples.ofCall('f', [r]),
    ];
    expect(calls.map((values) => calls.map(String).indexOf(String(values)))).toEqual([0, 1, 2, 0]);
  });

  it('of a sum come from those of its leaves, which are zero until adopted', () => {
    const { make, samples, r, values } = sampled();
    expect(samples.of(plus(scale(r, 3n, 2n), ratio(5n)))).toEqual(values.map((value) => 1.5 * value + 5));
    expect(samples.of(make.call('s', [], false))).toEqual(values.map(() => 0));
    expect(samples.adopt(plus(r, ratio(1n)), () => [])).toBe(false);
  });

  it('of a choice follow its condition', () => {
    const { make, samples, r, values } = sampled();
    const within = make.all([make.atMost(ratio(-1n), r), make.atMost(r, ratio(1n))]);
    const expected = values.map((value) => (Math.abs(value) <= 1 ? 7 : 8));
    expect(samples.ofChoice(within, ratio(7n), ratio(8n))).toEqual(expected);
    expect(samples.ofChoice(within.not, ratio(8n), ratio(7n))).toEqual(expected);
  });
});
