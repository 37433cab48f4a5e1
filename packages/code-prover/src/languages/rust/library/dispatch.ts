import { fit, fits } from '../../compiled/arithmetic.js';
import type { Node } from '../../compiled/file.js';
import { rangeOf } from '../../compiled/types.js';
import { apply } from '../lower/closures.js';
import type { Context } from '../lower/context.js';
import { cast, checkDerived } from '../lower/operators.js';
import { libraryConstant } from '../lower/paths.js';
import type { MethodCall } from '../source/syntax.js';
import { arrayOf, INTS, isInteger, optionOf, primitive, type RustType, typed, U8, type Value } from '../types/types.js';
import { fromBytes } from './bits.js';
import { floatMethod } from './floats.js';
import { integerMethod } from './integers.js';
import { type Invocation, sharing } from './method.js';
import { none, optionalMethod, some, someIf } from './optionals.js';
import { orderMethod } from './order.js';
import { sliceMethod } from './slices.js';

function convert(context: Context, node: Node, value: Value, type: RustType, mayFail: boolean): Value {
  const { type: source, expr } = value;
  context.inference.finally(() => {
    const [from, to] = [source, type].map((each) => (isInteger(each) ? rangeOf(each) : undefined));
    const isLossy =
      from && to ? from.min < to.min || from.max > to.max : source.kind === 'float' && type.kind !== 'float';
    if (type.hole || source.variants || (isLossy && !mayFail))
      context.refuse(node, `this conversion from ${source.name}`, 'name both types, as in u64::from(x)');
  });
  if (!mayFail) return cast(context, node, value, type);
  if (!isInteger(source) || !isInteger(type))
    return context.refuse(node, `a conversion from ${source.name} to ${type.name}`);
  return someIf(fits(expr, type), typed(fit(expr, type, 'traps', context.site(node)), type), true);
}

function valueMethod(invocation: Invocation): Value | undefined {
  const { context, node, name, receiver, args } = invocation;
  const { type } = receiver;
  if (name === 'into' || name === 'try_into')
    return convert(context, node, receiver, context.hole(node), name !== 'into');
  if (name === 'clone' || name === 'to_owned') {
    checkDerived(type, 'Clone');
    return receiver;
  }
  if (type.kind === 'bool' && name === 'then_some' && args[0]) return someIf(receiver.expr, args[0]);
  if (type.kind === 'float') return floatMethod(invocation);
  if (type.kind === 'array') return sliceMethod(invocation);
  const ordered = type.kind === 'int' ? orderMethod(invocation) : undefined;
  if (ordered || !isInteger(type)) return ordered;
  if (receiver.type.hole)
    context.refuse(node, `${name} on an integer whose type is not known yet`, 'annotate its type');
  return integerMethod(invocation, type);
}

function invoke(context: Context, node: Node, name: string, values: readonly Value[]): Value | undefined {
  return sharing(values, ([receiver, ...args]) => receiver && valueMethod({ context, node, name, receiver, args }));
}

export function callMethod(context: Context, call: MethodCall, receiver: Value): Value {
  const { node, name, args } = call;
  const refuse = (): never => context.refuse(node, `the method ${name} of ${receiver.type.name}`);
  if (receiver.type.kind === 'optional') return optionalMethod(context, call, receiver) ?? refuse();
  if (receiver.type.kind === 'bool' && name === 'then' && args[0]) {
    const [closure] = args;
    return context.choose(
      receiver.expr,
      () => some(apply(context, closure, [])),
      () => none(optionOf(context.hole(node))),
    );
  }
  if (args.some(({ type }) => type === 'closure_expression')) refuse();
  return invoke(context, node, name, context.values(args, receiver)) ?? refuse();
}

export function callLibrary(context: Context, node: Node, path: string, args: readonly Value[]): Value | undefined {
  const [, owner = '', name = ''] = /^(.*)::(\w+)$/.exec(path) ?? [];
  const [type, [first]] = [primitive(owner), args];
  if (!first)
    return INTS.has(owner) && /^m(?:in|ax)_value$/.test(name)
      ? libraryConstant(`${owner}::${name.slice(0, 3).toUpperCase()}`)
      : undefined;
  if (path === 'Some' || path === 'Ok') return some(first, path === 'Ok');
  if (owner === 'std::cmp' && /^(?:min|max)$/.test(name)) return invoke(context, node, name, args);
  if (!type || context.crate.isTraitMethod(name)) return undefined;
  if (name === 'from' || name === 'try_from')
    return sharing([first], ([it]) => convert(context, node, it as Value, type, name !== 'from'));
  if (/^from_[bl]e_bytes$/.test(name) && isInteger(type))
    return typed(
      fromBytes(context.coerce(first, arrayOf(U8)), type, name === 'from_be_bytes', context.check(node)),
      type,
    );
  if (name.startsWith('from_')) return undefined;
  return invoke(context, node, name, [typed(context.coerce(first, type), type), ...args.slice(1)]);
}
