import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { array, field, record } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { keyOf, type Node } from '../source/syntax.js';
import { allowsUndefined, arrayOf, exact, isExact, NEVER, spell, unifyAll } from '../types/shapes.js';
import { omittedFrom } from '../types/unions.js';
import type { Context } from './context.js';
import { convert, shareAll, unified, unwrap } from './conversions.js';
import { lower, lowerAs } from './expressions.js';
import { apply } from './numbers.js';

export function lowerFor(context: Context, node: Node, type: Type | undefined): Expr {
  return type && type !== NEVER ? lowerAs(context, node, type) : lower(context, node);
}

export function tuple(parts: readonly Expr[]): Expr {
  return record(new Map(parts.map((part, at) => [`${at}`, part])), { isTuple: true });
}

/** A tuple is an array too, if its parts have one type. */
export function asList(context: Context, value: Expr, node: Node): Expr {
  const { type } = value;
  const element = type.kind === 'record' && type.isTuple ? unifyAll([...type.fields.values()]) : undefined;
  if (type.kind === 'array') return value;
  if (element) return convert(context, value, arrayOf(element), node);
  const suggestion = type.kind === 'string' ? 'loop over its indexes' : undefined;
  throw context.refusal(node, `a value of type ${spell(type)} used as a list`, suggestion);
}

export function listIn(context: Context, node: Node, hint?: Type): Expr {
  return asList(context, unwrap(lower(context, node, hint), context.check(node, 'traps')), node);
}

/** A new array of all the items of `lists`. */
export function joined(context: Context, lists: readonly Expr[], node: Node): Expr {
  const parts = unified(context, lists, node);
  const first = parts[0] as Expr;
  const start = first.kind === 'array' ? [] : [array((first.type as Type & { kind: 'array' }).element, [])];
  return [...start, ...parts].reduce((all, part) => apply('array.concat', all, part));
}

/** The items of an array literal, or the arguments of a call, as an array. */
export function listOfItems(context: Context, items: readonly Node[], node: Node, element?: Type): Expr {
  const lists = items.map((item) => {
    if (item.type === 'SpreadElement') return listIn(context, item.argument, element && arrayOf(element));
    const value = lowerFor(context, item, element);
    return array(value.type, [value]);
  });
  if (items.some(({ type }) => type === 'SpreadElement')) return joined(context, lists, node);
  const values = unified(
    context,
    lists.flatMap((list) => (list.kind === 'array' ? list.items : [])),
    node,
  );
  return array(values[0]?.type ?? element ?? NEVER, values);
}

export function arrayLiteral(context: Context, node: Syntax.ArrayExpression, hint?: Type): Expr {
  const items = node.elements.filter((item) => item !== null);
  if (items.length < node.elements.length) throw context.refusal(node, 'an array with holes');
  const element = hint?.kind === 'array' ? hint.element : undefined;
  if (element || items.some(({ type }) => type === 'SpreadElement')) return listOfItems(context, items, node, element);
  const parts = hint?.kind === 'record' && hint.isTuple ? hint.fields : undefined;
  const values = items.map((item, at) => lowerFor(context, item, parts?.get(`${at}`)));
  const shared = parts ? undefined : unifyAll(values.map(({ type }) => type));
  return shared ? array(shared, unified(context, values, node)) : tuple(values);
}

function keyIn(context: Context, property: Syntax.ObjectProperty | Syntax.ObjectMethodProperty): string {
  const key = keyOf(property) === undefined ? lower(context, property.key) : undefined;
  const name = key?.kind === 'literal' ? String(key.value) : keyOf(property);
  if (name === undefined) throw context.refusal(property.key, 'a computed key');
  if (name === '__proto__' || property.kind !== 'init') throw context.refusal(property, 'an accessor or a prototype');
  return name;
}

function spreadInto(context: Context, fields: Map<string, Expr>, source: Expr, node: Node): void {
  const { type } = source;
  if (type.kind !== 'record' || type.isTuple) throw context.refusal(node, `a spread of ${spell(type)} into an object`);
  for (const name of fields.keys()) {
    // A field that is present and undefined overrides, and one that is missing does not. The two are not told apart.
    const isUncertain = type.fields.has(name) ? allowsUndefined(type.fields.get(name)) : !isExact(type);
    if (isUncertain)
      throw context.refusal(
        node,
        `a spread that may or may not override '${name}'`,
        `write the field out, with ?? for its default`,
      );
  }
  for (const name of type.fields.keys()) fields.set(name, field(source, name));
}

export function objectLiteral(context: Context, node: Syntax.ObjectExpression, hint?: Type): Expr {
  const wanted = hint?.kind === 'record' ? hint.fields : undefined;
  const names = node.properties.map((part) => (part.type === 'SpreadElement' ? undefined : keyIn(context, part)));
  const values = node.properties.map((part, at) =>
    part.type === 'SpreadElement'
      ? unwrap(lower(context, part.argument), context.check(part, 'unmodelled'))
      : lowerFor(context, part.value, wanted?.get(names[at] as string)),
  );
  const build = (parts: Expr[]): Expr => {
    const fields = new Map<string, Expr>();
    for (const [at, name] of names.entries()) {
      if (name === undefined) spreadInto(context, fields, parts[at] as Expr, node.properties[at] as Node);
      else fields.set(name, parts[at] as Expr);
    }
    const value = record(fields);
    if (parts.every(({ type }, at) => names[at] !== undefined || (isExact(type) && omittedFrom(type).size === 0)))
      exact(value.type);
    return value;
  };
  const isPlain = !names.includes(undefined) && new Set(names).size === names.length;
  return isPlain ? build(values) : shareAll(values, build);
}
