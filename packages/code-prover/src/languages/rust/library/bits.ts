import { and, compare, conditional, guard, literal, operation, or, share } from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import { exactly, fit, shift } from '../../compiled/arithmetic.js';
import { type IntType, intType, rangeOf } from '../../compiled/types.js';
import { BOOLEAN, typed, U32, type Value } from '../types/types.js';
import { argumentAt, type Invocation, lookUp } from './method.js';

/** Pairs of a first and a last character. */
const CLASSES: Record<string, string> = {
  is_ascii: '\0\x7f',
  is_ascii_digit: '09',
  is_ascii_hexdigit: '09afAF',
  is_ascii_lowercase: 'az',
  is_ascii_uppercase: 'AZ',
  is_ascii_alphabetic: 'azAZ',
  is_ascii_alphanumeric: '09azAZ',
};

const int = (value: number | bigint): Expr => literal(BigInt(value));

/** The result for the first place at which `holds`. */
function firstOf(count: number, holds: (at: number) => Expr, result: (at: number) => Expr): Expr {
  return Array.from({ length: count }, (_, at) => at).reduceRight(
    (later, at) => conditional(holds(at), result(at), later),
    result(count),
  );
}

export function fromBytes(bytes: Expr, type: IntType, isBigEndian: boolean, check: Check): Expr {
  const sum = share(bytes, (all): Expr => {
    const items = Array.from({ length: type.bits / 8 }, (_, at) => operation('array.get', [all, int(at)], { check }));
    return (isBigEndian ? items : items.reverse()).reduce((high, low) =>
      exactly('+', exactly('*', high, int(256), check), low, check),
    );
  });
  return fit(sum, type, 'wraps', check.site);
}

export function bitMethod(invocation: Invocation, type: IntType): Value | undefined {
  const {
    context,
    node,
    name,
    receiver: { expr: a },
  } = invocation;
  const [check, { bits }] = [context.check(node), type];
  const unsigned = intType(type.name, bits, false);
  const place = (at: number): Expr => int(1n << BigInt(at));
  const places = Array.from({ length: bits }, (_, at) => place(at));
  const counted = (count: (pattern: Expr) => Expr): Value =>
    typed(fit(share(fit(a, unsigned, 'wraps', check.site), count), U32, 'traps', check.site), U32);
  const ones = (it: Expr): Expr =>
    places
      .map((each) => exactly('%', exactly('/', it, each, check), int(2), check))
      .reduce((sum, bit) => exactly('+', sum, bit, check));
  switch (name) {
    case 'count_ones':
      return counted(ones);
    case 'count_zeros':
      return counted((it) => exactly('-', int(bits), ones(it), check));
    case 'leading_zeros':
      return counted((it) => firstOf(bits, (at) => compare('>=', it, place(bits - 1 - at)), int));
    case 'trailing_zeros':
      return counted((it) => firstOf(bits, (at) => compare('!=', exactly('%', it, place(at + 1), check), int(0)), int));
    case 'ilog2':
    case 'ilog10': {
      const base = BigInt(name.slice(4));
      const digits = rangeOf(type).max.toString(Number(base)).length;
      const value = firstOf(digits - 1, (at) => compare('<', a, int(base ** BigInt(at + 1))), int);
      return typed(guard(compare('>', a, int(0)), 'bad argument', check, value), U32);
    }
    case 'is_power_of_two':
      return typed(or(...places.map((each) => compare('==', a, each))), BOOLEAN);
    case 'next_power_of_two':
      return typed(
        fit(
          firstOf(bits, (at) => compare('<=', a, place(at)), place),
          type,
          'traps',
          check.site,
        ),
        type,
      );
    case 'rotate_left':
    case 'rotate_right': {
      const count = exactly('%', context.coerce(argumentAt(invocation, 0), U32), int(bits), check);
      const left =
        name === 'rotate_left' ? count : exactly('%', exactly('-', int(bits), count, check), int(bits), check);
      const moved = shift('<<', fit(a, unsigned, 'wraps', check.site), left, type, check);
      const rotated = share(moved, (it) => exactly('+', it, exactly('/', it, place(bits), check), check));
      return typed(fit(rotated, type, 'wraps', check.site), type);
    }
  }
  const isBetween = (pair: string): Expr =>
    and(compare('>=', a, int(pair.charCodeAt(0))), compare('<=', a, int(pair.charCodeAt(1))));
  const pairs = lookUp(CLASSES, name)?.match(/../gs);
  return pairs ? typed(or(...pairs.map(isBetween)), BOOLEAN) : undefined;
}
