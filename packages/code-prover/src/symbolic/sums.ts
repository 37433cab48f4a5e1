import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Type } from '../ir/types.js';
import { type Context, GaveUp } from './context.js';
import { type Float, isWhole } from './floats/float.js';
import { calculate, compare } from './floats/operations.js';
import * as exact from './numbers/exact.js';
import { type Num, ONE, ZERO } from './numbers/exact.js';
import { multiply } from './numbers/products.js';
import { holdsForAll, indexesOf, isIn, type Span } from './quantify.js';
import { areEqual } from './relations.js';
import { unknownValue } from './unknowns.js';
import { choose, fromData, type List, type Value } from './values.js';

type Addend = Num | Float;

const MAX_ORIGINS = 12;

function add(context: Context, a: Addend, b: Addend): Addend {
  return a.kind === 'int' ? exact.add(a, b as Num) : calculate(context, 'add', a, b as Float);
}

function termsOf(addend: Addend): Term[] {
  return addend.kind === 'int' || addend.form === 'ieee' ? [addend.term] : [addend.value.term, addend.nan];
}

/** The addend at no index in particular, so no fact about it is wanted. A sum inside it gets another index. */
function sampleOf(context: Context, addendAt: (index: Num) => Addend): Addend {
  const index = exact.num(smt.variable(`addend.${context.depth}.${context.sums++}`, smt.INT));
  try {
    return context.under(smt.FALSE, () => addendAt(index));
  } finally {
    context.sums--;
  }
}

/**
 * A sum of any length is a function of its ends, one for each form of addend. The solver is told its last step,
 * which is what a loop's invariant needs, and its sign.
 */
export function sumOver(context: Context, span: Span, type: Type, addendAt: (index: Num) => Addend): Addend {
  const zero = fromData(context, type) as Addend;
  const plus = (total: Addend, index: Num, isInside: Formula): Addend =>
    context.under(isInside, () => choose(context, isInside, add(context, total, addendAt(index)), total) as Addend);
  const indexes = indexesOf(context, span);
  if (indexes) return indexes.reduce((total: Addend, index) => plus(total, index, isIn(index, span)), zero);
  if (context.theory === 'bits') throw new GaveUp('bits cannot hold a sum of any length');
  const { from, to } = span;
  const sample = sampleOf(context, addendAt);
  const name = `sum.${termsOf(sample)
    .map((term) => context.shapeOf(term))
    .join('.')}.${context.depth}`;
  const limits = new Map([['', { isWhole: sample.kind === 'float' && isWhole(sample) }]]);
  const upTo = (end: Num): Addend =>
    unknownValue(context, type, { name, limits, args: [...context.bound, from.term, end.term] }) as Addend;
  const last = exact.sub(to, ONE);
  const [total, before, hasItems] = [upTo(to), upTo(last), exact.less(from, to)];
  const facts = [
    areEqual(context, total, choose(context, hasItems, plus(before, last, hasItems), zero), true),
    smt.implies(exact.atMost(last, from), areEqual(context, before, zero)),
  ];
  const isNotNegative = (addend: Addend): Formula => compare(context, 'atMost', zero, addend);
  facts.push(
    smt.implies(
      holdsForAll(context, span, (index) => isNotNegative(addendAt(index))),
      isNotNegative(total),
    ),
  );
  if (sample.kind === 'int' && sample.hi !== undefined) {
    const count = exact.choose(context, hasItems, exact.sub(to, from), ZERO);
    facts.push(exact.atMost(total as Num, exact.mul(exact.constant(sample.hi), count)));
  }
  const fact = smt.and(...facts);
  for (const term of termsOf(total)) context.note(term, fact);
  return total;
}

/**
 * Tells the solver how the sum over all of a list follows from the sums over those that it was made of. `addendOf`
 * must have a value for every item.
 */
export function relateToOrigin(
  context: Context,
  total: Addend,
  whole: List,
  type: Type,
  addendOf: (item: Value) => Addend,
): void {
  let steps = 0;
  const sumOf = (list: List): Addend =>
    byOrigin(list) ?? sumOver(context, { from: ZERO, to: list.length }, type, (at) => addendOf(list.at(at)));
  const byOrigin = ({ origin, length }: List): Addend | undefined => {
    if (!origin || ++steps > MAX_ORIGINS) return undefined;
    if (origin.kind === 'choice') {
      const { condition, whenTrue, whenFalse } = origin;
      // What is known of a list holds only on the path that made it.
      const a = context.under(condition, () => sumOf(whenTrue));
      return choose(
        context,
        condition,
        a,
        context.under(smt.not(condition), () => sumOf(whenFalse)),
      ) as Addend;
    }
    if (origin.kind === 'concat' && origin.second.items)
      return origin.second.items.reduce((sum: Addend, item) => add(context, sum, addendOf(item)), sumOf(origin.first));
    // Floats are rounded, so their order counts.
    if (type.kind !== 'int') return undefined;
    if (origin.kind === 'concat') return add(context, sumOf(origin.first), sumOf(origin.second));
    if (origin.kind === 'filled') return multiply(context, length, addendOf(origin.item) as Num);
    const change = exact.sub(addendOf(origin.item) as Num, addendOf(origin.whole.at(origin.index)) as Num);
    return add(context, sumOf(origin.whole), change);
  };
  if (indexesOf(context, { from: ZERO, to: whole.length })) return;
  const derived = byOrigin(whole);
  if (derived) for (const term of termsOf(total)) context.note(term, areEqual(context, total, derived, true));
}
