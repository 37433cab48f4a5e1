import { and, compare, conditional, guard, literal, not, operation, share } from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { calculate, checkOf, exactly, fit, type Overflow, shift } from '../../compiled/arithmetic.js';
import { type IntType, rangeOf } from '../../compiled/types.js';
import { integer } from './types.js';

export const [ZERO, ONE] = [literal(0n), literal(1n)];

export const minus = (a: Expr, b: Expr): Expr => operation('int.sub', [a, b]);
export const plus = (a: Expr, b: Expr): Expr => operation('int.add', [a, b]);
export const magnitude = (value: Expr): Expr =>
  share(value, (it) => conditional(compare('<', it, ZERO), minus(ZERO, it), it));
export const asBit = (truth: Expr): Expr => conditional(truth, ONE, ZERO);

export function both(a: Expr, b: Expr, use: (a: Expr, b: Expr) => Expr): Expr {
  return share(a, (x) => share(b, (y) => use(x, y)));
}

/** By the last character of the operator. */
export function overflowOf(operator: string): Overflow {
  return operator.length > 1 && operator.endsWith('%')
    ? 'wraps'
    : operator.length > 1 && operator.endsWith('|')
      ? 'saturates'
      : 'traps';
}

/** The type of a shift's count. */
export const countType = ({ bits }: IntType): IntType => integer(bits <= 1 ? 0 : (bits - 1).toString(2).length, false);

export type Division = 'divTrunc' | 'divFloor' | 'divExact' | 'rem' | 'mod';

/** Without `type`, on comptime_int. */
export function divide(kind: Division, a: Expr, b: Expr, type: IntType | undefined, site: Site): Expr {
  const check = checkOf(site);
  const fitted = (value: Expr): Expr => (type?.isSigned ? fit(value, type, 'traps', site) : value);
  if (kind === 'divTrunc') return fitted(exactly('/', a, b, check));
  if (kind === 'divFloor') return fitted(operation('int.floorDiv', [a, b], { check }));
  return both(a, b, (x, y): Expr => {
    if (kind === 'divExact')
      return guard(
        compare('==', exactly('%', x, y, check), ZERO),
        'bad argument',
        check,
        fitted(exactly('/', x, y, check)),
      );
    const rest = operation(kind === 'rem' ? 'int.truncRem' : 'int.floorRem', [x, y], { check });
    if (!type?.isSigned) return rest;
    // Zig has no check for this, and the processor traps at some widths only.
    const isExtreme = and(compare('==', y, literal(-1n)), compare('==', x, literal(rangeOf(type).min)));
    return guard(not(isExtreme), 'overflow', checkOf(site, 'undefined'), rest);
  });
}

/** `<<|` takes any count. */
export function shiftSaturating(value: Expr, count: Expr, type: IntType, site: Site): Expr {
  const width = literal(BigInt(type.bits));
  return both(value, count, (it, places): Expr => {
    const capped = conditional(compare('<', places, width), places, width);
    return fit(shift('<<', it, capped, integer(type.bits + 1, false), checkOf(site)), type, 'saturates', site);
  });
}

const MAX_COUNTED_BITS = 128;

export function countBits(kind: string, value: Expr, { bits }: IntType, site: Site): Expr {
  if (bits > MAX_COUNTED_BITS) throw new Unsupported(`${kind} on more than ${MAX_COUNTED_BITS} bits`);
  const [type, places] = [integer(bits, false), Array.from({ length: bits }, (_, at) => BigInt(at))];
  return share(fit(value, type, 'wraps', site), (it): Expr => {
    const isSet = (at: bigint): Expr => compare('!=', calculate('&', it, literal(1n << at), type, 'traps', site), ZERO);
    const all = literal(BigInt(bits));
    if (kind === '@popCount') return places.reduce((sum, at) => plus(sum, asBit(isSet(at))), ZERO);
    if (kind === '@ctz') return places.reduceRight((rest, at) => conditional(isSet(at), literal(at), rest), all);
    return places.reduce(
      (rest, at) => conditional(compare('>=', it, literal(1n << at)), literal(BigInt(bits - 1) - at), rest),
      all,
    );
  });
}
