import * as fc from 'fast-check';

/** The literals of the clauses or the code at hand. Behaviour tends to change at them. */
export interface Constants {
  integers: readonly bigint[];
  fractions: readonly number[];
  texts: readonly string[];
}

export interface IntegerRange {
  min?: bigint;
  max?: bigint;
}

/** A weight of 0, or no choices, leaves an alternative out. */
export function weighted<Item>(...choices: [number, fc.Arbitrary<Item> | readonly Item[]][]): fc.Arbitrary<Item> {
  const alternatives = choices.flatMap(([weight, from]) => {
    if (from instanceof fc.Arbitrary) return weight > 0 ? [{ weight, arbitrary: from }] : [];
    return weight > 0 && from.length > 0 ? [{ weight, arbitrary: fc.constantFrom(...from) }] : [];
  });
  return fc.oneof({ withCrossShrink: true }, ...alternatives);
}

export const WORD_EDGES = [7n, 8n, 15n, 16n, 31n, 32n, 53n, 63n, 64n].flatMap((bits) => [1n << bits, -(1n << bits)]);
const UNBOUNDED = 1n << 70n;

function around(values: readonly bigint[]): bigint[] {
  return values.flatMap((value) => [value, value - 1n, value + 1n]);
}

/** Mostly small, then at and beside the bounds and the constants, and now and then anywhere. */
export function integers({ min, max }: IntegerRange, constants: Constants): fc.Arbitrary<bigint> {
  const [low, high] = [
    min ?? (max !== undefined && max < 0n ? max : 0n) - UNBOUNDED,
    max ?? (min !== undefined && min > 0n ? min : 0n) + UNBOUNDED,
  ];
  const clamp = (value: bigint): bigint => (value < low ? low : value > high ? high : value);
  const inside = (values: readonly bigint[]): bigint[] => [...new Set(values)].filter((each) => each === clamp(each));
  const within = (below: bigint, above: bigint): fc.Arbitrary<bigint> =>
    fc.bigInt({ min: clamp(clamp(0n) - below), max: clamp(clamp(0n) + above) });
  return weighted(
    [6, within(3n, 10n)],
    [3, within(200n, 1000n)],
    [4, inside(around(constants.integers))],
    [2, inside(around([min ?? [], max ?? []].flat()))],
    [1, inside(around(WORD_EDGES))],
    [1, fc.bigInt({ min: low, max: high })],
  );
}
