import { assign, compare, guard, literal, operation, read } from '../../../ir/build.js';
import type { Expr, Variable } from '../../../ir/program.js';
import { INT, type Type } from '../../../ir/types.js';
import type { Node } from '../../compiled/file.js';
import { type IntType, rangeOf } from '../../compiled/types.js';
import { itemOf } from '../../compiled/values.js';
import { apply } from '../lower/closures.js';
import type { Context } from '../lower/context.js';
import { tuple } from '../lower/literals.js';
import { checkDerived } from '../lower/operators.js';
import { type MethodCall, methodCallOf, unbracketed } from '../source/syntax.js';
import { BOOLEAN, typed, USIZE, type Value } from '../types/types.js';
import { greatest, least } from './order.js';
import { boundsOf } from './ranges.js';
import { lengthOf, sliceOf } from './slices.js';

/** An iterator, as a counter that runs over `from <= counter < to`. */
export interface Stream {
  from: Expr;
  to: Expr;
  counterType: IntType;
  isReversed?: boolean;
  step?: Expr;
  /** It cannot fail. */
  item(counter: Expr): Value;
  /** Set while the items are just those of this array. */
  array?: Value;
  /** Where the counter is in an item: all of it, or the first of a pair. */
  counterIs?: 'item' | 'first';
  /** The closures of `map` and `filter`, in order. */
  stages: readonly { kind: 'map' | 'filter'; closure: Node }[];
}

const [ZERO, ONE] = [literal(0n), literal(1n)];
const SOURCES = ['iter', 'into_iter', 'windows'];
const ADAPTERS = ['rev', 'enumerate', 'zip', 'skip', 'take', 'step_by', 'copied', 'cloned', 'map', 'filter'];

const isZero = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === 0n;
const plus = (a: Expr, b: Expr): Expr => (isZero(a) ? b : operation('int.add', [a, b]));
const minus = (a: Expr, b: Expr): Expr => (isZero(b) ? a : operation('int.sub', [a, b]));

/** How many items come before this one. */
export function positionIn({ from, to, isReversed }: Stream, counter: Expr): Expr {
  return isReversed ? minus(minus(to, ONE), counter) : minus(counter, from);
}

export function isStream(given: Node): boolean {
  const node = unbracketed(given);
  const call = methodCallOf(node);
  if (!call) return node.type === 'range_expression';
  return SOURCES.includes(call.name) || (ADAPTERS.includes(call.name) && isStream(call.receiver));
}

function overArray(context: Context, node: Node): Stream {
  const array = context.hold(context.value(node));
  if (array.type.kind !== 'array') context.refuse(node, `a loop over ${array.type.name}`);
  const item = (counter: Expr): Value => itemOf(array, counter, context.check(node));
  return { from: ZERO, to: lengthOf(array), counterType: USIZE, item, array, stages: [] };
}

function countOf(context: Context, { node, name, args: [count] }: MethodCall): Expr {
  const given = context.coerce(context.value(count ?? context.refuse(node, `${name} without a count`)), USIZE);
  const isChecked = name === 'windows' || name === 'step_by';
  const { expr } = context.hold(typed(given, USIZE));
  if (isChecked)
    context.discard(typed(guard(compare('>', expr, ZERO), 'bad argument', context.check(node), expr), USIZE));
  return expr;
}

function limited(stream: Stream, count: Expr): Stream {
  const { from, to, isReversed } = stream;
  return isReversed
    ? { ...stream, from: greatest(from, minus(to, count)) }
    : { ...stream, to: least(to, plus(from, count)) };
}

