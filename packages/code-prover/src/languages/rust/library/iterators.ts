import { assign, compare, literal, not, or, overItems, overRange, read } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { subexpressionsOf, substitute } from '../../../ir/walk.js';
import type { Node } from '../../compiled/file.js';
import { apply } from '../lower/closures.js';
import type { Context } from '../lower/context.js';
import { applyOperator } from '../lower/operators.js';
import { type MethodCall, unbracketed } from '../source/syntax.js';
import { BOOLEAN, isInteger, optionOf, type RustType, typed, USIZE, type Value } from '../types/types.js';
import { inside, isPresent, none, some } from './optionals.js';
import { lowerContains } from './ranges.js';
import { forEach, isStream, positionIn, type Stream, streamOf } from './streams.js';

/** A quantifier needs no invariant. It stands for `all` or `any` if the closure can neither fail nor change anything. */
function quantified(context: Context, name: 'all' | 'any', stream: Stream, closure: Node): Expr | undefined {
  const { from, to, array, item, step, stages } = stream;
  if (step || stages.length > 0) return undefined;
  const site = context.site(closure);
  let isHarmless = true;
  const claim = (given: Value): Expr => {
    const variable = { name: 'item', type: given.type.ir };
    const { statements, result } = context.flow.capture(() =>
      context.coerce(apply(context, closure, [typed(read(variable), given.type)]), BOOLEAN),
    );
    const mayFail = (part: Expr): boolean =>
      part.kind === 'call' || part.kind === 'guard' || (part.kind === 'operation' && part.check !== undefined);
    isHarmless = statements.length === 0 && !subexpressionsOf(result).some(mayFail);
    return substitute(result, new Map([[variable, given.expr]]));
  };
  const expr = array
    ? overItems(name, { name: 'item', of: array.expr, site }, (each, index) =>
        claim({ expr: each, type: item(index).type }),
      )
    : overRange(name, { name: 'at', from, to, site }, (index) => claim(item(index)));
  return isHarmless ? expr : undefined;
}

function consume(context: Context, call: MethodCall, stream: Stream): Value {
  const { flow, inference } = context;
  const {
    node,
    name,
    args,
    typeArguments: [annotation],
  } = call;
  const argument = (at: number): Node => args[at] ?? context.refuse(node, `${name} without its arguments`);
  const holds = (item: Value): Expr => context.coerce(apply(context, argument(0), [item]), BOOLEAN);
  const reduce = (
    start: Value,
    step: (total: Value, item: Value, set: (next: Value) => void, counter: Expr) => void,
  ): Value => {
    const variable = { name: `#${name}`, type: start.type.ir };
    const total = typed(read(variable), start.type);
    const set = (next: Value): void => flow.emit(assign(variable, context.coerce(next, start.type)));
    set(start);
    forEach(context, stream, { node, body: { ...node, start: node.end } }, (item, counter) =>
      step(total, item, set, counter),
    );
    return total;
  };
  const search = (start: Value, isFound: (item: Value) => Expr, found: (item: Value, counter: Expr) => Value): Value =>
    reduce(start, (_, item, set, counter) =>
      flow.branch(isFound(item), () => {
        set(found(item, counter));
        flow.jump('break');
      }),
    );
  const nothing = (): Value => none(optionOf(context.hole(node)));
  switch (name) {
    case 'sum':
    case 'product': {
      const type: RustType = annotation ? context.type(annotation) : context.hole(node);
      const [zero, one] = type.kind === 'float' ? [-0, 1] : [0n, 1n];
      return reduce(typed(literal(name === 'sum' ? zero : one), type), (total, item, set) =>
        set(applyOperator(context, node, name === 'sum' ? '+' : '*', total, item)),
      );
    }
    case 'count':
      return reduce(typed(literal(0n), USIZE), (total, _, set) =>
        set(applyOperator(context, node, '+', total, typed(literal(1n), USIZE))),
      );
    case 'fold':
      return reduce(context.value(argument(0)), (total, item, set) => set(apply(context, argument(1), [total, item])));
    case 'min':
    case 'max':
      return reduce(nothing(), (best, item, set) => {
        inference.unify(best.type, optionOf(item.type));
        if (!isInteger(item.type)) context.refuse(node, `the ${name} of anything but integers`);
        const isBetter = compare(name === 'min' ? '<' : '>', item.expr, inside(best, context.check(node)).expr);
        flow.branch(or(not(isPresent(best)), isBetter), () => set(some(item)));
      });
    case 'all':
    case 'any': {
      const expr = quantified(context, name, stream, argument(0));
      if (expr) return typed(expr, BOOLEAN);
      const isDecisive = (item: Value): Expr => (name === 'all' ? not(holds(item)) : holds(item));
      return search(typed(literal(name === 'all'), BOOLEAN), isDecisive, () => typed(literal(name === 'any'), BOOLEAN));
    }
    case 'find':
      return search(nothing(), holds, (item) => some(item));
    case 'position':
      if (stream.step || stream.stages.some(({ kind }) => kind === 'filter')) break;
      return search(nothing(), holds, (_, counter) => some(typed(positionIn(stream, counter), USIZE)));
  }
  return context.refuse(node, `the method ${name} of this iterator`, 'write a for loop');
}

/** Nothing, unless the receiver is an iterator or a range. */
export function lowerConsumer(context: Context, call: MethodCall): Value | undefined {
  const {
    node,
    name,
    args: [sought],
  } = call;
  const receiver = unbracketed(call.receiver);
  if (!isStream(receiver)) return undefined;
  if (context.crate.isTraitMethod(name)) context.refuse(node, `the method ${name}, which a trait may also provide`);
  if (name === 'contains' && sought && receiver.type === 'range_expression')
    return lowerContains(context, receiver, sought);
  return consume(context, call, streamOf(context, receiver));
}
