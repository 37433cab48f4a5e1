import { operation, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';

import { checkOf } from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { fieldOf, itemOf } from '../../compiled/values.js';
import { child, nameOf, unbracketed } from '../syntax/nodes.js';
import { constant, knownInt, sliceOf, USIZE, unwrapped } from '../values/types.js';
import { discard } from './blocks.js';
import type { Body } from './body.js';

export function lengthOf({ expr, type }: Typed): Typed {
  const length = type.kind === 'array' ? type.length : undefined;
  return length === undefined
    ? { expr: operation('array.length', [expr]), type: USIZE }
    : constant(BigInt(length), USIZE);
}

export function lowerMember(body: Body, node: Node): Typed {
  const [owner, name] = [body.value(part(node, 'object')), nameOf(part(node, 'name'))];
  if (owner.type.kind !== 'array' || name !== 'len') return partOf(body, owner, name);
  if (owner.type.length !== undefined) discard(body, owner);
  return lengthOf(owner);
}

function partOf(body: Body, owner: Typed, name: string): Typed {
  // A tuple may hold constants beside other values.
  if (owner.expr.kind === 'record') body.doubt();
  return fieldOf(owner, name);
}

export function lowerIndex(body: Body, node: Node): Typed {
  const [owner, index] = body.operands([part(node, 'object'), part(node, 'from')], [undefined, USIZE]) as [
    Typed,
    Typed,
  ];
  return owner.type.kind === 'struct'
    ? partOf(body, owner, String(knownInt(index)))
    : itemOf(owner, index.expr, checkOf(body.siteOf(node)));
}

/** A slice is a copy here, so what it points to must not change while it lives. */
function borrowed(body: Body, node: Node, { type }: Typed): HostType {
  if (type.kind !== 'array') return body.refuse(node, 'a pointer', 'pass and return values');
  if (type.length !== undefined && !body.mayBorrow && body.arraysIn(child(node, 'object') ?? node).length > 0)
    body.refuse(node, 'a slice of an array that may change', 'index the array itself, or copy it to a const first');
  return sliceOf(type.element);
}

export function lowerSlice(body: Body, node: Node): Typed {
  if (child(node, 'sentinel')) body.refuse(node, 'a slice with a sentinel');
  const nodes = ['object', 'from', 'to'].flatMap((field) => child(node, field) ?? []);
  const [owner, from, to] = body.operands(nodes, [undefined, USIZE, USIZE]) as [Typed, Typed, Typed?];
  const type = borrowed(body, node, owner);
  // With constant bounds it is a pointer to an array, whose length is a constant.
  if (knownInt(from) !== undefined && knownInt(to ?? lengthOf(owner)) !== undefined) body.doubt();
  const slice = (items: Expr): Expr =>
    operation('array.slice', [items, from.expr, (to ?? lengthOf({ ...owner, expr: items })).expr], {
      check: checkOf(body.siteOf(node)),
    });
  const expr = share(owner.expr, slice);
  return { expr: { ...expr, type: type.ir }, type };
}

/** `&array`, as a slice. */
export function lowerAddress(body: Body, node: Node, wanted?: HostType): Typed {
  const operand = part(node, 'operand');
  const value = body.value(operand, unbracketed(operand).type === 'initializer' ? unwrapped(wanted) : undefined);
  if (value.type.kind === 'array' && value.type.length === undefined)
    body.refuse(node, 'a pointer', 'pass and return values');
  const type = borrowed(body, node, value);
  body.doubt();
  return { expr: value.expr, type };
}
