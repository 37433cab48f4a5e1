import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { conditional, literal, not, operation, share } from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Expr } from '../../../ir/program.js';
import { ON_INTS, operatorFor } from '../../../ir/signs.js';
import { INT, isNumeric, STRING } from '../../../ir/types.js';
import type { Node } from '../source/syntax.js';
import { innerOf, NEVER, spell } from '../types/shapes.js';
import type { Context } from './context.js';
import { after, convert, isAbsent, isUndefined, knownPresent, required, UNDEFINED, unwrap } from './conversions.js';
import { condition, lower } from './expressions.js';
import { apply, asNumber, fromSmallInt, INT32, numberIn, operand, power, UINT32, wrapped } from './numbers.js';

/** A value and where it came from. */
export interface Operand {
  value: Expr;
  node: Node;
}

const ON_FLOATS: Record<string, [Operator, (a: number, b: number) => number]> = {
  '+': ['float.add', (a, b) => a + b],
  '-': ['float.sub', (a, b) => a - b],
  '*': ['float.mul', (a, b) => a * b],
  '/': ['float.div', (a, b) => a / b],
  '%': ['float.rem', (a, b) => a % b],
};

const ON_INT32: Record<string, (a: number, b: number) => number> = {
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
};

/** What a value becomes in a template or beside a string. */
export function asText(context: Context, { value, node }: Operand): Expr {
  const { type } = value;
  if (type === NEVER) return convert(context, value, STRING, node);
  if (type.kind === 'string') return value;
  if (value.kind === 'literal') return literal(String(value.value));
  if (type.kind === 'bool') return conditional(value, literal('true'), literal('false'));
  if (isNumeric(type)) return apply('string.derive', literal('toString'), value);
  if (type.kind === 'optional')
    return share(value, (it) => {
      const absence = conditional(isUndefined(it), literal('undefined'), literal('null'));
      return conditional(isAbsent(it), absence, asText(context, { value: knownPresent(context, it, node), node }));
    });
  const suggestion = 'return the value itself, and format it in another function';
  throw context.refusal(node, `the text of a value of type ${spell(type)}`, suggestion);
}

export function concatenate(left: Expr, right: Expr): Expr {
  if (left.kind === 'literal' && right.kind === 'literal') {
    const text = `${left.value}${right.value}`;
    if (text.length < 100_000) return literal(text);
  }
  if (left.kind === 'literal' && left.value === '') return right;
  return right.kind === 'literal' && right.value === '' ? left : apply('string.concat', left, right);
}

function bitwise(context: Context, operator: string, left: Expr, right: Expr, node: Node): Expr {
  const [a, b] = [numberIn(left), numberIn(right)];
  if (a !== undefined && b !== undefined) return literal((ON_INT32[operator] as (typeof ON_INT32)[string])(a, b));
  const value = wrapped(left, operator === '>>>' ? UINT32 : INT32);
  if (b === 0 && operator !== '&') return fromSmallInt(value);
  if (operator.length === 1) return fromSmallInt(apply(ON_INTS[operator as '&'], value, wrapped(right, INT32)));
  const count = b === undefined ? wrapped(right, { kind: 'int', min: 0n, max: 31n }) : literal(BigInt(b & 31));
  const check = context.check(node, 'unmodelled');
  if (operator !== '<<') return fromSmallInt(operation('int.shiftRight', [value, count], { check }));
  return fromSmallInt(
    operation('int.wrap', [operation('int.shiftLeft', [value, count], { check })], { target: INT32 }),
  );
}

function onBigInts(context: Context, operator: string, left: Operand, right: Operand, node: Node): Expr {
  const kinds = [left, right].map(({ value }) => innerOf(value.type));
  const name = operatorFor(ON_INTS, operator);
  if (!name || kinds.some((type) => type.kind !== 'int' && type !== NEVER))
    throw context.refusal(node, `'${operator}' on ${kinds.map(spell).join(' and ')}`, 'convert one side');
  const [a, b] = [left, right].map((side) =>
    convert(context, required(context, side.value, side.node), INT, side.node),
  );
  // A negative count shifts the other way.
  const check = context.check(node, /<<|>>/.test(operator) ? 'unmodelled' : 'traps');
  return operation(name, [a as Expr, b as Expr], { check: /^[-+*&|^]$/.test(operator) ? undefined : check });
}

export function arithmetic(context: Context, operator: string, left: Operand, right: Operand, node: Node): Expr {
  const has = (kind: string): boolean => [left, right].some(({ value }) => innerOf(value.type).kind === kind);
  if (operator === '+' && has('string')) {
    // If the only string is absent, `+` adds numbers.
    const isCertain = [left, right].some(({ value }) => value.type.kind === 'string');
    const [a, b] = [left, right].map(({ value, node: side }) =>
      asText(context, { value: isCertain ? value : unwrap(value, context.check(side, 'unmodelled')), node: side }),
    );
    return concatenate(a as Expr, b as Expr);
  }
  if (has('int')) return onBigInts(context, operator, left, right, node);
  const [a, b] = [asNumber(context, left.value, left.node), asNumber(context, right.value, right.node)];
  if (operator === '**') return power(context, a, b, node);
  const [name, compute] = ON_FLOATS[operator] ?? [];
  if (!name || !compute) return bitwise(context, operator, a, b, node);
  const [knownA, knownB] = [numberIn(a), numberIn(b)];
  const divides = operator === '/' || operator === '%';
  if (knownA !== undefined && knownB !== undefined && !(divides && knownB === 0))
    return literal(compute(knownA, knownB));
  return operation(name, [a, b], { check: divides && !knownB ? context.check(node, 'continues') : undefined });
}

function typeName(value: Expr): Expr {
  const { kind } = innerOf(value.type);
  const name = literal(
    { bool: 'boolean', int: 'bigint', float: 'number', string: 'string' }[kind as 'int'] ?? 'object',
  );
  if (value.type.kind !== 'optional') return after(value, name);
  return share(value, (it) =>
    conditional(isAbsent(it), conditional(isUndefined(it), literal('undefined'), literal('object')), name),
  );
}

export function unary(context: Context, node: Syntax.UnaryExpression): Expr {
  const { operator, argument } = node;
  if (operator === '!') return not(condition(context, argument));
  if (operator === 'delete') throw context.refusal(node, "'delete'", 'build a new object without the field');
  const value = lower(context, argument);
  if (operator === 'void') return after(value, UNDEFINED);
  if (operator === 'typeof') return typeName(value);
  if (innerOf(value.type).kind === 'int' && operator !== '+') {
    if (operator === '-' && value.kind === 'literal') return literal(-(value.value as bigint));
    return apply('int.sub', literal(operator === '-' ? 0n : -1n), operand(context, value, argument));
  }
  const number = asNumber(context, value, argument);
  if (operator === '~') return fromSmallInt(apply('int.sub', literal(-1n), wrapped(number, INT32)));
  const known = numberIn(number);
  if (operator === '+') return number;
  return known === undefined ? apply('float.neg', number) : literal(-known);
}
