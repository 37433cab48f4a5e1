import { and, literal, operation, TRUE } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import type { Node } from '../../compiled/file.js';
import type { Context } from '../lower/context.js';
import { relate } from '../lower/operators.js';
import { hasChild } from '../source/syntax.js';
import { BOOLEAN, isInteger, type RustType, typed, type Value } from '../types/types.js';

/** They are evaluated once, from left to right. */
function endsOf(context: Context, node: Node): (Value | undefined)[] {
  const dots = node.children.findIndex(({ isNamed }) => !isNamed);
  return [node.children[dots - 1], node.children[dots + 1]].map((end) => end && context.hold(context.value(end)));
}

/** `to` is the first value that is not in the range, and need not fit its type. */
export function boundsOf(context: Context, node: Node, wanted?: RustType): { from?: Expr; to?: Expr; type: RustType } {
  const [low, high] = endsOf(context, node);
  const types = [wanted, low?.type, high?.type].flatMap((each) => each ?? []);
  const type = types.reduce((a, b) => context.inference.unify(a, b), context.hole(node));
  if (!isInteger(type)) context.refuse(node, 'a range of anything but integers');
  const to = high && hasChild(node, '..=') ? operation('int.add', [high.expr, literal(1n)]) : high?.expr;
  return { from: low?.expr, to, type };
}

export function lowerContains(context: Context, range: Node, sought: Node): Value {
  const [low, high] = endsOf(context, range);
  const value = context.hold(context.value(sought));
  const isBelow = high ? relate(context, hasChild(range, '..=') ? '<=' : '<', value, high) : TRUE;
  return typed(and(low ? relate(context, '>=', value, low) : TRUE, isBelow), BOOLEAN);
}
