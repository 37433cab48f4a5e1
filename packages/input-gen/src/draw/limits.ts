import type { BoundExpression, Expression, Type } from '@isl-lang/isl-parser';

export interface Range {
  min?: number;
  max?: number;
}

/** What a type's constraints say that helps to draw it. Whether a value fits is the evaluator's to say. */
export interface Limits {
  /** Of a number, or in milliseconds. An exclusive bound is here as if it were inclusive. */
  range: Range;
  length: Range;
  places?: number;
  step?: number;
  patterns: RegExp[];
  formats: string[];
  values?: unknown[];
  isUnique: boolean;
}

export type Evaluate = (bound: BoundExpression) => unknown;

/** The conditions on a value itself, without those on its fields or items. */
export function checksOf(type: Type): BoundExpression[] {
  if (type.kind === 'record')
    return [type, ...type.ancestors].flatMap(({ invariants }) => invariants.flatMap(({ bound }) => bound ?? []));
  if (type.kind === 'optional') return checksOf(type.inner);
  if (type.kind !== 'refined') return [];
  const own = [...type.constraints.map(({ check }) => check), ...type.invariants.map(({ bound }) => bound)];
  return [...checksOf(type.base), ...own.filter((check) => check !== undefined)];
}

function tighten(range: Range | undefined, operator: string, value: unknown): void {
  const bound = typeof value === 'string' ? Date.parse(value) : Number(value);
  if (!range || !Number.isFinite(bound)) return;
  if (['>', '>=', '=='].includes(operator)) range.min = Math.max(range.min ?? bound, bound);
  if (['<', '<=', '=='].includes(operator)) range.max = Math.min(range.max ?? bound, bound);
}

function readCheck(check: BoundExpression, limits: Limits, evaluate: Evaluate): void {
  const referenceOf = (node: Expression | undefined) => node && check.meanings.get(node)?.reference;
  const constant = (expression: Expression | undefined): unknown => expression && evaluate({ ...check, expression });
  const isSubject = (node: Expression | undefined): boolean => {
    const reference = referenceOf(node);
    return reference?.kind === 'variable' && reference.variable === check.subject && !reference.field;
  };
  const rangeOf = (node: Expression | undefined): Range | undefined => {
    const reference = referenceOf(node);
    if (reference?.kind === 'built-in' && reference.name === 'length' && isSubject(reference.args[0]))
      return limits.length;
    return isSubject(node) ? limits.range : undefined;
  };
  const read = (node: Expression): void => {
    const reference = referenceOf(node);
    if (node.kind === 'binary') {
      const { operator, left, right } = node;
      if (operator === 'and') for (const side of [left, right]) read(side);
      else if (left.kind === 'binary' && left.operator === '%' && isSubject(left.left) && operator === '==')
        limits.step = constant(right) === 0 ? Math.abs(Number(constant(left.right))) || undefined : limits.step;
      else if (operator === 'in' && isSubject(left)) limits.values = [constant(right) ?? []].flat();
      else if (rangeOf(left)) tighten(rangeOf(left), operator, constant(right));
    }
    if (reference?.kind !== 'built-in') return;
    const [first, second, third] = reference.args;
    if (reference.name === 'between') {
      tighten(rangeOf(first), '>=', constant(second));
      tighten(rangeOf(first), '<=', constant(third));
    }
    if (!isSubject(first)) return;
    const value = constant(second);
    if (reference.name === 'is_unique') limits.isUnique = true;
    if (reference.name === 'has_precision' && Number.isInteger(value)) limits.places = Number(value);
    if (reference.name === 'has_format') limits.formats.push(String(value));
    if (reference.name === 'matches') limits.patterns.push(...asPattern(value));
  };
  read(check.expression);
}

function asPattern(value: unknown): RegExp[] {
  try {
    return [new RegExp(value as RegExp | string)];
  } catch {
    // The evaluator reports it.
    return [];
  }
}

export function limitsOf(checks: readonly BoundExpression[], evaluate: Evaluate): Limits {
  const limits: Limits = { range: {}, length: {}, patterns: [], formats: [], isUnique: false };
  for (const check of checks) readCheck(check, limits, evaluate);
  return limits;
}
