import type { Operator } from '../../../ir/operators.js';
import type { Expr, Site } from '../../../ir/program.js';
import { ON_INTS, operatorFor } from '../../../ir/signs.js';
import { FLOAT, INT } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  apply,
  both,
  checked,
  compare,
  constant,
  either,
  exactIf,
  hold,
  holdAll,
  intOf,
  isWithin,
  not,
  ONE,
  ZERO,
} from './basics.js';
import { boolToInt, choose, unwrap } from './convert.js';
import { type FloatOperator, floatArithmetic, MAX_CONVERTIBLE, MAX_DIGITS, roundToDigits, toFloat } from './floats.js';
import { EXACT, isNumber, nameOf, retyped, traitsOf, withTraits } from './types.js';

/** A plain int or a float. */
export function numberOf(value: Expr, site: Site): Expr {
  const present = unwrap(value, site);
  const { type } = present;
  if (!isNumber(type)) throw new Unsupported(`${nameOf(type)} in the place of a number`, site);
  if (type.kind === 'bool') return boolToInt(present);
  const { intBound, isNatural } = traitsOf(type);
  return retyped(present, withTraits(type.kind === 'int' ? INT : FLOAT, { intBound, isNatural }));
}

export function wholeOf(value: Expr, site: Site): Expr {
  const number = numberOf(value, site);
  if (number.type.kind === 'int') return number;
  throw new Unsupported('a float in the place of an int', site, 'use // or int()');
}

/** The most that its magnitude can be if it is an int, or nothing if it is certainly a float. */
function intBoundOf({ type }: Expr): bigint | undefined {
  return traitsOf(type).intBound ?? (type.kind === 'int' ? MAX_CONVERTIBLE + 1n : undefined);
}

export function absolute(value: Expr, site: Site): Expr {
  if (value.type.kind === 'float') return retyped(apply('float.abs', [value]), value.type);
  return hold(value, (held) => choose(compare('<', held, ZERO), negative(held), held, site));
}

export function negative(value: Expr): Expr {
  return value.type.kind === 'float'
    ? retyped(apply('float.neg', [value]), value.type)
    : apply('int.sub', [ZERO, value]);
}

function ratio(a: Expr, b: Expr, site: Site): Expr {
  const quotient = apply('int.ratio', [a, b], site);
  const [dividend, divisor] = [intOf(a), intOf(b)];
  if (dividend !== undefined && divisor && [a, b].every((of) => (intBoundOf(of) as bigint) <= EXACT))
    return constant(Number(dividend) / Number(divisor));
  if ((intBoundOf(a) as bigint) <= MAX_CONVERTIBLE) return quotient;
  const limit = apply('int.mul', [constant(MAX_CONVERTIBLE + 1n), absolute(b, site)]);
  return checked(either(compare('==', b, ZERO), compare('<', absolute(a, site), limit)), 'overflow', site, quotient);
}

function intArithmetic(operator: string, left: Expr, right: Expr, site: Site): Expr {
  if (operator === '/') return holdAll([left, right], ([a, b]) => ratio(a, b, site));
  if (operator === '**') {
    if ((intOf(right) ?? 0n) < 0n)
      throw new Unsupported('a negative exponent', site, 'divide, or write a literal such as 1e-9');
    // A negative exponent gives a float.
    return holdAll([left, right], ([a, b]) =>
      exactIf(compare('>=', b, ZERO), 'bad argument', site, apply('int.pow', [a, b], site)),
    );
  }
  const onInts = operator === '%' ? 'int.floorRem' : operatorFor(ON_INTS, operator);
  if (!onInts) throw new Unsupported(`the operator ${operator}`, site);
  return apply(onInts, [left, right], ['//', '%', '<<', '>>'].includes(operator) ? site : undefined);
}

