import { compare, conditional, operation } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import type { Node } from '../../compiled/file.js';
import { type HostType, type Typed, UNTYPED } from '../../compiled/types.js';
import { coerce } from '../values/coercion.js';
import { both } from '../values/integers.js';
import { boundsOf, F64, fittingRange } from '../values/types.js';
import type { Body } from './body.js';

export function extremeOf(name: string, first: Expr, second: Expr): Expr {
  const isNotANumber = (value: Expr): Expr => operation('float.isNaN', [value]);
  return both(first, second, (a, b): Expr => {
    if (a.type.kind === 'int') return conditional(compare(name === '@min' ? '<' : '>', b, a), b, a);
    return conditional(
      isNotANumber(a),
      b,
      conditional(isNotANumber(b), a, operation(name === '@min' ? 'float.min' : 'float.max', [a, b])),
    );
  });
}

/** The result has the narrowest type that holds it: `@min(x, 10)` is a u4. */
export function lowerExtreme(body: Body, name: string, args: readonly Node[], wanted?: HostType): Typed {
  const values = body.operands(args);
  const combined = (exprs: Expr[]): Expr => exprs.reduce((best, next) => extremeOf(name, best, next));
  if (values.some(({ type }) => type === F64))
    return { expr: combined(values.map((value) => coerce(value, F64).expr)), type: F64 };
  const [bounds, expr] = [values.map(boundsOf), combined(values.map((value) => value.expr))];
  if (values.every(({ type }) => type === UNTYPED)) return { expr, type: UNTYPED };
  if (!wanted) body.expectNoDoubt(values, name);
  const pick = (ends: bigint[]): bigint => ends.reduce((a, b) => (a < b === (name === '@min') ? a : b));
  const [min, max] = [pick(bounds.map((each) => each.min)), pick(bounds.map((each) => each.max))];
  if (min === max) body.doubt();
  return { expr, type: fittingRange(min, max) };
}
