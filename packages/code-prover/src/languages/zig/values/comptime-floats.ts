import { literal } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { Typed } from '../../compiled/types.js';
import { COMPTIME_FLOAT, knownInt } from './types.js';

/** The denominator is positive. */
type Ratio = readonly [bigint, bigint];

const QUAD_BITS = 113;
const DOUBLE_BITS = 53;
/** Keeps clear of subnormal doubles and of infinity. */
const EXPONENTS = { min: -1074, max: 971 };

/** A `comptime_float` is an f128, so `0.1 + 0.2` is rounded to a double only once. */
const quads = new WeakMap<Expr, Ratio>();

/** To nearest, ties to even: `digits * 2 ** exponent`. */
function rounded([top, bottom]: Ratio, bits: number): { digits: bigint; exponent: number } {
  const size = top < 0n ? -top : top;
  for (let exponent = size.toString(2).length - bottom.toString(2).length - bits; ; exponent++) {
    const [a, b] = exponent < 0 ? [size << BigInt(-exponent), bottom] : [size, bottom << BigInt(exponent)];
    const [whole, twiceRest] = [a / b, (a % b) * 2n];
    if (whole >> BigInt(bits) > 0n) continue;
    const digits = whole + BigInt(twiceRest > b || (twiceRest === b && whole % 2n === 1n));
    return { digits: top < 0n ? -digits : digits, exponent };
  }
}

function comptimeFloat(exact: Ratio): Typed {
  const { digits, exponent } = rounded(exact, QUAD_BITS);
  const quad: Ratio = exponent < 0 ? [digits, 1n << BigInt(-exponent)] : [digits << BigInt(exponent), 1n];
  const double = digits === 0n ? { digits, exponent: 0 } : rounded(quad, DOUBLE_BITS);
  if (double.exponent < EXPONENTS.min || double.exponent > EXPONENTS.max)
    throw new Unsupported('a float constant outside the normal range of f64');
  const expr = literal(Number(double.digits) * 2 ** double.exponent);
  quads.set(expr, quad);
  return { expr, type: COMPTIME_FLOAT };
}

export function numberLiteral(written: string): bigint | Typed {
  const text = written.replaceAll('_', '').toLowerCase();
  if (/^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|\d+)$/.test(text)) return BigInt(text);
  const isHex = text.startsWith('0x');
  const [, whole, fraction = '', power = '0'] =
    (isHex ? /^(0x[\da-f]+)(?:\.([\da-f]+))?(?:p([-+]?\d{1,4}))?$/ : /^(\d+)(?:\.(\d+))?(?:e([-+]?\d{1,4}))?$/).exec(
      text,
    ) ?? [];
  if (!whole) throw new Unsupported(`the number ${written}`);
  const exponent = BigInt(Number(power) - fraction.length * (isHex ? 4 : 1));
  const [digits, base] = [BigInt(whole + fraction), isHex ? 2n : 10n];
  return comptimeFloat(exponent < 0n ? [digits, base ** -exponent] : [digits * base ** exponent, 1n]);
}

function ratioOf(value: Typed): Ratio {
  const whole = knownInt(value);
  const ratio = whole === undefined ? quads.get(value.expr) : ([whole, 1n] as const);
  if (ratio) return ratio;
  throw new Unsupported('this comptime_float', undefined, 'give the constant the type f64');
}

export function negatedComptime(value: Typed): Typed {
  const [top, bottom] = ratioOf(value);
  return top === 0n ? { expr: literal(-0), type: COMPTIME_FLOAT } : comptimeFloat([-top, bottom]);
}

export function calculateComptime(operator: string, left: Typed, right: Typed): Typed {
  const [[a, b], [c, d]] = [ratioOf(left), ratioOf(right)];
  if (operator === '+' || operator === '-') return comptimeFloat([a * d + (operator === '+' ? c : -c) * b, b * d]);
  const isNegativeZero = a * c === 0n && (a < 0n || c < 0n);
  if (operator === '*' && !isNegativeZero) return comptimeFloat([a * c, b * d]);
  if (operator === '/' && c !== 0n && !isNegativeZero) return comptimeFloat(c < 0n ? [-a * d, -b * c] : [a * d, b * c]);
  throw new Unsupported(`this '${operator}' on comptime_float`, undefined, 'give the constants the type f64');
}

/** Has the sign of `left - right`. */
export function differenceOf(left: Typed, right: Typed): bigint {
  const [[a, b], [c, d]] = [ratioOf(left), ratioOf(right)];
  return a * d - c * b;
}
