import { absent, conditional, FALSE, field, not, operation, TRUE } from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import type { TypeOf } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { Node } from '../../compiled/file.js';
import { zeroOf } from '../../compiled/values.js';
import { apply, applyForError } from '../lower/closures.js';
import { type Context, ERROR } from '../lower/context.js';
import { lowerPayload } from '../lower/exits.js';
import { tuple } from '../lower/literals.js';
import { checkDerived } from '../lower/operators.js';
import type { MethodCall } from '../source/syntax.js';
import { BOOLEAN, isBoxed, optionOf, type RustType, typed, typesIn, type Value } from '../types/types.js';

export function none(type: RustType): Value {
  return typed(absent(null, (type.ir as TypeOf<'optional'>).inner), type);
}

export function some(value: Value, isResult = false): Value {
  const type = optionOf(value.type, isResult);
  return {
    expr: operation('optional.of', [(isBoxed(value.type) ? tuple([value]) : value).expr], { target: type.ir }),
    type,
  };
}

export function someIf(condition: Expr, value: Value, isResult = false): Value {
  const { expr, type } = some(value, isResult);
  return typed(conditional(condition, expr, none(type).expr), type);
}

export function isPresent({ expr }: Value): Expr {
  return not(operation('optional.isAbsent', [expr]));
}

export function inside({ expr, type }: Value, check: Check): Value {
  if (type.kind !== 'optional') throw new Unsupported(`${type.name} in the place of an Option`);
  const value = operation('optional.get', [expr], { check });
  return typed(isBoxed(type.inner) ? field(value, '0') : value, type.inner);
}

/** The methods of `Option` and `Result`. */
export function optionalMethod(context: Context, { node, name, args }: MethodCall, receiver: Value): Value | undefined {
  const { type } = receiver;
  if (type.kind !== 'optional') return undefined;
  const { isResult = false } = type as RustType;
  const argument = (at: number): Node => args[at] ?? context.refuse(node, `${name} without its arguments`);
  if (name === 'is_some' || name === 'is_ok') return typed(isPresent(receiver), BOOLEAN);
  if (name === 'is_none' || name === 'is_err') return typed(not(isPresent(receiver)), BOOLEAN);
  if (name === 'unwrap' || (name === 'expect' && argument(0).type.endsWith('string_literal')))
    return inside(receiver, context.check(node));
  if (/^clone|^copied$/.test(name)) checkDerived(type.inner, 'Clone');
  if (/^(?:cloned?|copied|as_ref)$/.test(name)) return receiver;
  if (name === 'ok') return typed(receiver.expr, optionOf(type.inner));

  const held = context.hold(receiver);
  const value = inside(held, context.check(node));
  const error = isResult ? [ERROR] : [];
  const either = (whenPresent: () => Value, otherwise: () => Value): Value =>
    context.choose(isPresent(held), whenPresent, otherwise);
  const eager = (): Value => context.hold(context.value(argument(0)));
  const applied = (at: number) => (): Value => apply(context, argument(at), [value]);
  const fallback = (): Value => apply(context, argument(0), error);
  const missing = (): Value => none(optionOf(context.hole(node), isResult));
  const constant = (given: Value) => (): Value => given;
  switch (name) {
    case 'unwrap_or':
      return either(constant(value), constant(eager()));
    case 'unwrap_or_else':
      return either(constant(value), fallback);
    case 'unwrap_or_default':
      if (typesIn(value.type).some(({ item }) => item)) return undefined;
      return either(constant(value), constant(typed(zeroOf(value.type), value.type)));
    case 'or':
      return either(constant(held), constant(eager()));
    case 'or_else':
      return either(constant(held), fallback);
    case 'and':
      return either(constant(eager()), missing);
    case 'map':
      return either(() => some(applied(0)(), isResult), missing);
    case 'and_then':
      return either(applied(0), missing);
    case 'map_or':
      return either(applied(1), constant(eager()));
    case 'map_or_else':
      return either(applied(1), fallback);
    case 'filter':
      return either(() => someIf(context.coerce(applied(0)(), BOOLEAN), value), missing);
    case 'is_some_and':
    case 'is_ok_and':
    case 'is_none_or':
      return either(applied(0), constant(typed(name === 'is_none_or' ? TRUE : FALSE, BOOLEAN)));
    case 'ok_or':
      lowerPayload(context, argument(0));
      return typed(held.expr, optionOf(type.inner, true));
    case 'ok_or_else':
    case 'map_err':
      context.flow.branch(not(isPresent(held)), () => applyForError(context, argument(0), error));
      return typed(held.expr, optionOf(type.inner, true));
  }
  return undefined;
}
