import {
  absent,
  and,
  array,
  compare,
  conditional,
  FALSE,
  field,
  guard,
  literal,
  not,
  operation,
  present,
  record,
  share,
  TRUE,
} from '../../../ir/build.js';
import type { Check, Expr } from '../../../ir/program.js';
import { haveSameShape, type RecordType, type Type } from '../../../ir/types.js';
import type { Script } from '../source/script.js';
import type { Node } from '../source/syntax.js';
import { innerOf, isExact, NEVER, spell, unifyAll } from '../types/shapes.js';
import type { Context } from './context.js';

export const UNDEFINED = absent(undefined, NEVER);

/** Conversions that look like a new object in the IR, while the program has only the old one. */
export const disguised = new WeakSet<Expr>();

/** The files in which some object has more fields than its model. */
export const dropsFields = new WeakSet<Script>();

export const isAbsent = (value: Expr): Expr => operation('optional.isAbsent', [value]);
export const isUndefined = (value: Expr): Expr => operation('optional.isUndefined', [value]);

/** Evaluates `first` only for its faults. */
export function after(first: Expr, value: Expr): Expr {
  return share(first, () => value);
}

/** Stands where no value is ever produced. */
function placeholder(type: Type): Expr {
  if (type.kind === 'optional') return { kind: 'literal', type, value: undefined };
  if (type.kind === 'array') return array(type.element, []);
  if (type.kind === 'record')
    return { ...record(new Map([...type.fields].map(([name, part]) => [name, placeholder(part)]))), type };
  return { ...literal({ bool: false, int: 0n, float: 0, string: '' }[type.kind]), type };
}

export function failing(type: Type, fault: Parameters<typeof guard>[1], check: Check): Expr {
  return guard(FALSE, fault, check, placeholder(type));
}

export function unwrap(value: Expr, check: Check): Expr {
  if (value.kind === 'operation' && value.operator === 'optional.of') return value.args[0] as Expr;
  return value.type.kind === 'optional' ? operation('optional.get', [value], { check }) : value;
}

/** For a value that has just been tested. */
export function knownPresent(context: Context, value: Expr, node: Node): Expr {
  return unwrap(value, context.check(node, 'unmodelled'));
}

/** For a value that JavaScript uses even if it is absent, which is then a bug. */
export function required(context: Context, value: Expr, node: Node): Expr {
  return value.type.kind === 'optional' ? unwrap(value, context.silent(node, 'missing value', 'absent')) : value;
}

export function absenceOf(value: Expr, inner: Type): Expr {
  const type: Type = { ...(value.type as Type & { kind: 'optional' }), inner };
  if (value.kind === 'literal') return { ...value, type };
  return { ...conditional(isUndefined(value), absent(undefined, inner), absent(null, inner)), type };
}

export function truthy(context: Context, value: Expr, node: Node): Expr {
  if (value.kind === 'literal') return literal(Boolean(value.value));
  switch (value.type.kind) {
    case 'bool':
      return value;
    case 'int':
      return compare('!=', value, literal(0n));
    case 'string':
      return compare('!=', value, literal(''));
    case 'float':
      return share(value, (it) => and(compare('!=', it, literal(0)), not(operation('float.isNaN', [it]))));
    case 'optional':
      return share(value, (it) => {
        const isObject = /array|record/.test(innerOf(it.type).kind);
        return isObject
          ? not(isAbsent(it))
          : and(not(isAbsent(it)), truthy(context, knownPresent(context, it, node), node));
      });
    default:
      return after(value, TRUE);
  }
}

