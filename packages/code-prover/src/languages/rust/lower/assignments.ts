import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { type Node, part } from '../../compiled/file.js';
import type { Place } from '../../compiled/flow.js';
import { fieldOf } from '../../compiled/values.js';
import { hasChild, unbracketed } from '../source/syntax.js';
import { NEVER, tupleOf, typed, USIZE, type Value } from '../types/types.js';
import { lowerBlock } from './branches.js';
import { type Context, GONE, NOTHING } from './context.js';
import { applyOperator } from './operators.js';
import { bind, bindAll, declare, matchOf, mutableName } from './patterns.js';

function placeOf(context: Context, target: Node): Place {
  const { flow } = context;
  const node = unbracketed(target);
  if (node.type === 'identifier' || node.type === 'self') return flow.variablePlace(node.text);
  if (node.type === 'field_expression')
    return flow.fieldPlace(placeOf(context, part(node, 'value')), part(node, 'field').text);
  if (node.type !== 'index_expression') return context.refuse(node, `an assignment to ${node.text}`);
  const [owner, index] = childrenOf(node) as [Node, Node];
  const whole = placeOf(context, owner);
  const place = flow.itemPlace(whole, context.coerce(context.value(index), USIZE), context.check(node));
  // Its bounds are checked before the next index is evaluated.
  flow.emit({ kind: 'evaluate', value: place.get() });
  return place;
}

function store(context: Context, target: Node, value: Value): void {
  if (target.text === '_') context.discard(value);
  else if (target.type === 'tuple_expression') {
    const parts = childrenOf(target);
    context.inference.unify(tupleOf(parts.map(context.hole)), value.type);
    for (const [at, each] of parts.entries()) store(context, each, fieldOf(value, String(at)));
  } else {
    const place = placeOf(context, target);
    place.set(context.coerce(value, place.type));
  }
}

/** The right side is evaluated first, also in `a[i] += b`. */
export function lowerAssignment(context: Context, node: Node): Value {
  const [left, operator] = [part(node, 'left'), childOf(node, 'operator')?.text.slice(0, -1)];
  const right = context.value(part(node, 'right'));
  const value = left.type === 'identifier' && !operator ? right : context.hold(right);
  if (!operator) store(context, left, value);
  else {
    const place = placeOf(context, left);
    const current = typed(place.get(), context.inference.settled(place.type));
    place.set(applyOperator(context, node, operator, current, value).expr);
  }
  return NOTHING;
}

export function lowerLet(context: Context, node: Node): Value {
  const [pattern, annotation, initial, otherwise] = [
    part(node, 'pattern'),
    childOf(node, 'type'),
    childOf(node, 'value'),
    childOf(node, 'alternative'),
  ];
  const declared = annotation && context.type(annotation);
  if (!initial) {
    if (pattern.type !== 'identifier') context.refuse(node, 'a pattern without a value');
    context.mutable.add(context.flow.declare(pattern.text, declared ?? context.hole(node)));
    return NOTHING;
  }
  const given = context.value(initial);
  const value = declared ? typed(context.coerce(given, declared), declared) : given;
  if (hasChild(node, 'mutable_specifier'))
    declare(context, { name: mutableName(context, pattern), value, isMutable: true });
  else if (!otherwise) bindAll(context, pattern, value);
  else {
    const { test, bindings } = matchOf(context, pattern, context.hold(value));
    context.choose(
      test,
      () => NOTHING,
      () => lowerBlock(context, otherwise, context.value),
    );
    bind(context, bindings);
  }
  return given.type === NEVER ? GONE : NOTHING;
}
