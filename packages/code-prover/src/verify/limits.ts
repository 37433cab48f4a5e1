import { not } from '../ir/build.js';
import type { Expr, Variable } from '../ir/program.js';
import { freeVariablesOf } from '../ir/walk.js';
import { fractionOf, HUGE, MAX_FINITE, MAX_SAFE } from '../symbolic/floats/doubles.js';
import { around, floorQuotient, intersection } from '../symbolic/numbers/ranges.js';
import { fieldPath, type Limits } from '../symbolic/unknowns.js';

export type LimitsByPath = Map<string, Limits>;

interface Path {
  root: Variable;
  path: string;
}

/** The parts of inputs that bound variables stand for. */
type Aliases = ReadonlyMap<Variable, Path>;

/** A length has the path of its array, and the value of an optional that of the optional. */
function pathOf(expr: Expr, aliases: Aliases): Path | undefined {
  if (expr.kind === 'read') return aliases.get(expr.variable) ?? { root: expr.variable, path: '' };
  const isPart = expr.kind === 'operation' && (expr.operator === 'optional.get' || expr.operator === 'array.length');
  if (isPart) return pathOf(expr.args[0] as Expr, aliases);
  const owner = expr.kind === 'field' ? pathOf(expr.record, aliases) : undefined;
  return owner && expr.kind === 'field' ? { ...owner, path: fieldPath(owner.path, expr.name) } : undefined;
}

const isSamePath = (a?: Path, b?: Path): boolean => a?.root === b?.root && a?.path === b?.path;

/** What is said only if `within` exists follows for its own parts, and for nothing else. */
function isInside({ root, path }: Path, within: Path | undefined): boolean {
  const steps = (text: string): string => `${text}.`.replaceAll('[', '.[');
  return !within || (root === within.root && steps(path).startsWith(steps(within.path)));
}

/**
 * Reads off what plainly follows from `claims` about each number in the variables. A float that is known to be an
 * integer is then an integer to the solver, and a bounded one needs no care for rounding.
 */
export function limitsFrom(claims: readonly Expr[], constantOf: (expr: Expr) => unknown): Map<Variable, LimitsByPath> {
  const found = new Map<Variable, LimitsByPath>();
  const note = (at: Path | undefined, limits: Limits, within?: Path): void => {
    if (!at || !isInside(at, within)) return;
    const own = found.get(at.root) ?? new Map<string, Limits>();
    const known = own.get(at.path) ?? {};
    found.set(at.root, own.set(at.path, { ...known, ...limits, ...intersection(known, limits) }));
  };
  const boundOf = (expr: Expr, end: 'lo' | 'hi', isStrict: boolean, other: Expr): Limits => {
    const value = freeVariablesOf(expr).length === 0 ? constantOf(expr) : undefined;
    if ((typeof value !== 'number' && typeof value !== 'bigint') || Number.isNaN(value)) return { isNotNaN: true };
    const { numerator, denominator } =
      typeof value === 'number' ? fractionOf(value) : { numerator: value, denominator: 1n };
    const sign = end === 'lo' ? 1n : -1n;
    const step = isStrict && other.type.kind === 'int' && denominator === 1n ? sign : 0n;
    const limit = sign * floorQuotient(sign * numerator, denominator) + step;
    return limit > -HUGE / 2n && limit < HUGE / 2n ? { isNotNaN: true, [end]: limit } : { isNotNaN: true };
  };
  const visitFalse = (claim: Expr, aliases: Aliases, within?: Path): void => {
    if (claim.kind === 'or') for (const side of [claim.left, claim.right]) visitFalse(side, aliases, within);
    if (claim.kind === 'let') visit({ ...claim, body: not(claim.body) }, aliases, within);
    if (claim.kind !== 'operation') return;
    const [a, b] = claim.args as [Expr, Expr];
    const { operator } = claim;
    if (operator === 'not') visit(a, aliases, within);
    if (operator === 'float.isNaN') note(pathOf(a, aliases), { isNotNaN: true }, within);
    if (operator !== 'less' && operator !== 'atMost') return;
    // It is false of NaN too, so this only bounds a number that is none.
    const rangeOf = ({ lo, hi }: Limits): Limits => ({ lo, hi });
    note(pathOf(a, aliases), rangeOf(boundOf(b, 'lo', operator === 'atMost', a)), within);
    note(pathOf(b, aliases), rangeOf(boundOf(a, 'hi', operator === 'atMost', b)), within);
  };
  const visit = (claim: Expr, aliases: Aliases, within?: Path): void => {
    const at = (expr: Expr): Path | undefined => pathOf(expr, aliases);
    if (claim.kind === 'and') for (const side of [claim.left, claim.right]) visit(side, aliases, within);
    else if (claim.kind === 'or') {
      const optional = claim.left.kind === 'operation' ? absentIn(claim.left) : undefined;
      const path = optional && at(optional);
      if (path && isInside(path, within)) visit(claim.right, aliases, path);
    } else if (claim.kind === 'let') {
      const path = at(claim.value);
      visit(claim.body, path ? new Map(aliases).set(claim.variable, path) : aliases, within);
    } else if (claim.kind === 'quantifier') {
      const { items, operator, from, to } = claim;
      const whole = items && at(items.of);
      const isWhole =
        from.kind === 'literal' &&
        from.value === 0n &&
        to.kind === 'operation' &&
        to.operator === 'array.length' &&
        isSamePath(at(to.args[0] as Expr), whole);
      const each = whole && { ...whole, path: `${whole.path}[]` };
      // The array may be empty, and then nothing follows for anything but its items.
      if (operator === 'all' && isWhole && items && each && isInside(each, within))
        visit(claim.body, new Map(aliases).set(items.variable, each), each);
    } else if (claim.kind === 'operation') {
      const [a, b] = claim.args as [Expr, Expr];
      const { operator } = claim;
      if (operator === 'float.isSafeInteger')
        note(at(a), { isWhole: true, isNotNaN: true, ...around(MAX_SAFE) }, within);
      if (operator === 'float.isInteger') note(at(a), { isWhole: true, isNotNaN: true, ...around(MAX_FINITE) }, within);
      if (operator === 'float.isFinite') note(at(a), { isNotNaN: true, ...around(MAX_FINITE) }, within);
      if (operator === 'not') visitFalse(a, aliases, within);
      if (operator !== 'less' && operator !== 'atMost') return;
      note(at(a), boundOf(b, 'hi', operator === 'less', a), within);
      note(at(b), boundOf(a, 'lo', operator === 'less', b), within);
    }
  };
  for (const claim of claims) visit(claim, new Map());
  return found;
}

/** The `x` of a test that holds only if `x` is absent. */
function absentIn({ operator, args: [operand] }: Expr & { kind: 'operation' }): Expr | undefined {
  if (operator === 'optional.isAbsent' || operator === 'optional.isUndefined') return operand;
  const inner =
    operator === 'not' && operand?.kind === 'operation' && operand.operator === 'not' ? operand.args[0] : undefined;
  return inner?.kind === 'operation' ? absentIn(inner) : undefined;
}
