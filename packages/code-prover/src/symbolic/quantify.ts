import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Context } from './context.js';
import * as exact from './numbers/exact.js';
import { constant, knownValue, type Num } from './numbers/exact.js';

/** Up to so many possible indexes are written out, which needs no quantifier. */
const MAX_SPELLED_OUT = 16n;
const INDEX_WIDTH = 66;

export interface Span {
  from: Num;
  to: Num;
}

export function isIn(index: Num, { from, to }: Span): Formula {
  return smt.and(exact.atMost(from, index), exact.less(index, to));
}

/** Every index that may lie in the span, if they are few or certain. */
export function indexesOf(context: Context, { from, to }: Span): Num[] | undefined {
  const [first, end] = [from.lo, to.hi];
  if (first === undefined || end === undefined) return undefined;
  if (end - first > MAX_SPELLED_OUT && (knownValue(from) === undefined || knownValue(to) === undefined))
    return undefined;
  const length = Math.max(Number(end - first), 0);
  context.spend(length);
  return Array.from({ length }, (_, at) => constant(first + BigInt(at)));
}

/** All indexes have one sort, so that an array is one function of the solver. */
export function indexTerm({ theory }: Context, index: Num): Term {
  return theory === 'bits' ? exact.bitsTerm(index, INDEX_WIDTH) : index.term;
}

/** Says of each formula that `body` gives that it holds at every index of the span. */
export function forEvery(context: Context, span: Span, count: number, body: (index: Num) => Formula[]): Formula[] {
  const guarded = (index: Num, isInside: Formula): Formula[] =>
    context.under(isInside, () => body(index)).map((formula) => smt.implies(isInside, formula));
  const cases = indexesOf(context, span)?.map((index) => guarded(index, isIn(index, span)));
  if (cases) return Array.from({ length: count }, (_, at) => smt.and(...cases.map((each) => each[at] as Formula)));
  const isBits = context.theory === 'bits';
  const variable = smt.variable(context.uniqueName('each'), isBits ? smt.bitVecSort(INDEX_WIDTH) : smt.INT);
  const limit = 1n << BigInt(INDEX_WIDTH - 1);
  const any = exact.num(variable, isBits ? { lo: -limit, hi: limit - 1n } : {});
  const index = exact.narrowed(any, { lo: span.from.lo, hi: span.to.hi });
  return context.forall(variable, () => guarded(index, isIn(any, span)));
}

export function holdsForAll(context: Context, span: Span, body: (index: Num) => Formula): Formula {
  return forEvery(context, span, 1, (index) => [body(index)])[0] as Formula;
}
