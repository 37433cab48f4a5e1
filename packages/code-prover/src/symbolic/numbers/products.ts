import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Context } from '../context.js';
import * as exact from './exact.js';
import { less, type Num, ONE, ZERO } from './exact.js';

/** What follows from `product = a * b`, said without a product. */
export function linearFacts(context: Context, product: Num, a: Num, b: Num): Formula {
  const [whole, x, y] = [product, a, b].map((each) => exact.abs(context, each)) as [Num, Num, Num];
  const scales = (factor: Num, other: Num): Formula =>
    smt.or(
      exact.equal(other, ZERO),
      smt.and(smt.eq(less(factor, ONE), less(whole, other)), smt.eq(less(ONE, factor), less(other, whole))),
    );
  const isNil = smt.or(exact.equal(a, ZERO), exact.equal(b, ZERO));
  const sign = smt.ite(smt.eq(less(a, ZERO), less(b, ZERO)), less(ZERO, product), less(product, ZERO));
  return smt.and(smt.ite(isNil, exact.equal(product, ZERO), sign), scales(x, y), scales(y, x));
}

/**
 * `value` is an operation on the unknowns `a` and `b` that is not linear. The linear theory knows it only as a
 * function of the two with some facts, which the solver decides quickly and the kernel can check.
 */
export function nonlinear(
  context: Context,
  name: string,
  value: Num,
  [a, b]: [Num, Num],
  factsOf: (value: Num) => Formula,
): Num {
  context.isNonlinear = true;
  if (!['linear', 'opaque'].includes(context.theory) || exact.knownValue(value) !== undefined) return value;
  const free = exact.num(
    context.symbol(`${name}.${a.term.sort.kind}.${b.term.sort.kind}`, value.term.sort, [a.term, b.term]),
  );
  context.note(free.term, factsOf(free));
  return exact.narrowed(free, value);
}

export function multiply(context: Context, a: Num, b: Num): Num {
  const isConstant = ({ term }: Num): boolean => term.args.length === 0 && !term.declaration;
  const product = exact.mul(a, b);
  if (exact.knownValue(product) !== undefined || isConstant(a) || isConstant(b)) return product;
  return nonlinear(context, 'times', product, [a, b], (value) => linearFacts(context, value, a, b));
}
