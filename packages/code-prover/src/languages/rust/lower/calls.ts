import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { type Node, part } from '../../compiled/file.js';
import { traitOf } from '../crate.js';
import { callLibrary, callMethod } from '../library/dispatch.js';
import { lowerConsumer } from '../library/iterators.js';
import { none } from '../library/optionals.js';
import { derivesOf } from '../source/attributes.js';
import type { Entity, Item } from '../source/scope.js';
import { type MethodCall, methodCallOf, segmentsOf } from '../source/syntax.js';
import { declaredType } from '../types/annotations.js';
import { optionOf, type Value } from '../types/types.js';
import type { Context } from './context.js';
import { lowerPayload } from './exits.js';
import { construct } from './literals.js';
import { entityAt } from './paths.js';

/** Offered where an `Err` goes straight on to the caller. A call that takes it gives the value inside the `Ok`. */
export interface Propagation {
  isUsed: boolean;
  /** Default: every callee. */
  accepts?(callee: Item): boolean;
}

export function calleeOf(context: Context, call: Node): Entity | undefined {
  const node = part(call, 'function');
  const isPath = node.type.endsWith('identifier') && !context.flow.lookup(node.text);
  return isPath ? entityAt(context, segmentsOf(node)) : undefined;
}

function callFunction(
  context: Context,
  node: Node,
  item: Item,
  args: readonly Value[],
  propagation?: Propagation,
): Value {
  const { crate } = context;
  const { parameters, mayFail } = crate.unit(item).signature;
  const passesOn = mayFail && propagation && (propagation.accepts?.(item) ?? true);
  if (passesOn) propagation.isUsed = true;
  const unit = mayFail && !passesOn ? crate.catchingUnit(item) : crate.unit(item);
  return unit.callWith(
    args.map((arg, at) => context.coerce(arg, parameters[at]?.type ?? arg.type)),
    context.site(node),
  );
}

export function callEntity(
  context: Context,
  node: Node,
  callee: Entity | undefined,
  args: readonly Value[],
  propagation?: Propagation,
): Value {
  const item = callee?.kind === 'item' ? callee.item : undefined;
  if (item?.node.type === 'function_item') {
    // The blanket `impl<T> From<T> for T` may be the one that is meant.
    const isOwnType =
      traitOf(item.owner) === 'From' && item.owner && args[0]?.type.item === context.crate.subjectOf(item.owner);
    if (!isOwnType) return callFunction(context, node, item, args, propagation);
  }
  const type = item?.node.type === 'struct_item' ? declaredType(context.crate, item) : undefined;
  if (type?.kind === 'struct')
    return construct(
      context,
      type,
      args.map((arg, at) => [String(at), arg]),
    );
  return (callee?.kind === 'outside' && callLibrary(context, node, callee.path, args)) || refuseCall(context, node);
}

function refuseCall(context: Context, node: Node): never {
  const { text } = node.type === 'call_expression' ? part(node, 'function') : node;
  return context.refuse(node, `a call of ${text}, which is no function of this file`, 'pass its result as a parameter');
}

/** A trait's method that takes `self` wins over an inherent one that takes `&self`. */
function mayBeHidden({ crate }: Context, type: Item, { name, owner, node }: Item): boolean {
  if (traitOf(owner)) return false;
  if (crate.isTraitMethod(name)) return true;
  const isOrdered = derivesOf(type).includes('Ord') || crate.implements(type, 'Ord');
  const isByValue = /^(?:try_)?into$/.test(name) || (isOrdered && /^(?:min|max|clamp)$/.test(name));
  return isByValue && /^\(\s*&/.test(part(node, 'parameters').text);
}

function lowerMethod(context: Context, call: MethodCall, propagation?: Propagation): Value {
  const { crate } = context;
  const { node, name, args } = call;
  const consumed = lowerConsumer(context, call);
  if (consumed) return consumed;
  const receiver = context.value(call.receiver);
  const type = receiver.type.item;
  const method = type && crate.memberOf(type, name);
  if (method ? mayBeHidden(context, type, method) : crate.isTraitMethod(name))
    context.refuse(node, `the method ${name}, which a trait may also provide`, 'call it by its path');
  return method
    ? callFunction(context, node, method, context.values(args, receiver), propagation)
    : callMethod(context, call, receiver);
}

export function lowerCall(context: Context, node: Node, propagation?: Propagation): Value {
  const method = methodCallOf(node);
  if (method) return lowerMethod(context, method, propagation);
  const [callee, args] = [calleeOf(context, node) ?? refuseCall(context, node), childrenOf(part(node, 'arguments'))];
  if (callee.kind !== 'outside' || callee.path !== 'Err')
    return callEntity(context, node, callee, context.values(args), propagation);
  for (const arg of args) lowerPayload(context, arg);
  return none(optionOf(context.hole(node), true));
}
