import type { Expr, Procedure, Statement, Unit, Variable } from './program.js';
import { isScalar } from './types.js';
import { Unsupported } from './unsupported.js';
import { calleesOf, partsOf, rootsOf, statementsIn } from './walk.js';

const COPYING = new Set(['array.set', 'array.concat', 'array.slice']);

/** Whether the object is made here, so that nothing else has it. */
function isNew(expr: Expr): boolean {
  if (expr.kind === 'let') return isNew(expr.body);
  if (expr.kind === 'guard') return isNew(expr.value);
  if (expr.kind === 'conditional') return isNew(expr.whenTrue) && isNew(expr.whenFalse);
  if (expr.kind === 'operation') return COPYING.has(expr.operator) || expr.operator === 'array.filled';
  return expr.kind === 'array' || expr.kind === 'record';
}

/** Whether the value of `expr` may be, or hold, the very object that one of `owners` names. */
function exposes(expr: Expr, owners: readonly Variable[]): boolean {
  if (isScalar(expr.type)) return false;
  if (expr.kind === 'read') return owners.includes(expr.variable);
  if (expr.kind === 'let') return exposes(expr.body, exposes(expr.value, owners) ? [...owners, expr.variable] : owners);
  const takesApart =
    expr.kind === 'field' ||
    (expr.kind === 'operation' && (COPYING.has(expr.operator) || expr.operator === 'array.get'));
  const stored = expr.kind === 'operation' && expr.operator === 'array.set' ? expr.args[2] : undefined;
  // An object cannot hold itself, since no type does.
  return partsOf(expr).some(
    (part) => !(takesApart && part.kind === 'read' && part !== stored) && exposes(part, owners),
  );
}

/**
 * Changing an object in place is the same as assigning a changed copy only while nothing else can see it: it was
 * made in this call, and no other variable ever gets it. Only the object itself may change, not one inside it.
 */
function checkProcedure({ parameters, body }: Procedure): void {
  const statements = statementsIn(body);
  for (const change of statements) {
    if (change.kind !== 'assign' || !change.inPlace) continue;
    const { variable, inPlace } = change;
    const advice = 'build a new value and return that';
    if (parameters.includes(variable))
      throw new Unsupported(`a change to the argument ${variable.name}`, inPlace, advice);
    const shares = (statement: Statement): boolean =>
      statement.kind === 'assign' &&
      (statement.variable === variable
        ? !statement.inPlace && !isNew(statement.value)
        : rootsOf(statement).some((value) => exposes(value, [variable])));
    if (statements.some(shares))
      throw new Unsupported(`a change to ${variable.name}, which another name may share`, inPlace, advice);
  }
}

/** Checks a function and all that it calls. */
export function checkOwnership(unit: Unit): void {
  for (const each of new Set([unit, ...calleesOf(unit)])) checkProcedure(each.lower());
}