/** Both may really be ints. Then Python works exactly, and floats do the same as long as all stays below 2^53. */
function looseArithmetic(operator: FloatOperator, a: Expr, b: Expr, site: Site): Expr {
  const [first, second] = [intBoundOf(a) as bigint, intBoundOf(b) as bigint];
  const floats = [a, b].filter(({ type }) => type.kind === 'float');
  const isSmall = (of: Expr): Expr => compare('<=', absolute(of, site), constant(Number(intBoundOf(of))));
  const isFloat = not(both(...floats.map(isSmall)));
  const bound = {
    '+': first + second,
    '-': first + second,
    '*': first * second,
    '//': first,
    '%': second,
    '/': undefined,
  }[operator];
  const rounded = floatArithmetic(operator, toFloat(a, site), toFloat(b, site), site);
  const isBelow = (of: Expr): Expr => compare('<', absolute(of, site), constant(2 ** 53));
  const mayRound = bound !== undefined && bound > EXACT;
  const result = mayRound
    ? hold(rounded, (held) => exactIf(either(isFloat, isBelow(held)), 'overflow', site, held))
    : rounded;
  const staysZero = (operator === '*' && bound === 0n) || (operator === '/' && first === 0n);
  const large = [a, b].find((of) => (intBoundOf(of) as bigint) > EXACT);
  const exact = large
    ? exactIf(either(isWithin(large, staysZero ? MAX_CONVERTIBLE : EXACT), isFloat), 'overflow', site, result)
    : result;
  return retyped(exact, withTraits(FLOAT, { intBound: mayRound ? EXACT : bound }));
}

function numberArithmetic(operator: string, a: Expr, b: Expr, site: Site): Expr {
  if (a.type.kind === 'int' && b.type.kind === 'int') return intArithmetic(operator, a, b, site);
  if (operator === '**')
    throw new Unsupported(
      'a power of floats, whose rounding depends on the platform',
      site,
      'multiply, or use math.sqrt',
    );
  if (!['+', '-', '*', '/', '//', '%'].includes(operator)) throw new Unsupported(`${operator} on a float`, site);
  return intBoundOf(a) === undefined || intBoundOf(b) === undefined
    ? floatArithmetic(operator as FloatOperator, toFloat(a, site), toFloat(b, site), site)
    : looseArithmetic(operator as FloatOperator, a, b, site);
}

export function arithmetic(operator: string, left: Expr, right: Expr, site: Site): Expr {
  const compute = ([a, b]: readonly [Expr, Expr]): Expr =>
    holdIfMixed(numberOf(a, site), numberOf(b, site), (x, y) => numberArithmetic(operator, x, y, site));
  const onBits = ['&', '|', '^'].includes(operator);
  if (onBits && left.type.kind === 'bool' && right.type.kind === 'bool')
    return holdAll([left, right], ([a, b]) =>
      operator === '&' ? both(a, b) : operator === '|' ? either(a, b) : compare('!=', a, b),
    );
  const result = left.type.kind === 'optional' ? holdAll([left, right], compute) : compute([left, right]);
  const isPlain = ({ type }: Expr): boolean => type.kind === 'int' && !traitsOf(type).mayBeSubclass;
  // Two bools give a bool.
  return onBits && !isPlain(left) && !isPlain(right)
    ? retyped(result, withTraits(INT, { mayBeSubclass: true }))
    : result;
}

function holdIfMixed(a: Expr, b: Expr, use: (a: Expr, b: Expr) => Expr): Expr {
  const isPlain = ({ type }: Expr): boolean => type.kind === 'int' || traitsOf(type).intBound === undefined;
  return a.type.kind === b.type.kind && isPlain(a) && isPlain(b) ? use(a, b) : holdAll([a, b], (held) => use(...held));
}

/** `int()`, after the rounding that `operator` does to a float. */
export function toInt(value: Expr, site: Site, operator?: Operator): Expr {
  if (value.type.kind === 'int') return value;
  return apply('float.toInt', [operator ? apply(operator, [value]) : value], site);
}

function roundToMultiple(value: Expr, unit: Expr, site: Site): Expr {
  const compute = (operator: string, a: Expr, b: Expr): Expr => intArithmetic(operator, a, b, site);
  const two = constant(2n);
  return hold(value, (held) =>
    holdAll([compute('//', held, unit), compute('*', two, compute('%', held, unit))], ([count, twice]) => {
      const isOdd = compare('==', compute('%', count, two), ONE);
      const goesUp = either(compare('>', twice, unit), both(compare('==', twice, unit), isOdd));
      return compute('*', compute('+', count, boolToInt(goesUp)), unit);
    }),
  );
}

export function round(value: Expr, digits: Expr | undefined, site: Site): Expr {
  if (!digits) return toInt(value, site, 'float.roundHalfEven');
  const count = intOf(digits);
  if (count !== undefined && count > -100n && value.type.kind === 'int')
    return count >= 0n ? value : roundToMultiple(value, constant(10n ** -count), site);
  if (count === undefined || count < 0n || count > MAX_DIGITS)
    throw new Unsupported('rounding to this number of digits', site, `use a constant from 0 to ${MAX_DIGITS}`);
  return retyped(roundToDigits(value, count), value.type);
}
