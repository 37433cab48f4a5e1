import { compare, guard, literal, operation, or, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { checkOf, fit, truncate } from '../../compiled/arithmetic.js';
import type { Node } from '../../compiled/file.js';
import { type HostType, type Typed, UNTYPED } from '../../compiled/types.js';
import { asInt, F64, isEnum, isInteger, unwrapped } from '../values/types.js';
import type { Body } from './body.js';

export const CASTS = [
  '@intCast',
  '@truncate',
  '@bitCast',
  '@intFromFloat',
  '@floatFromInt',
  '@floatCast',
  '@enumFromInt',
];

/** A cast takes its target from the place where its result goes. */
export function lowerCast(body: Body, name: string, operand: Node, node: Node, wanted: HostType | undefined): Typed {
  const [type, site, { expr, type: from }] = [unwrapped(wanted), body.siteOf(node), body.value(operand)];
  if (!type) return body.refuse(node, `${name} without a result type`, 'wrap it in @as');
  const refuse = (): never => body.refuse(node, `${name} from ${from.name} to ${type.name}`);
  const check = checkOf(site);
  if (name === '@floatCast') return from.kind === 'float' && type === F64 ? { expr, type } : refuse();
  if (name === '@intFromFloat') {
    // A comptime_float has more digits than its double, which may have been rounded up to a whole number.
    if (from !== F64 && !(expr.kind === 'literal' && from.kind === 'float' && !Number.isInteger(expr.value))) refuse();
    // The safety check lets NaN pass.
    const fitted = (it: Expr): Expr =>
      guard(compare('==', it, it), 'bad argument', checkOf(site, 'undefined'), truncate(it, asInt(type, name), check));
    return { expr: share(expr, fitted), type };
  }
  if (!isInteger(from)) refuse();
  if (name === '@floatFromInt') return type === F64 ? { expr: operation('int.toFloat', [expr]), type } : refuse();
  if (name === '@enumFromInt') {
    if (!isEnum(type)) return refuse();
    if (type.isOpen) return { expr: fit(expr, type.tag, 'traps', site), type };
    const isMember = (it: Expr): Expr =>
      or(...[...type.members.values()].map((value) => compare('==', it, literal(value))));
    return { expr: share(expr, (it) => guard(isMember(it), 'bad argument', check, it)), type };
  }
  const target = asInt(type, name);
  if (name === '@bitCast' && (from === UNTYPED || asInt(from, name).bits !== target.bits)) refuse();
  return { expr: fit(expr, target, name === '@intCast' ? 'traps' : 'wraps', site), type };
}
