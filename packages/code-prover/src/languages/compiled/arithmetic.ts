import { smt } from '@isl-lang/smt-bridge';
import { and, compare, conditional, guard, literal, operation, share } from '../../ir/build.js';
import type { Check, Expr, Site } from '../../ir/program.js';
import { ON_FLOATS, ON_INTS, operatorFor } from '../../ir/signs.js';
import type { Scalar } from '../../ir/types.js';
import { Unsupported } from '../../ir/unsupported.js';
import { subexpressionsOf } from '../../ir/walk.js';
import { concreteMachine } from '../../symbolic/concrete.js';
import { GaveUp } from '../../symbolic/context.js';
import { dataOf } from '../../symbolic/data.js';
import { DIALECT } from './dialect.js';
import { type IntType, rangeOf } from './types.js';

/** What the language does with a value that does not fit. After `undefined`, the program may do anything. */
export type Overflow = 'traps' | 'undefined' | 'wraps' | 'saturates';

export type IntOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^';

export const isIntOperator = (text: string): text is IntOperator => /^[-+*/%&|^]$/.test(text);

export function checkOf(site: Site, overflow: Overflow = 'traps'): Check {
  return { site, effect: overflow === 'undefined' ? 'continues' : 'traps' };
}

/** The value of an expression that reads no variable, if it has one. */
export function constantOf(expr: Expr): Scalar | undefined {
  const parts = subexpressionsOf(expr);
  const locals = parts.flatMap((part) => (part.kind === 'let' ? part.variable : []));
  if (parts.some((part) => part.kind === 'call' || (part.kind === 'read' && !locals.includes(part.variable))))
    return undefined;
  try {
    const { isDefined, value } = concreteMachine(DIALECT).read(expr, { reach: smt.TRUE, bindings: new Map() });
    const data = isDefined === smt.TRUE ? dataOf(value) : undefined;
    return typeof data === 'object' ? undefined : data;
  } catch (thrown) {
    if (thrown instanceof GaveUp) return undefined;
    throw thrown;
  }
}

/** Brings an exact integer into a type. This is every cast between integers, too. */
export function fit(value: Expr, type: IntType, overflow: Overflow, site: Site): Expr {
  if (overflow === 'wraps') return operation('int.wrap', [value], { target: type.ir });
  if (overflow !== 'saturates')
    return operation('int.fit', [value], { target: type.ir, check: checkOf(site, overflow) });
  const [min, max] = [literal(rangeOf(type).min), literal(rangeOf(type).max)];
  return share(value, (it) =>
    conditional(compare('<', it, min), min, conditional(compare('>', it, max), max, fit(it, type, 'traps', site))),
  );
}

export function fits(value: Expr, type: IntType): Expr {
  const { min, max } = rangeOf(type);
  return share(value, (it) => and(compare('>=', it, literal(min)), compare('<=', it, literal(max))));
}

/** Without any limit. Only a zero divisor is checked. */
export function exactly(operator: IntOperator, a: Expr, b: Expr, check: Check): Expr {
  return operation(ON_INTS[operator], [a, b], { check });
}

/** On two values of `type`. Unless it wraps, `MIN % -1` overflows as `MIN / -1` does. */
export function calculate(
  operator: IntOperator,
  a: Expr,
  b: Expr,
  type: IntType,
  overflow: Overflow,
  site: Site,
  byZero: Overflow = overflow,
): Expr {
  const check = checkOf(site, byZero);
  if ('&|^'.includes(operator)) return exactly(operator, a, b, check);
  if (operator !== '%') return fit(exactly(operator, a, b, check), type, overflow, site);
  if (!type.isSigned || overflow === 'wraps') return exactly('%', a, b, check);
  const isOrdinary = (x: Expr, y: Expr): Expr =>
    conditional(compare('==', y, literal(-1n)), compare('!=', x, literal(rangeOf(type).min)), literal(true));
  return share(a, (x) => share(b, (y) => guard(isOrdinary(x, y), 'overflow', check, exactly('%', x, y, check))));
}

export function complement(value: Expr, type: IntType): Expr {
  return operation('int.sub', [literal(type.isSigned ? -1n : rangeOf(type).max), value]);
}

/** Exact, so a left shift has yet to be fitted. The count must lie below the width of `type`. */
export function shift(direction: '<<' | '>>', value: Expr, count: Expr, { bits }: IntType, check: Check): Expr {
  return share(value, (it) =>
    share(count, (places): Expr => {
      const isInRange = and(compare('>=', places, literal(0n)), compare('<', places, literal(BigInt(bits))));
      // The range tells the solver how few counts there are.
      const few = operation('int.fit', [places], { check, target: { kind: 'int', min: 0n, max: BigInt(bits - 1) } });
      return guard(
        isInRange,
        'bad shift',
        check,
        operation(direction === '<<' ? 'int.shiftLeft' : 'int.shiftRight', [it, few], { check }),
      );
    }),
  );
}

export function calculateFloats(operator: string, a: Expr, b: Expr): Expr {
  const name = operatorFor(ON_FLOATS, operator);
  if (name) return operation(name, [a, b]);
  throw new Unsupported(`'${operator}' on floats`);
}

/** Truncates. A value that does not fit is handled as `check` says. */
export function truncate(value: Expr, type: IntType, check: Check): Expr {
  return operation('int.fit', [operation('float.toInt', [value], { check })], { check, target: type.ir });
}
