import { array, record } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { type Node, part } from '../../compiled/file.js';
import type { HostType, HostTypeOf, Typed } from '../../compiled/types.js';
import { arrayLength, structOf } from '../../compiled/values.js';
import { comptimeValue } from '../module/comptime.js';
import { typeOf } from '../module/names.js';
import { child, nameOf, parts } from '../syntax/nodes.js';
import { isKnown } from '../values/constants.js';
import { arrayOf, knownInt, tupleOf, unwrapped } from '../values/types.js';
import type { Body } from './body.js';

export const itemName = (item: Node, at: number): string =>
  item.type === 'named_item' ? nameOf(part(item, 'name')) : `${at}`;
export const itemValue = (item: Node): Node => (item.type === 'named_item' ? part(item, 'value') : item);

/** The values of the fields that an initializer leaves out. */
export function defaultsOf(body: Body, node: Node, type: HostTypeOf<'struct'>): [string, Expr][] {
  const [given, container] = [parts(node, 'item').map(itemName), body.module.containerOf(type)];
  return [...type.fields].flatMap(([name, each], at): [string, Expr][] => {
    if (given.includes(name)) return [];
    const value = container?.fields[at] && child(container.fields[at], 'value');
    if (!container || !value) return body.refuse(node, `an initializer without the field ${name}`);
    return [[name, comptimeValue(body.module.scopeIn(container), value, each).expr]];
  });
}

function writtenType(body: Body, node: Node): HostType {
  const isInferred = node.type === 'array_type' && child(node, 'length')?.text === '_' && !child(node, 'sentinel');
  return isInferred ? arrayOf(typeOf(body, part(node, 'inner')), 0) : typeOf(body, node);
}

function arrayFrom(element: HostType, items: readonly Expr[]): Typed {
  return { expr: array(element.ir, items), type: arrayOf(element, arrayLength(BigInt(items.length))) };
}

export function lowerInitializer(body: Body, node: Node, wanted?: HostType): Typed {
  const [written, items] = [child(node, 'type'), parts(node, 'item')];
  const type = written ? writtenType(body, written) : unwrapped(wanted);
  if (type?.kind === 'array')
    return arrayFrom(
      type.element,
      body
        .operands(
          items,
          items.map(() => type.element),
        )
        .map(({ expr }) => expr),
    );
  const names = items.map(itemName);
  if (type ? type.kind !== 'struct' : items.some((item) => item.type === 'named_item'))
    return body.refuse(node, 'an initializer without a struct type', 'name its type');
  const values = body.operands(
    items.map(itemValue),
    names.map((name) => (type?.kind === 'struct' ? type.fields.get(name) : undefined)),
  );
  const fields = values.map(({ expr }, at): [string, Expr] => [names[at] as string, expr]);
  if (type?.kind === 'struct')
    return { expr: structOf(type, new Map([...fields, ...defaultsOf(body, node, type)])), type };
  if (values.some(({ expr }) => isKnown(expr))) body.doubt();
  return { expr: record(new Map(fields), { isTuple: true }), type: tupleOf(values.map((value) => value.type)) };
}

/** `++` and `**`, on arrays that are written out. */
export function lowerRepetition(body: Body, node: Node, wanted?: HostType): Typed {
  const itemsOf = (side: Node): { element: HostType; items: readonly Expr[] } => {
    const { expr, type } = body.value(side, unwrapped(wanted)?.kind === 'array' ? wanted : undefined);
    if (type.kind === 'array' && expr.kind === 'array' && isKnown(expr))
      return { element: type.element, items: expr.items };
    return body.refuse(node, `'${part(node, 'operator').text}' on what is no constant array`);
  };
  const [{ element, items }, right] = [itemsOf(part(node, 'left')), part(node, 'right')];
  if (part(node, 'operator').text === '**')
    return arrayFrom(
      element,
      Array(arrayLength(knownInt(comptimeValue(body, right))))
        .fill(items)
        .flat(),
    );
  const rest = itemsOf(right);
  return rest.element.name === element.name
    ? arrayFrom(element, [...items, ...rest.items])
    : body.refuse(node, "'++' on arrays of two types");
}
