import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Type } from '../ir/types.js';
import { type Context, GaveUp } from './context.js';
import { type Float, isWhole } from './floats/float.js';
import { calculate, compare } from './floats/operations.js';
import * as exact from './numbers/exact.js';
import { type Num, ONE, ZERO } from './numbers/exact.js';
import { holdsForAll, indexesOf, isIn, type Span } from './quantify.js';
import { areEqual } from './relations.js';
import { unknownValue } from './unknowns.js';
import { choose, fromData } from './values.js';

type Addend = Num | Float;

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
