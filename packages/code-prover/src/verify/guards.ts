import { contractOf } from '../contract/contract.js';
import { not } from '../ir/build.js';
import type { Block, Expr, Unit, Variable } from '../ir/program.js';
import { cannotFail, substitute } from '../ir/walk.js';
import type { Dialect } from '../language.js';

const MAX_DEPTH = 3;

function onlyRejects(block: Block): boolean {
  const isHarmless = block.every((each) => each.kind === 'throw' || ('value' in each && cannotFail(each.value)));
  return isHarmless && block.at(-1)?.kind === 'throw' && block.every(({ kind }) => kind !== 'return');
}

const isPart = (expr: Expr): boolean => expr.kind === 'read' || (expr.kind === 'field' && isPart(expr.record));

/** `isAll` says that the function does nothing else that could fail. */
function checksOf(
  unit: Unit,
  args: readonly Expr[],
  dialect: Dialect,
  depth: number,
): { passed: Expr[]; isAll: boolean } {
  const { parameters, body } = unit.lower();
  const values = new Map<Variable, Expr>(args.map((arg, at) => [parameters[at] as Variable, arg]));
  const passed: Expr[] = [];
  for (const statement of body) {
    if (statement.kind === 'if' && statement.whenFalse.length === 0) {
      if (!cannotFail(statement.condition) || !onlyRejects(statement.whenTrue)) break;
      passed.push(not(substitute(statement.condition, values)));
      continue;
    }
    if (!('value' in statement)) break;
    const value = substitute(statement.value, values);
    if (value.kind === 'call' && depth < MAX_DEPTH && value.args.every(cannotFail)) {
      if (contractOf(value.callee, dialect).requires.length > 0) break;
      const inner = checksOf(value.callee, value.args, dialect, depth + 1);
      passed.push(...inner.passed);
      if (!inner.isAll) break;
    } else if (!cannotFail(value)) break;
    if (statement.kind === 'return') return { passed, isAll: true };
    if (statement.kind !== 'assign') continue;
    // Any other value is a variable of its own, which says nothing of the inputs.
    const own: Expr = { kind: 'read', type: value.type, variable: { ...statement.variable } };
    values.set(statement.variable, isPart(value) ? value : own);
  }
  return { passed, isAll: false };
}

/** What the checks at the top of a function let through. All other inputs are rejected before anything can fail. */
export function guardsOf(unit: Unit, dialect: Dialect): Expr[] {
  return checksOf(unit, [], dialect, 0).passed;
}
