import type { Rational } from '../solver/types.js';
import type { SExpr } from './sexpr.js';
import { headOf, itemsOf, symbolOf } from './syntax.js';

// Each reader returns nothing for what is not a literal of its sort.

function lowestTerms(numerator: bigint, denominator: bigint): Rational | undefined {
  if (denominator === 0n) return undefined;
  let [divisor, rest] = [denominator, numerator];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  if (divisor < 0n !== denominator < 0n) divisor = -divisor;
  return { numerator: numerator / divisor, denominator: denominator / divisor };
}

export function readRational(expr: SExpr): Rational | undefined {
  if (expr.kind === 'numeral' || expr.kind === 'decimal') {
    const [whole, fraction = ''] = expr.text.split('.');
    return lowestTerms(BigInt(whole + fraction), 10n ** BigInt(fraction.length));
  }
  const head = headOf(expr);
  const operands = itemsOf(expr).slice(1);
  if (operands.length !== (head === '-' ? 1 : head === '/' ? 2 : -1)) return undefined;
  const [a, b] = operands.map(readRational);
  if (head === '-') return a && { numerator: -a.numerator, denominator: a.denominator };
  return a && b && lowestTerms(a.numerator * b.denominator, a.denominator * b.numerator);
}

export function readBits(expr: SExpr | undefined, width: number): bigint | undefined {
  if (expr?.kind === 'binary') return expr.text.length - 2 === width ? BigInt(`0${expr.text.slice(1)}`) : undefined;
  if (expr?.kind !== 'hexadecimal') return undefined;
  return (expr.text.length - 2) * 4 === width ? BigInt(`0${expr.text.slice(1)}`) : undefined;
}

const SPECIAL_FLOATS = new Map([
  ['NaN', Number.NaN],
  ['+zero', 0],
  ['-zero', -0],
  ['+oo', Number.POSITIVE_INFINITY],
  ['-oo', Number.NEGATIVE_INFINITY],
]);

export function readFloat(expr: SExpr): number | undefined {
  const [, first, second, third] = itemsOf(expr);
  if (headOf(expr) === '_') return SPECIAL_FLOATS.get(symbolOf(first) ?? '');
  const [sign, exponent, fraction] = [readBits(first, 1), readBits(second, 11), readBits(third, 52)];
  if (headOf(expr) !== 'fp' || sign === undefined || exponent === undefined || fraction === undefined) return undefined;
  return new Float64Array(BigUint64Array.of((sign << 63n) | (exponent << 52n) | fraction).buffer)[0];
}

export function readString(expr: SExpr): string | undefined {
  if (expr.kind !== 'string') return undefined;
  const decoded = (match: string, braced?: string, plain?: string): string =>
    match === '""' ? '"' : String.fromCodePoint(Number.parseInt(braced ?? plain ?? '', 16));
  return expr.text.slice(1, -1).replace(/""|\\u\{([0-2]?[\da-fA-F]{1,4})\}|\\u([\da-fA-F]{4})/g, decoded);
}
