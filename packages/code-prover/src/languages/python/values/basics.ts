import * as ir from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Check, Expr, Fault, Site } from '../../../ir/program.js';
import { INT, type Scalar } from '../../../ir/types.js';
import { partsOf, subexpressionsOf } from '../../../ir/walk.js';
import { NEVER, retyped, withTraits } from './types.js';

export const NONE_VALUE = ir.absent(null, NEVER);
export const MISSING_VALUE = ir.absent(undefined, NEVER);

export function constant(value: Scalar): Expr {
  if (typeof value !== 'bigint') return ir.literal(value);
  return retyped(ir.literal(value), withTraits(INT, { intBound: value < 0n ? -value : value, isNatural: value >= 0n }));
}

export const [ZERO, ONE] = [constant(0n), constant(1n)];

export function scalarOf(value: Expr): Scalar | undefined {
  return value.kind === 'literal' ? (value.value ?? undefined) : undefined;
}

export function intOf(value: Expr): bigint | undefined {
  const scalar = scalarOf(value);
  return typeof scalar === 'bigint' ? scalar : undefined;
}

export function traps(site: Site): Check {
  return { site, effect: 'traps' };
}

export function isConstant(value: Expr): boolean {
  const isBuilt = value.kind === 'array' || value.kind === 'record';
  const isPresent = value.kind === 'operation' && value.operator === 'optional.of';
  return value.kind === 'literal' || ((isBuilt || isPresent) && partsOf(value).every(isConstant));
}

function isChecked(value: Expr): boolean {
  if (value.kind !== 'operation') return value.kind === 'call' || value.kind === 'guard';
  const isDivision = ['int.floorDiv', 'int.floorRem', 'int.pow'].includes(value.operator);
  return value.check !== undefined && !(isDivision && (intOf(value.args[1] as Expr) ?? 0n) > 0n);
}

export function canFail(value: Expr): boolean {
  return subexpressionsOf(value).some(isChecked);
}

/** Evaluates `value` once, and leaves a constant in sight. */
export function hold(value: Expr, use: (held: Expr) => Expr): Expr {
  return isConstant(value) ? use(value) : ir.share(value, use);
}

/** Evaluates all of them, in order, before anything that `use` does to one. */
export function holdAll<const Values extends readonly Expr[]>(
  values: Values,
  use: (held: { [At in keyof Values]: Expr }) => Expr,
): Expr {
  const from = (held: Expr[]): Expr => {
    const next = values[held.length];
    return next ? hold(next, (value) => from([...held, value])) : use(held as { [At in keyof Values]: Expr });
  };
  return from([]);
}

/** `value`, once `first` has had its chance to fail. */
export function after(first: Expr, value: Expr): Expr {
  return canFail(first) ? ir.share(first, () => value) : value;
}

const FOLDED_BITS = 4096n;

function foldInts(operator: Operator, a: bigint, b: bigint): Scalar | undefined {
  const rest = b === 0n ? undefined : ((a % b) + b) % b;
  const isSmall = b >= 0n && BigInt(a.toString(2).length) * b <= FOLDED_BITS;
  if (operator === 'int.add') return a + b;
  if (operator === 'int.sub') return a - b;
  if (operator === 'int.mul') return a.toString(2).length <= FOLDED_BITS ? a * b : undefined;
  if (operator === 'int.floorRem') return rest;
  if (operator === 'int.floorDiv') return rest === undefined ? undefined : (a - rest) / b;
  if (operator === 'int.pow') return isSmall ? a ** b : undefined;
  if (operator === 'int.shiftLeft') return isSmall ? a << b : undefined;
  return operator === 'int.or' ? a | b : undefined;
}

function fold(operator: Operator, a: Scalar, b: Scalar | undefined): Scalar | undefined {
  if (operator === 'not') return !a;
  if (operator === 'float.neg') return -(a as number);
  if (operator === 'string.length') return BigInt([...(a as string)].length);
  if (b === undefined) return undefined;
  if (operator === 'equal') return a <= b && a >= b;
  if (operator === 'less') return a < b;
  if (operator === 'atMost') return a <= b;
  if (typeof a === 'bigint' && typeof b === 'bigint') return foldInts(operator, a, b);
  if (typeof a !== 'number' || typeof b !== 'number') return undefined;
  return { 'float.add': a + b, 'float.sub': a - b, 'float.mul': a * b, 'float.div': a / b }[operator as string];
}

/** An operation, worked out here if it is on constants. With a site, it traps where it is not defined. */
export function apply(operator: Operator, args: readonly Expr[], site?: Site): Expr {
  const built = ir.operation(operator, args, { check: site && traps(site) });
  const [a, b] = args.map(scalarOf);
  const folded = a === undefined ? undefined : fold(operator, a, b);
  return folded === undefined ? built : constant(folded);
}

export function not(value: Expr): Expr {
  return apply('not', [value]);
}

export function compare(relation: ir.Relation, left: Expr, right: Expr): Expr {
  if (relation === '!=') return not(compare('==', left, right));
  if (left.kind !== 'literal' || right.kind !== 'literal') return ir.compare(relation, left, right);
  const operator = relation === '==' ? 'equal' : relation.length === 1 ? 'less' : 'atMost';
  return apply(operator, relation.startsWith('>') ? [right, left] : [left, right]);
}

function junction(decides: boolean, operands: readonly Expr[]): Expr {
  const open = operands.filter((operand) => scalarOf(operand) !== !decides);
  const end = open.findIndex((operand) => scalarOf(operand) === decides);
  return (decides ? ir.or : ir.and)(...(end < 0 ? open : open.slice(0, end + 1)));
}

export function both(...operands: Expr[]): Expr {
  return junction(false, operands);
}

export function either(...operands: Expr[]): Expr {
  return junction(true, operands);
}

/** Python raises its own error unless `condition` holds. */
export function checked(condition: Expr, fault: Fault, site: Site, value: Expr): Expr {
  return scalarOf(condition) === true ? value : ir.guard(condition, fault, traps(site), value);
}

/** `value` is what Python gives only if `condition` holds. */
export function exactIf(condition: Expr, fault: Fault, site: Site, value: Expr): Expr {
  return scalarOf(condition) === true ? value : ir.guard(condition, fault, { site, effect: 'unmodelled' }, value);
}

/** Whether the magnitude of a simple int is at most `bound`. */
export function isWithin(value: Expr, bound: bigint): Expr {
  return both(compare('<=', constant(-bound), value), compare('<=', value, constant(bound)));
}
