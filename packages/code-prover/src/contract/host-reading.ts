import { and, conditional, not, operation, TRUE } from '../ir/build.js';
import type { Expr, ExprOf } from '../ir/program.js';
import { isScalar } from '../ir/types.js';
import { mapParts, substitute } from '../ir/walk.js';
import type { Dialect } from '../language.js';
import { joined, needOf } from './absence.js';
import { isPython } from './hosts.js';

/** These make NaN or an error of `undefined`. Others may not: `undefined | 0` is 0. */
const KEEPS_ABSENCE = /^(float\.(?!wrap|toInt)|int\.(add|sub|mul|toFloat)|\w+\.length)/;

function withoutLets(expr: Expr): Expr {
  const flat = mapParts(expr, withoutLets);
  return flat.kind === 'let' ? substitute(flat.body, new Map([[flat.variable, flat.value]])) : flat;
}

/** False only where JavaScript makes `undefined`, NaN or an error of `value`. With `isOwner`, of a null too. */
function isGiven(value: Expr, isOwner = !isScalar(value.type)): Expr {
  if (value.kind === 'field') return isGiven(value.record);
  if (value.kind === 'guard' && value.fault === 'bad index') return withFalseTests(value.condition);
  if (value.kind === 'conditional') {
    const [a, b] = [isGiven(value.whenTrue, isOwner), isGiven(value.whenFalse, isOwner)];
    return a === TRUE && b === TRUE ? TRUE : conditional(value.condition, a, b);
  }
  if (value.kind !== 'operation') return TRUE;
  const [first, second] = value.args as [Expr, Expr];
  switch (value.operator) {
    case 'optional.get':
      return joined([
        isGiven(first, isOwner),
        isOwner ? needOf(value) : not(operation('optional.isUndefined', [first])),
      ]);
    case 'array.get':
      return joined([isGiven(first), isGiven(second), needOf(value)]);
    case 'string.slice':
      return joined([isGiven(first, true), second.kind === 'guard' ? isGiven(second) : TRUE, needOf(value)]);
    case 'array.slice':
      return isGiven(first);
    default:
      return KEEPS_ABSENCE.test(value.operator)
        ? joined(value.args.map((arg) => isGiven(arg, value.operator.endsWith('length') || undefined)))
        : TRUE;
  }
}

/** A null is 0 in an order, so `n > 0` is false of it, and `n >= 0` is not. */
function isFalseOfNull({ operator, args }: ExprOf<'operation'>): boolean {
  if ((operator !== 'less' && operator !== 'atMost') || args.every(({ kind }) => kind !== 'literal')) return false;
  const [a, b] = args.map((arg) => (arg.kind === 'literal' ? Number(arg.value) : 0)) as [number, number];
  return operator === 'less' ? !(a < b) : !(a <= b);
}

/** What must hold for a test to be anything but false. */
function needsOf(test: ExprOf<'operation'>): Expr {
  const { operator, args } = test;
  const [first, second] = args as [Expr, Expr];
  if (operator.startsWith('string.')) return isGiven(first, true);
  if (isFalseOfNull(test))
    return joined(args.map((arg) => isGiven(arg, arg.kind === 'operation' && arg.operator === 'optional.get')));
  if (operator !== 'equal') return joined(args.map((arg) => isGiven(arg)));
  const [a, b] = [isGiven(first), isGiven(second)];
  // Two values that are both undefined are equal.
  return a === TRUE || b === TRUE ? joined([a, b]) : conditional(a, b, not(b));
}

/** Makes false the tests that are certainly false in JavaScript. */
function withFalseTests(expr: Expr): Expr {
  // The tests in the ends of a slice are isl's own, and JavaScript takes an undefined end for none.
  const ends = expr.kind === 'operation' && expr.operator.endsWith('.slice') ? expr.args.slice(1) : [];
  const read = mapParts(expr, (part) => (ends.includes(part) ? part : withFalseTests(part)));
  const isTest = read.kind === 'operation' && read.type.kind === 'bool' && read.operator !== 'not';
  const needs = isTest
    ? needsOf(read)
    : read.kind === 'quantifier' && read.type.kind === 'bool'
      ? isGiven(read.to)
      : TRUE;
  return needs === TRUE ? read : and(needs, read);
}

/** Whether the host raises an error where this operation has no value. */
function raises({ operator, args: [first], type }: ExprOf<'operation'>, isJavaScript: boolean): boolean {
  if (!isJavaScript) return operator !== 'int.pow';
  const isBigInt = first?.type.kind === 'int' && !first.type.isPlain;
  return (
    operator === 'float.toInt' ||
    (operator.startsWith('int.') ? isBigInt && !operator.includes('shift') : !isScalar(type))
  );
}

function withErrors(expr: Expr, isJavaScript: boolean): Expr {
  const read = mapParts(expr, (part) => withErrors(part, isJavaScript));
  return read.kind === 'operation' && read.check && raises(read, isJavaScript)
    ? { ...read, check: { ...read.check, effect: 'traps' } }
    : read;
}

/**
 * A `requires` as JavaScript or Python reads it. Where the host raises an error it traps, and wherever else it has no
 * value, the host may let the input in.
 */
export function inHost(claim: Expr, dialect: Dialect): Expr | undefined {
  if (dialect.numbersAreFloats) return withErrors(withFalseTests(withoutLets(claim)), true);
  return isPython(dialect) ? withErrors(claim, false) : undefined;
}
