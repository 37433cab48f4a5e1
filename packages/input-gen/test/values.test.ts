import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputSearch, inferShape, keyOf, shrink } from '../src/values/index.js';
import { fit } from '../src/values/shape.js';

const list = (...items) => ({ kind: 'list', items });
const NO_CONSTANTS = { integers: [], fractions: [], texts: [] };
const drawn = (example, seed, runs = 60) => {
  const shape = inferShape([example], () => false);
  return {
    shape,
    inputs: [
      ...new InputSearch({ shape, examples: [example], constants: NO_CONSTANTS }, { seed, runs, milliseconds: 1e6 }),
    ],
  };
};

const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.bigInt(), fc.double(), fc.string(), fc.boolean(), fc.constant(null)),
    fc.record({ kind: fc.constantFrom('list', 'tuple'), items: fc.array(tie('value'), { maxLength: 4 }) }),
    fc
      .dictionary(fc.string(), tie('value'), { maxKeys: 3 })
      .map((fields) => ({ kind: 'map', entries: Object.entries(fields) })),
  ),
}));

it('proposes the example first, and then distinct inputs of its shape, the same for one seed', () => {
  fc.assert(
    fc.property(anyValue, fc.nat(), (example, seed) => {
      const { shape, inputs } = drawn(example, seed);
      const keys = inputs.map(keyOf);
      expect(keys[0]).toBe(keyOf(example));
      expect(new Set(keys).size).toBe(keys.length);
      expect(inputs.map((input) => keyOf(fit(input, shape)))).toEqual(keys);
      expect(drawn(example, seed).inputs.map(keyOf)).toEqual(keys);
    }),
  );
});

it('keeps pairs as pairs and grids rectangular, and changes how many there are', () => {
  const widthsIn = (example) =>
    drawn(example, 1, 300).inputs.map(({ items }) => [...new Set(items.map((row) => row.items.length))]);
  expect(new Set(widthsIn(list(list(1n, 2n), list(3n, 4n))).map(String))).toEqual(new Set(['', '2']));
  const grids = widthsIn(list(list(1n, 2n, 3n), list(4n, 5n, 6n)));
  expect(Math.max(...grids.map(({ length }) => length))).toBe(1);
  expect(new Set(grids.flat()).size).toBeGreaterThan(3);
});

it('shrinks to the smallest input that fails, within its shape', async () => {
  const shape = { kind: 'many', container: 'list', item: { kind: 'integer', min: 1n } };
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.bigInt({ min: 1n })),
      fc.bigInt({ min: 1n, max: 10n ** 6n }),
      async (others, limit) => {
        const fails = ({ items }) => items.some((item) => item >= limit);
        expect(await shrink(list(...others, 3n * limit), shape, fails, 1e6)).toEqual({
          input: list(limit),
          isSmallest: true,
        });
      },
    ),
  );
});
