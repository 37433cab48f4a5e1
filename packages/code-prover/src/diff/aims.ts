import { contractOf } from '../contract/contract.js';
import { compare, conditional, read } from '../ir/build.js';
import type { Block, Expr, Unit, Variable } from '../ir/program.js';
import { ifSupported } from '../ir/unsupported.js';
import { mapParts, subexpressionsOf, substitute } from '../ir/walk.js';
import type { Goal } from '../verify/goal.js';

type Values = ReadonlyMap<Variable, Expr>;

const MAX_DEPTH = 6;
const MAX_SIZE = 300;

function inlined(expr: Expr, values: Values, depth: number): Expr {
  if (expr.kind === 'let')
    return inlined(expr.body, new Map(values).set(expr.variable, inlined(expr.value, values, depth)), depth);
  if (expr.kind === 'read') return substitute(expr, values);
  const flat = mapParts(expr, (part) => inlined(part, values, depth));
  return (flat.kind === 'call' && formulaOf(flat.callee, flat.args, depth + 1)) || flat;
}

/** What a block without loops returns, on the paths that return. It is only a guess, so it need not be exact. */
function returned(block: Block, given: Values, depth: number): Expr | undefined {
  const values = new Map(given);
  for (const [at, statement] of block.entries()) {
    if (statement.kind === 'evaluate') continue;
    if (statement.kind === 'if' && depth < MAX_DEPTH) {
      const [a, b] = [statement.whenTrue, statement.whenFalse].map((side) =>
        returned([...side, ...block.slice(at + 1)], values, depth + 1),
      );
      return a && b ? conditional(inlined(statement.condition, values, depth), a, b) : (a ?? b);
    }
    const value = 'value' in statement ? inlined(statement.value, values, depth) : undefined;
    if (!value || subexpressionsOf(value).length > MAX_SIZE) return undefined;
    if (statement.kind !== 'assign') return value;
    values.set(statement.variable, value);
  }
  return undefined;
}

function formulaOf(unit: Unit, args: readonly Expr[], depth = 0): Expr | undefined {
  const { parameters, body } = unit.lower();
  return depth < MAX_DEPTH
    ? returned(body, new Map(parameters.map((each, at) => [each, args[at] ?? read(each)])), depth)
    : undefined;
}

/** The goal from which the invariants of `own` are guessed: that it gives what the formula of `other` does. */
export function aimingAt(goal: Goal, own: Unit, other: Unit): Goal {
  const contract = contractOf(own, goal.contract.dialect);
  const formula = ifSupported(() => formulaOf(other, contract.procedure.parameters.map(read)));
  const branches = (expr: Expr): Expr[] =>
    expr.kind === 'conditional' ? [expr.whenTrue, expr.whenFalse].flatMap(branches) : [expr];
  const claims = formula ? [...new Set([formula, ...branches(formula)])] : [];
  return {
    ...goal,
    contract,
    aims: claims.flatMap((each) => ifSupported(() => compare('==', read(contract.result), each)) ?? []),
  };
}
