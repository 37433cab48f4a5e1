import { and, compare, conditional, FALSE, guard, literal, not, operation, share } from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import { constantOf, exactly, fit, fits, type IntOperator, shift } from '../../compiled/arithmetic.js';
import { type IntType, rangeOf } from '../../compiled/types.js';
import { tuple } from '../lower/literals.js';
import { BOOLEAN, INTS, typed, U32, type Value } from '../types/types.js';
import { bitMethod } from './bits.js';
import { argumentAt, type Invocation, sharing } from './method.js';
import { none, someIf } from './optionals.js';
import { operandAt, signOf } from './order.js';

/** An operation before its result is brought into the type. */
interface Exact {
  value: Expr;
  divisor?: Expr;
  /** An overflow that the value does not show, as in `MIN % -1`. */
  overflows?: Expr;
}

const [ZERO, ONE] = [literal(0n), literal(1n)];
const PLAIN: Record<string, IntOperator> = { add: '+', sub: '-', mul: '*' };

const isNegative = (it: Expr): Expr => compare('<', it, ZERO);
const negated = (it: Expr): Expr => operation('int.sub', [ZERO, it]);
const magnitude = (value: Expr): Expr => share(value, (it) => conditional(isNegative(it), negated(it), it));

function twin({ name }: IntType, sign: 'i' | 'u'): IntType {
  return INTS.get(sign + name.slice(1)) as IntType;
}

/** Beyond the width of the type, only 0, 1 and -1 have powers that fit, so a smaller exponent of that parity does. */
function power(base: Expr, exponent: Expr, { bits }: IntType, check: Check): Expr {
  const [known, width] = [constantOf(exponent), BigInt(bits)];
  if (typeof known === 'bigint' && known <= width) return operation('int.pow', [base, literal(known)], { check });
  const parity = exactly('%', exponent, literal(2n), check);
  const capped = conditional(
    compare('>', exponent, literal(width)),
    exactly('+', literal(width), parity, check),
    exponent,
  );
  const few = operation('int.fit', [capped], { check, target: { kind: 'int', min: 0n, max: width + 1n } });
  return operation('int.pow', [base, few], { check });
}

function division(name: string, a: Expr, divisor: Expr, type: IntType, check: Check): Exact {
  const isLowest = type.isSigned
    ? and(compare('==', a, literal(rangeOf(type).min)), compare('==', divisor, literal(-1n)))
    : FALSE;
  const overflows = type.isSigned && name.startsWith('rem') ? isLowest : undefined;
  if (!name.endsWith('euclid') || !type.isSigned)
    return { value: exactly(name.startsWith('div') ? '/' : '%', a, divisor, check), divisor, overflows };
  const floored = operation(overflows ? 'int.floorRem' : 'int.floorDiv', [a, magnitude(divisor)], { check });
  const value = overflows ? floored : share(floored, (it) => conditional(isNegative(divisor), negated(it), it));
  return { value, divisor, overflows };
}

function exactOf(invocation: Invocation, name: string, type: IntType): Exact | undefined {
  const {
    context,
    node,
    receiver: { expr: a },
  } = invocation;
  const check = context.check(node);
  const [, plain = '', other] = /^(add|sub|mul)(?:_(signed|unsigned))?$/.exec(name) ?? [];
  const operand = (wanted: IntType): Expr => context.coerce(argumentAt(invocation, 0), wanted);
  const operator = PLAIN[plain];
  if (operator)
    return { value: exactly(operator, a, operand(other ? twin(type, other === 'signed' ? 'i' : 'u') : type), check) };
  if (/^(?:div|rem)(?:_euclid)?$/.test(name)) return division(name, a, operand(type), type, check);
  if (name === 'neg' || name === 'abs') return { value: (name === 'neg' ? negated : magnitude)(a) };
  return name === 'pow' ? { value: power(a, operand(U32), type, check) } : undefined;
}