function adapted(context: Context, call: MethodCall, inner: Stream): Stream {
  const {
    node,
    name,
    args: [argument],
  } = call;
  const { from, to, isReversed, item, stages } = inner;
  if (name === 'copied' || name === 'cloned') {
    if (name === 'cloned') checkDerived(item(ZERO).type, 'Clone');
    if (name === 'copied' || stages.every(({ kind }) => kind === 'filter')) return inner;
  }
  if ((name === 'map' || name === 'filter') && argument)
    return { ...inner, stages: [...stages, { kind: name, closure: argument }] };
  const isPlain = (stream: Stream): boolean => !stream.step && stream.stages.length === 0;
  if (!isPlain(inner)) context.refuse(node, `${name} after map, filter or step_by`);
  const stream = { ...inner, array: undefined };
  if (name === 'rev') return { ...stream, isReversed: !isReversed };
  if (name === 'step_by') return { ...stream, step: countOf(context, call) };
  if (name === 'take') return limited(stream, countOf(context, call));
  if (name === 'skip') {
    const count = countOf(context, call);
    return isReversed
      ? { ...stream, to: greatest(from, minus(to, count)) }
      : { ...stream, from: least(to, plus(from, count)) };
  }
  if (name === 'enumerate') {
    const counterIs = isZero(from) && !isReversed ? 'first' : undefined;
    return {
      ...stream,
      counterIs,
      item: (counter) => tuple([typed(positionIn(inner, counter), USIZE), item(counter)]),
    };
  }
  const other = argument && streamOf(context, argument);
  if (!other || !isPlain(other)) return context.refuse(node, 'zip with map, filter or step_by');
  const partner = (position: Expr): Value =>
    other.item(other.isReversed ? minus(minus(other.to, ONE), position) : plus(other.from, position));
  return {
    ...limited(stream, greatest(ZERO, minus(other.to, other.from))),
    counterIs: inner.counterIs === 'item' ? 'first' : undefined,
    item: (counter) => tuple([item(counter), partner(positionIn(inner, counter))]),
  };
}

export function streamOf(context: Context, given: Node): Stream {
  const node = unbracketed(given);
  const call = isStream(node) ? methodCallOf(node) : undefined;
  if (node.type === 'range_expression') {
    const { from, to, type } = boundsOf(context, node);
    if (!from || !to) return context.refuse(node, 'a loop over a range without an end', 'give it one, or use loop');
    return {
      from,
      to,
      counterType: type as IntType,
      counterIs: 'item',
      item: (counter) => typed(counter, type),
      stages: [],
    };
  }
  if (!call) return overArray(context, node);
  if (context.crate.isTraitMethod(call.name))
    context.refuse(node, `the method ${call.name}, which a trait may also provide`);
  if (ADAPTERS.includes(call.name)) return adapted(context, call, streamOf(context, call.receiver));
  if (call.name !== 'windows') return streamOf(context, call.receiver);
  const whole = overArray(context, call.receiver);
  const size = countOf(context, call);
  const item = (counter: Expr): Value =>
    sliceOf(whole.array as Value, counter, plus(counter, size), context.check(node));
  return { ...whole, array: undefined, to: greatest(ZERO, plus(minus(whole.to, size), ONE)), item };
}

/** It goes one step past the last item. */
function counterFor({ counterType, step, counterIs }: Stream, pattern?: Node): Variable {
  const { min, max } = rangeOf(counterType);
  const type: Type = step ? INT : { kind: 'int', min: min - 1n, max: max + 1n };
  const named =
    counterIs === 'first' && pattern?.type === 'tuple_pattern' ? pattern.children[1] : counterIs === 'item' && pattern;
  return { name: named && named.type === 'identifier' ? named.text : '#index', type };
}

export function forEach(
  context: Context,
  stream: Stream,
  { pattern, ...parts }: { node: Node; body: Node; name?: string; pattern?: Node },
  use: (item: Value, counter: Expr) => void,
): void {
  const { flow } = context;
  const { from, to, isReversed, step = ONE, stages } = stream;
  const variable = counterFor(stream, stages.some(({ kind }) => kind === 'map') ? undefined : pattern);
  const counter = read(variable);
  const pass = (item: Value, at: number): void => {
    const stage = stages[at];
    if (!stage) use(item, counter);
    else if (stage.kind === 'map') pass(context.hold(apply(context, stage.closure, [item])), at + 1);
    else flow.branch(context.coerce(apply(context, stage.closure, [item]), BOOLEAN), () => pass(item, at + 1));
  };
  flow.emit(assign(variable, isReversed ? minus(to, ONE) : from));
  flow.loop({
    ...parts,
    names: new Map([[variable.name, counter]]),
    condition: () => (isReversed ? compare('>=', counter, from) : compare('<', counter, to)),
    lowerBody: () => pass(stream.item(counter), 0),
    lowerStep: () => flow.emit(assign(variable, (isReversed ? minus : plus)(counter, step))),
  });
}
