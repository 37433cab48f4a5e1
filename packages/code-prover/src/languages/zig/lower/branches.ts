import { and, compare, not, operation, or } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { checkOf } from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { comptimeValue } from '../module/comptime.js';
import { child, hasModifier, parts } from '../syntax/nodes.js';
import { folded } from '../values/constants.js';
import { BOOLEAN, isEnum, knownInt, NOTHING, optionalOf, unwrapped } from '../values/types.js';
import { bindCapture } from './assignments.js';
import { labelled, labelOf } from './blocks.js';
import type { Body } from './body.js';
import { attempt } from './errors.js';
import { type Arm, joinArms } from './joins.js';

/** A condition, and the value that it lets a capture have. */
export interface Test {
  holds: Expr;
  payload?: Typed;
  error?: Typed;
}

/** Lowers the body of a branch. */
export type Side = (node: Node) => Typed;

function derived(body: Body, condition: Expr, from: Typed): Expr {
  const expr = { ...folded({ expr: condition, type: BOOLEAN }).expr };
  if (body.doubtful.has(from.expr)) body.doubtful.add(expr);
  return expr;
}

function unwrapping(body: Body, node: Node, wanted?: HostType): Test {
  const value = body.value(node, wanted);
  const { type } = value;
  if (type.kind !== 'optional') return body.refuse(node, `${type.name} in the place of an optional`);
  const { expr } = body.stable(value);
  const payload = folded({
    expr: operation('optional.get', [expr], { check: checkOf(body.siteOf(node)) }),
    type: type.inner,
  });
  return { holds: derived(body, not(operation('optional.isAbsent', [expr])), value), payload };
}

/** Of an `if` or a `while`. */
export function testOf(body: Body, node: Node): Test {
  const condition = part(node, 'condition');
  if (child(node, 'else_capture')) return attempt(body, condition);
  return child(node, 'capture') ? unwrapping(body, condition) : { holds: body.truth(condition) };
}

export function branchOn(body: Body, node: Node, side: Side, wanted?: HostType): Typed {
  const [{ holds, payload, error }, otherwise] = [testOf(body, node), child(node, 'otherwise')];
  const arm = (capture: string, value: Typed | undefined, branch: Node | undefined) => (): Typed => {
    bindCapture(body, child(node, capture), value);
    return branch ? side(branch) : NOTHING;
  };
  return joinArms(
    body,
    [
      { condition: holds, lower: arm('capture', payload, part(node, 'body')) },
      { lower: arm('else_capture', error, otherwise) },
    ],
    wanted,
  );
}

export function lowerIf(body: Body, node: Node, wanted?: HostType): Typed {
  return branchOn(body, node, (branch) => body.value(branch, wanted), wanted);
}

export function orElseOn(body: Body, node: Node, side: Side, wanted?: HostType): Typed {
  const inner = unwrapped(wanted);
  const { holds, payload } = unwrapping(
    body,
    part(node, 'left'),
    inner && inner.kind !== 'void' ? optionalOf(inner) : undefined,
  );
  return joinArms(
    body,
    [{ condition: holds, lower: () => payload as Typed }, { lower: () => side(part(node, 'right')) }],
    wanted,
  );
}

export function lowerOrElse(body: Body, node: Node, wanted?: HostType): Typed {
  return orElseOn(body, node, (right) => body.value(right, wanted), wanted);
}

export function switchOn(body: Body, node: Node, side: Side, wanted?: HostType): Typed {
  const given = body.value(part(node, 'subject'));
  const { expr, type } = body.stable(given);
  if (!['int', 'untyped', 'bool'].includes(type.kind)) body.refuse(node, `a switch on ${type.name}`);
  const listed = new Set<bigint | undefined>();
  const matches = (item: Node): Expr => {
    const bound = (end: Node): Expr => {
      const value = comptimeValue(body, end, type);
      listed.add(knownInt(value));
      return value.expr;
    };
    if (item.type !== 'range') return compare('==', expr, bound(item));
    return and(compare('>=', expr, bound(part(item, 'from'))), compare('<=', expr, bound(part(item, 'to'))));
  };
  const arms = parts(node, 'prong').map((prong): Arm => {
    if (hasModifier(prong, 'inline')) body.refuse(prong, 'an inline prong');
    const items = parts(prong, 'item');
    const isRest = items.some(({ text }) => text === 'else' || text === '_');
    const lower = (): Typed => {
      // The capture of a prong with one item is a constant.
      bindCapture(body, child(prong, 'capture'), { expr, type }, true);
      return side(part(prong, 'body'));
    };
    return { condition: isRest ? undefined : derived(body, or(...items.map(matches)), given), lower };
  });
  const [named, rest] = [arms.filter(({ condition }) => condition), arms.filter(({ condition }) => !condition)];
  if (rest.length > 1) body.refuse(node, "a switch with both '_' and else");
  const missing = isEnum(type) && rest.length === 0 && [...type.members].find(([, value]) => !listed.has(value));
  if (missing) body.refuse(node, `a switch that leaves out .${missing[0]}`);
  const isCovered = rest.length > 0 || isEnum(type);
  return joinArms(
    body,
    [...named, ...(isCovered ? rest : [{ lower: () => body.fault('failed assertion', node) }])],
    wanted,
  );
}

export function lowerSwitch(body: Body, node: Node, wanted?: HostType): Typed {
  return labelled(body, labelOf(node), wanted, () =>
    switchOn(body, node, (prong) => body.value(prong, wanted), wanted),
  );
}
