import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fractionOf, nearestDouble } from '../src/symbolic/floats/doubles.js';

const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => value !== 0);

it('rounds an exact quotient as the machine does', () => {
  const law = fc.property(finite, finite, (a, b) => {
    const [x, y] = [fractionOf(a), fractionOf(b)];
    expect(nearestDouble({ numerator: x.numerator * y.denominator, denominator: x.denominator * y.numerator })).toBe(
      a / b,
    );
  });
  fc.assert(law, { seed: 6, numRuns: 2000 });
});

it('rounds an exact integer as the machine does, ties included', () => {
  const law = fc.property(fc.bigInt(2n ** 53n, 2n ** 55n), fc.bigInt(0n, 980n), (digits, shift) => {
    expect(nearestDouble({ numerator: digits << shift, denominator: 1n })).toBe(Number(digits << shift));
  });
  fc.assert(law, { seed: 6, numRuns: 1000 });
});
