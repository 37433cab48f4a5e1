import * as ir from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { FLOAT } from '../../../ir/types.js';
import { apply, both, checked, compare, constant, hold, holdAll, intOf, isWithin } from './basics.js';
import { retyped, traitsOf } from './types.js';

/** The largest int that does not round to infinity. */
export const MAX_CONVERTIBLE = 2n ** 1024n - 2n ** 970n - 1n;

const add = (a: Expr, b: Expr): Expr => apply('float.add', [a, b]);
const sub = (a: Expr, b: Expr): Expr => apply('float.sub', [a, b]);
const mul = (a: Expr, b: Expr): Expr => apply('float.mul', [a, b]);
const div = (a: Expr, b: Expr): Expr => apply('float.div', [a, b]);
const [ZERO, HALF, ONE] = [constant(0), constant(0.5), constant(1)];

/** What `float()` does to an int or a float. */
export function toFloat(value: Expr, site: Site): Expr {
  if (value.type.kind === 'float') return retyped(value, FLOAT);
  const known = intOf(value);
  if ((traitsOf(value.type).intBound ?? MAX_CONVERTIBLE + 1n) <= MAX_CONVERTIBLE)
    return known === undefined ? apply('int.toFloat', [value]) : constant(Number(known));
  return hold(value, (held) =>
    checked(isWithin(held, MAX_CONVERTIBLE), 'overflow', site, apply('int.toFloat', [held])),
  );
}

/** Whether C's remainder has to be moved to the side of the divisor. */
function hasWrongSign(rest: Expr, divisor: Expr): Expr {
  return both(compare('!=', rest, ZERO), compare('!=', compare('<', divisor, ZERO), compare('<', rest, ZERO)));
}

function remainder(a: Expr, b: Expr): Expr {
  return hold(apply('float.rem', [a, b]), (rest) => {
    const zero = ir.conditional(compare('<', b, ZERO), constant(-0), ZERO);
    return ir.conditional(compare('==', rest, ZERO), zero, ir.conditional(hasWrongSign(rest, b), add(rest, b), rest));
  });
}

/** The steps are CPython's, since it is not the floor of the rounded quotient: `1 // 0.1` is 9. */
function floorQuotient(a: Expr, b: Expr): Expr {
  const rough = hold(apply('float.rem', [a, b]), (rest) =>
    hold(div(sub(a, rest), b), (whole) => ir.conditional(hasWrongSign(rest, b), sub(whole, ONE), whole)),
  );
  return hold(rough, (quotient) =>
    hold(apply('float.floor', [quotient]), (floor) => {
      const nearest = ir.conditional(compare('>', sub(quotient, floor), HALF), add(floor, ONE), floor);
      return ir.conditional(compare('==', quotient, ZERO), mul(div(a, b), ZERO), nearest);
    }),
  );
}

export type FloatOperator = '+' | '-' | '*' | '/' | '//' | '%';

export function floatArithmetic(operator: FloatOperator, left: Expr, right: Expr, site: Site): Expr {
  if (operator === '+' || operator === '-' || operator === '*')
    return { '+': add, '-': sub, '*': mul }[operator](left, right);
  const divide = { '/': div, '//': floorQuotient, '%': remainder }[operator];
  return holdAll([left, right], ([a, b]) => checked(compare('!=', b, ZERO), 'division by zero', site, divide(a, b)));
}

/** Up to here, half of a float's digits times the power of ten is exact. */
export const MAX_DIGITS = 11n;

/** What rounding took from `value * scale`, by Dekker's splitting. */
function productError(value: Expr, scale: Expr, product: Expr): Expr {
  const upperHalf = hold(mul(value, constant(2 ** 27 + 1)), (spread) => sub(spread, sub(spread, value)));
  return hold(upperHalf, (high) => add(sub(mul(high, scale), product), mul(sub(value, high), scale)));
}

/** `round(value, digits)` rounds the exact decimal value, so a product that only looks like a tie is none. */
export function roundToDigits(value: Expr, digits: bigint): Expr {
  if (digits === 0n) return apply('float.roundHalfEven', [value]);
  const scale = constant(Number(10n ** digits));
  return hold(value, (x) =>
    hold(mul(x, scale), (product) => {
      const whole = hold(apply('float.roundHalfEven', [product]), (even) => {
        const settled = hold(productError(x, scale, product), (error) => {
          const below = ir.conditional(compare('<', error, ZERO), apply('float.floor', [product]), even);
          return ir.conditional(compare('>', error, ZERO), apply('float.ceil', [product]), below);
        });
        return ir.conditional(compare('==', apply('float.abs', [sub(product, even)]), HALF), settled, even);
      });
      // Further out, floats are further apart than the last digit.
      return ir.conditional(compare('<', apply('float.abs', [product]), constant(2 ** 53)), div(whole, scale), x);
    }),
  );
}
