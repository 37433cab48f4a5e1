import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { array, field, literal, record, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { type Node, part } from '../../compiled/file.js';
import { rangeOf } from '../../compiled/types.js';
import { arrayLength, structOf } from '../../compiled/values.js';
import { onlyChild, segmentsOf } from '../source/syntax.js';
import { namedType } from '../types/annotations.js';
import { arrayOf, F64, INTS, isInteger, type RustType, tupleOf, typed, U8, USIZE, type Value } from '../types/types.js';
import type { Context } from './context.js';
import { entityAt } from './paths.js';

const ESCAPES: Record<string, number> = { n: 10, r: 13, t: 9, 0: 0 };

export function lowerNumber(context: Context, node: Node, sign: 1 | -1 = 1): Value {
  const text = node.text.replaceAll('_', '');
  if (node.type === 'float_literal' || /^\d+f\d+$/.test(text))
    return text.endsWith('f32')
      ? context.refuse(node, 'the type f32')
      : typed(literal(sign * Number(text.replace('f64', ''))), F64);
  const [, digits = '', suffix = ''] = /^(.*?)([iu](?:\d+|size))?$/.exec(text) ?? [];
  const [value, type] = [BigInt(sign) * BigInt(digits), INTS.get(suffix) ?? context.hole(node)];
  context.inference.finally(() => {
    if (!isInteger(type) || value < rangeOf(type).min || value > rangeOf(type).max)
      context.refuse(node, `the literal ${node.text}, which is no ${type.name}`);
  });
  return isInteger(type)
    ? typed(literal(value), type)
    : context.refuse(node, `an integer in the place of ${type.name}`);
}

export function lowerByte(context: Context, node: Node): Value {
  const [, hex, escaped, plain] =
    /^b'(?:\\x(..)|\\(.)|(.))'$/s.exec(node.text) ?? context.refuse(node, 'the type char');
  const code = hex ? Number.parseInt(hex, 16) : (ESCAPES[escaped ?? ''] ?? (escaped ?? plain ?? '').charCodeAt(0));
  return typed(literal(BigInt(code)), U8);
}

export function tuple(parts: readonly Value[]): Value {
  const fields = new Map(parts.map(({ expr }, at) => [String(at), expr]));
  return typed(record(fields, { isTuple: true }), tupleOf(parts.map(({ type }) => type)));
}

export function lowerArray(context: Context, node: Node): Value {
  const count = childOf(node, 'length');
  if (count) {
    const { expr, type } = context.value(onlyChild(node));
    const length = arrayLength(context.crate.integer(context, count, USIZE));
    return typed(
      share(expr, (item) => array(type.ir, Array(length).fill(item))),
      arrayOf(type, length),
    );
  }
  const items = context.values(childrenOf(node));
  const types = items.map(({ type }) => type);
  const element = types.reduce((a, b) => context.inference.unify(a, b), types[0] ?? context.hole(node));
  return typed(
    array(
      element.ir,
      items.map(({ expr }) => expr),
    ),
    arrayOf(element, items.length),
  );
}

export function structNamed(context: Context, name: Node): RustType & { kind: 'struct' } {
  const type = namedType(context.crate, entityAt(context, segmentsOf(name), 'type'));
  return type?.kind === 'struct' ? type : context.refuse(name, `${name.text}, which is no struct of this file`);
}

export function construct(
  context: Context,
  type: RustType & { kind: 'struct' },
  given: [string, Value][],
  base?: Expr,
): Value {
  const fields = new Map(
    given.map(([name, value]) => [name, context.coerce(value, type.fields.get(name) ?? value.type)]),
  );
  for (const name of type.fields.keys()) if (base && !fields.has(name)) fields.set(name, field(base, name));
  return typed(structOf(type, fields), type);
}

export function lowerStruct(context: Context, node: Node): Value {
  const type = structNamed(context, part(node, 'name'));
  const members = childrenOf(part(node, 'body'));
  const hasBase = members.at(-1)?.type === 'base_field_initializer';
  const written = context.values(members.map((member) => childOf(member, 'value') ?? onlyChild(member)));
  const values = hasBase ? written.map((value) => context.hold(value)) : written;
  const base = hasBase ? context.coerce(values.pop() as Value, type) : undefined;
  const nameOf = (member: Node): string => (childOf(member, 'field') ?? member).text;
  return construct(
    context,
    type,
    values.map((value, at) => [nameOf(members[at] as Node), value]),
    base,
  );
}
