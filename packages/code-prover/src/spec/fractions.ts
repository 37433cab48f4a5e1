import type { ArithmeticOperator } from '@isl-lang/isl-parser';
import { compare, conditional, guard, literal, operation, type Relation, share } from '../ir/build.js';
import type { Operator } from '../ir/operators.js';
import type { Check, Expr } from '../ir/program.js';
import { isNumeric, typeText } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';

/** A value of a spec's clause. A number is exact: `expr / over`, where `over` is a positive int. */
export interface Exact {
  expr: Expr;
  over?: Expr;
  /** For a short decimal, the double that a trace writes as just these digits. */
  double?: number;
}

const MAX_ROUND_TRIP_DIGITS = 15;
const [ZERO, ONE] = [literal(0n), literal(1n)];

export function decimal(text: string): Exact {
  const [mantissa = '', exponent = '0'] = text.split(/e/i);
  const [whole = '', part = ''] = mantissa.split('.');
  const shift = BigInt(exponent) - BigInt(part.length);
  const top = BigInt(whole + part);
  if (shift >= 0n) return { expr: literal(top * 10n ** shift) };
  const isShort = String(top).length <= MAX_ROUND_TRIP_DIGITS && shift > -100n;
  return { expr: literal(top), over: literal(10n ** -shift), double: isShort ? Number(text) : undefined };
}

/**
 * A trace holds a double as its shortest decimal, which keeps the order of doubles and the value of whole ones.
 * So a float can be compared as it is, and takes part in arithmetic only where it is an integer.
 */
export class Fractions {
  constructor(private readonly check: Check) {}

  apply(operator: Operator, ...args: Expr[]): Expr {
    return operation(operator, args, { check: this.check });
  }

  /** Undefined unless `condition` holds. */
  provided(condition: Expr, value: Expr): Expr {
    return guard(condition, 'bad argument', this.check, value);
  }

  private top({ expr }: Exact): Expr {
    if (!isNumeric(expr.type)) throw new Unsupported(`arithmetic on a value of type ${typeText(expr.type)}`);
    return expr.type.kind === 'int'
      ? expr
      : share(expr, (it) => this.provided(this.apply('float.isInteger', it), this.apply('float.toInt', it)));
  }

  private times(a: Expr | undefined, b: Expr | undefined): Expr | undefined {
    return a && b ? this.apply('int.mul', a, b) : (a ?? b);
  }

  private crossed(a: Exact, b: Exact): [Expr, Expr] {
    return [this.times(this.top(a), b.over) as Expr, this.times(this.top(b), a.over) as Expr];
  }

  private finite(value: Exact): Expr | undefined {
    if (value.over) return value.double === undefined ? undefined : literal(value.double);
    return value.expr.type.kind === 'float'
      ? share(value.expr, (it) => this.provided(this.apply('float.isFinite', it), it))
      : value.expr;
  }

  compare(relation: Relation, a: Exact, b: Exact): Expr {
    const hasFloat = [a, b].some(({ expr }) => expr.type.kind === 'float');
    const [left, right] = [this.finite(a), this.finite(b)];
    return left && right && (hasFloat || !(a.over ?? b.over))
      ? compare(relation, left, right)
      : compare(relation, ...this.crossed(a, b));
  }

  negated(value: Exact): Exact {
    if (value.expr.type.kind === 'float') return { expr: this.apply('float.neg', value.expr) };
    return {
      expr: this.apply('int.sub', ZERO, this.top(value)),
      over: value.over,
      double: value.double && -value.double,
    };
  }

  either(condition: Expr, a: Exact, b: Exact): Exact {
    if (!a.over && !b.over && (a.expr.type.kind === b.expr.type.kind || !isNumeric(a.expr.type)))
      return { expr: conditional(condition, a.expr, b.expr) };
    const over = (a.over ?? b.over) && conditional(condition, a.over ?? ONE, b.over ?? ONE);
    return { expr: conditional(condition, this.top(a), this.top(b)), over };
  }

  calculate(operator: ArithmeticOperator, a: Exact, b: Exact): Exact {
    const over = this.times(a.over, b.over);
    if (operator === '*') return { expr: this.apply('int.mul', this.top(a), this.top(b)), over };
    const [left, right] = this.crossed(a, b);
    if (operator !== '/')
      return {
        expr: this.apply(({ '+': 'int.add', '-': 'int.sub', '%': 'int.truncRem' } as const)[operator], left, right),
        over,
      };
    if (right.kind === 'literal' && (right.value as bigint) > 0n) return { expr: left, over: right };
    const signed = (value: Expr): Expr =>
      conditional(compare('<', right, ZERO), this.apply('int.sub', ZERO, value), value);
    return { expr: this.provided(compare('!=', right, ZERO), signed(left)), over: signed(right) };
  }

  floor(value: Exact): Exact {
    if (value.expr.type.kind === 'float') return { expr: this.apply('float.floor', value.expr) };
    return { expr: value.over ? this.apply('int.floorDiv', value.expr, value.over) : this.top(value) };
  }

  isNegative(value: Exact): Expr {
    return this.compare('<', value, { expr: ZERO });
  }

  /** Halves go away from zero. */
  round(value: Exact): Exact {
    const up = (positive: Exact): Exact => this.floor(this.calculate('+', positive, decimal('0.5')));
    return this.either(this.isNegative(value), this.negated(up(this.negated(value))), up(value));
  }
}