function shifted(invocation: Invocation, mode: string, direction: '<<' | '>>', type: IntType): Value | undefined {
  const { context, node, receiver } = invocation;
  const [count, width, check] = [
    context.coerce(argumentAt(invocation, 0), U32),
    literal(BigInt(type.bits)),
    context.check(node),
  ];
  const exact = shift(direction, receiver.expr, exactly('%', count, width, check), type, check);
  const value = typed(fit(exact, type, 'wraps', check.site), type);
  if (mode === 'checked') return someIf(compare('<', count, width), value);
  if (mode === 'overflowing') return tuple([value, typed(compare('>=', count, width), BOOLEAN)]);
  return mode === 'wrapping' ? value : undefined;
}

function family(invocation: Invocation, mode: string, name: string, type: IntType): Value | undefined {
  const { context, node, args } = invocation;
  if (name === 'shl' || name === 'shr') return shifted(invocation, mode, name === 'shl' ? '<<' : '>>', type);
  const exponent = name === 'pow' && args[0] ? constantOf(args[0].expr) : 0n;
  if (/wrapping|overflowing/.test(mode) && (typeof exponent !== 'bigint' || exponent > type.bits))
    context.refuse(node, `${mode}_pow with an exponent that is no constant up to ${type.bits}`);
  const exact = exactOf(invocation, name, type);
  if (!exact) return undefined;
  const { value, divisor, overflows } = exact;
  const check = context.check(node);
  const into = (it: Expr, how: 'traps' | 'wraps' | 'saturates'): Value => typed(fit(it, type, how, check.site), type);
  if (mode === 'wrapping' || mode === 'saturating') return into(value, mode === 'wrapping' ? 'wraps' : 'saturates');
  if (mode === '') return into(overflows ? guard(not(overflows), 'overflow', check, value) : value, 'traps');
  const result = sharing([{ expr: value, type }], ([shared]): Value => {
    const it = (shared as Value).expr;
    const isExact = overflows ? not(overflows) : fits(it, type);
    return mode === 'checked'
      ? someIf(isExact, into(it, 'traps'))
      : tuple([into(it, 'wraps'), typed(not(isExact), BOOLEAN)]);
  }) as Value;
  if (mode !== 'checked' || !divisor) return result;
  return typed(conditional(compare('==', divisor, ZERO), none(result.type).expr, result.expr), result.type);
}

export function integerMethod(invocation: Invocation, type: IntType): Value | undefined {
  const {
    context,
    node,
    name,
    receiver: { expr: a },
  } = invocation;
  const check = context.check(node);
  const [, mode, operator] = /^(checked|wrapping|saturating|overflowing)_(.*)$/.exec(name) ?? [];
  if (mode && operator) return family(invocation, mode, operator, type);
  const b = (): Expr => operandAt(invocation, 0);
  const result = (expr: Expr, of = type): Value => typed(fit(expr, of, 'traps', check.site), of);
  const remainder = (): Expr => exactly('%', a, b(), check);
  switch (name) {
    case 'abs':
    case 'pow':
    case 'div_euclid':
    case 'rem_euclid':
      return family(invocation, '', name, type);
    case 'unsigned_abs':
      return result(magnitude(a), twin(type, 'u'));
    case 'abs_diff':
      return result(magnitude(exactly('-', a, b(), check)), twin(type, 'u'));
    case 'signum':
      return typed(signOf(a, ZERO), type);
    case 'is_negative':
    case 'is_positive':
      return typed(compare(name === 'is_negative' ? '<' : '>', a, ZERO), BOOLEAN);
    case 'midpoint':
      return result(exactly('/', exactly('+', a, b(), check), literal(2n), check));
    case 'cast_signed':
    case 'cast_unsigned': {
      const other = twin(type, name === 'cast_signed' ? 'i' : 'u');
      return typed(fit(a, other, 'wraps', check.site), other);
    }
  }
  if (type.isSigned) return bitMethod(invocation, type);
  if (name === 'is_multiple_of')
    return typed(
      conditional(compare('==', b(), ZERO), compare('==', a, ZERO), compare('==', remainder(), ZERO)),
      BOOLEAN,
    );
  if (name !== 'div_ceil' && name !== 'next_multiple_of') return bitMethod(invocation, type);
  const [down, up] =
    name === 'div_ceil' ? [exactly('/', a, b(), check), ONE] : [a, exactly('-', b(), remainder(), check)];
  return result(exactly('+', down, conditional(compare('==', remainder(), ZERO), ZERO, up), check));
}
