import { assign, read } from '../../../ir/build.js';
import type { Expr, Statement, Variable } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { freeVariablesOf } from '../../../ir/walk.js';
import { callBack } from '../lower/callbacks.js';
import type { Context } from '../lower/context.js';
import { convert, shareAll } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { itemOf } from '../lower/members.js';
import { ZERO } from '../lower/numbers.js';
import type { Call, Node } from '../source/syntax.js';
import { unify } from '../types/shapes.js';
import { sumOf } from './pipelines.js';
import { elementOf, scan, type Visited } from './scans.js';

/** The `x` of `total + x`. Addition gives the same with its sides swapped, also for floats. */
function addendIn(step: Expr, total: Variable): Expr | undefined {
  const isFree = (part: Expr): boolean => !freeVariablesOf(part).includes(total);
  if (step.kind === 'let') {
    const body = isFree(step.value) ? addendIn(step.body, total) : undefined;
    return body && { ...step, body };
  }
  if (step.kind !== 'operation' || !step.operator.endsWith('.add')) return undefined;
  const at = step.args.findIndex((arg) => arg.kind === 'read' && arg.variable === total);
  const other = step.args[1 - at];
  return other && isFree(other) ? other : undefined;
}

export function reduce(context: Context, list: Expr, node: Call, callback: Node, initial?: Node): Expr {
  const step = (total: Variable, visited: Visited): Expr => callBack(context, callback, [read(total), ...visited]);
  const given = initial && lower(context, initial);
  if (given?.kind === 'literal' && (Object.is(given.value, 0) || given.value === 0n)) {
    const total = { name: 'total', type: given.type };
    const sum = sumOf(context, list, node, (visited) => addendIn(step(total, visited), total));
    if (sum) return sum;
  }
  return shareAll(given ? [list, given] : [list], (shared) => {
    const all = shared[0] as Expr;
    const first = shared[1] ?? itemOf(all, ZERO, context.check(node, 'traps'));
    const sample: Visited = [
      read({ name: 'item', type: elementOf(all) }),
      read({ name: 'index', type: { kind: 'float' } }),
      all,
    ];
    const widened = (type: Type): Type => unify(type, step({ name: 'total', type }, sample).type) ?? type;
    const variable = { name: 'total', type: widened(first.type) };
    if (widened(variable.type) !== variable.type)
      throw context.refusal(node, 'a reduce whose type cannot be inferred', 'write it as a loop');
    const visit = (visited: Visited): Statement[] => [
      assign(variable, convert(context, step(variable, visited), variable.type, callback)),
    ];
    const state = { variable, start: convert(context, first, variable.type, node) };
    return scan(context, all, node, { name: 'reduce', state, visit, result: read(variable), from: given ? 0n : 1n });
  });
}