function convertRecord(context: Context, value: Expr, target: RecordType, node: Node): Expr | undefined {
  const { type } = value;
  const parts = value.kind === 'array' && target.isTuple ? value.items.map((item, at) => [`${at}`, item] as const) : [];
  if (parts.length === 0 && (type.kind !== 'record' || Boolean(type.isTuple) !== Boolean(target.isTuple)))
    return undefined;
  const rebuild = (fields: ReadonlyMap<string, Expr>): Expr => {
    const converted = new Map<string, Expr>();
    for (const [name, part] of fields) {
      const wanted = target.fields.get(name);
      if (wanted) converted.set(name, convert(context, part, wanted, node));
      else {
        dropsFields.add(context.script);
        context.findings.dropsFields = true;
      }
    }
    for (const [name, wanted] of target.fields) {
      if (converted.has(name)) continue;
      if (wanted.kind !== 'optional' || !(isExact(type) || target.variants))
        throw context.refusal(
          node,
          `an object whose type lacks the field '${name}'`,
          `give it the type ${spell(target)}`,
        );
      converted.set(name, placeholder(wanted));
    }
    return { ...record(converted), type: target };
  };
  const written = value.kind === 'record' ? value.fields : new Map(parts);
  if (
    (value.kind === 'record' || value.kind === 'array') &&
    [...written.keys()].every((name) => target.fields.has(name))
  )
    return rebuild(written);
  if (type.kind !== 'record') return undefined;
  const copy = share(value, (it) => rebuild(new Map([...type.fields.keys()].map((name) => [name, field(it, name)]))));
  disguised.add(copy);
  return copy;
}

function convertArray(context: Context, value: Expr, element: Type, node: Node): Expr | undefined {
  const { type } = value;
  const items = (parts: readonly Expr[]): Expr =>
    array(
      element,
      parts.map((part) => convert(context, part, element, node)),
    );
  if (value.kind === 'array') return items(value.items);
  let copy: Expr | undefined;
  if (type.kind === 'array' && type.element === NEVER) copy = after(value, items([]));
  if (type.kind === 'record' && type.isTuple)
    copy = share(value, (it) => items([...type.fields.keys()].map((name) => field(it, name))));
  if (copy) disguised.add(copy);
  return copy;
}

function convertShape(context: Context, value: Expr, target: Type, node: Node): Expr | undefined {
  const { type } = value;
  const inner = (part: Expr, wanted: Type): Expr => convert(context, part, wanted, node);
  if (type === NEVER) return after(value, placeholder(target));
  if (value.kind === 'conditional')
    return conditional(value.condition, inner(value.whenTrue, target), inner(value.whenFalse, target));
  if (target.kind === 'optional') {
    if (type.kind !== 'optional') return present(inner(value, target.inner));
    return share(value, (it) => {
      const absence = absenceOf(it, target.inner);
      return type.inner === NEVER
        ? absence
        : conditional(isAbsent(it), absence, inner(knownPresent(context, it, node), target));
    });
  }
  if (type.kind === 'optional') return inner(knownPresent(context, value, node), target);
  if (target.kind === 'record') return convertRecord(context, value, target, node);
  return target.kind === 'array' ? convertArray(context, value, target.element, node) : undefined;
}

/** The same value in the shape of `target`. Nothing is proved if a part is absent that the target needs. */
export function convert(context: Context, value: Expr, target: Type, node: Node): Expr {
  if (value.type === target) return value;
  const converted = haveSameShape(value.type, target) ? value : convertShape(context, value, target, node);
  if (!converted) throw context.refusal(node, `a value of type ${spell(value.type)} in the place of ${spell(target)}`);
  const typed = { ...converted, type: target };
  if (disguised.has(converted)) disguised.add(typed);
  return typed;
}

/** Like `convert`, but `value` is that of `node`, so that a replay can watch for its absence. */
export function coerce(context: Context, value: Expr, target: Type, node: Node): Expr {
  return convert(context, target.kind === 'optional' ? value : required(context, value, node), target, node);
}

export function unified(context: Context, values: readonly Expr[], node: Node): Expr[] {
  const type = unifyAll(values.map((value) => value.type));
  if (!type) {
    const types = [...new Set(values.map((value) => spell(value.type)))];
    throw context.refusal(node, `a value that may be ${types.join(' or ')}`, 'give it one type');
  }
  return values.map((value) => convert(context, value, type, node));
}

/** A conditional whose sides may differ in shape. */
export function either(context: Context, test: Expr, whenTrue: Expr, whenFalse: Expr, node: Node): Expr {
  return conditional(test, ...(unified(context, [whenTrue, whenFalse], node) as [Expr, Expr]));
}

export function shareAll(values: readonly Expr[], use: (shared: Expr[]) => Expr): Expr {
  const [first, ...rest] = values;
  return first ? share(first, (it) => shareAll(rest, (others) => use([it, ...others]))) : use([]);
}
