import { compare, literal, not, operation, RELATIONS, type Relation } from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { isScalar } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  calculate,
  calculateFloats,
  checkOf,
  complement,
  constantOf,
  exactly,
  fit,
  isIntOperator,
  shift,
} from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import { type HostType, type Typed, UNTYPED } from '../../compiled/types.js';
import { coerce, peers, peerType } from '../values/coercion.js';
import { calculateComptime, differenceOf, negatedComptime } from '../values/comptime-floats.js';
import { countType, divide, minus, overflowOf, shiftSaturating, ZERO } from '../values/integers.js';
import {
  asInt,
  BOOLEAN,
  boundsOf,
  COMPTIME_FLOAT,
  F64,
  isInt,
  isInteger,
  knownInt,
  NEVER,
  NULL,
} from '../values/types.js';
import { lowerAddress } from './access.js';
import type { Body } from './body.js';
import { lowerOrElse } from './branches.js';
import { lowerCatch, lowerTry } from './errors.js';
import { lowerRepetition } from './initializers.js';

const MAX_COMPTIME_SHIFT = 4096n;

export function lowerUnary(body: Body, node: Node, wanted?: HostType): Typed {
  const [operator, operand] = [part(node, 'operator').text, part(node, 'operand')];
  if (operator === 'try') return lowerTry(body, node, wanted);
  if (operator === '&') return lowerAddress(body, node, wanted);
  if (operator === '!') return { expr: not(body.truth(operand)), type: BOOLEAN };
  const { expr, type } = body.value(operand);
  if (operator === '-' && type === COMPTIME_FLOAT) return negatedComptime({ expr, type });
  if (operator === '-' && type === F64) return { expr: operation('float.neg', [expr]), type };
  if (operator !== '~' && type === UNTYPED) return { expr: minus(ZERO, expr), type };
  const int = asInt(type, `'${operator}'`);
  return {
    type,
    expr:
      operator === '~' ? complement(expr, int) : fit(minus(ZERO, expr), int, overflowOf(operator), body.siteOf(node)),
  };
}

/** Exact, so a left shift has yet to be fitted. */
export function shifted(direction: '<<' | '>>', value: Typed, count: Typed, site: Site): Expr {
  const check = checkOf(site);
  if (value.type !== UNTYPED) return shift(direction, value.expr, count.expr, asInt(value.type, 'a shift'), check);
  if ((knownInt(count) ?? MAX_COMPTIME_SHIFT) >= MAX_COMPTIME_SHIFT)
    throw new Unsupported(
      'a shift of a comptime_int by an unknown or huge count',
      undefined,
      'give it a type with @as',
    );
  return operation(direction === '<<' ? 'int.shiftLeft' : 'int.shiftRight', [value.expr, count.expr], { check });
}

/** The result type of the right side of a shift. */
export function countTypeFor(operator: string, { type }: Pick<Typed, 'type'>): HostType | undefined {
  return (operator === '<<' || operator === '>>') && isInt(type) ? countType(type) : undefined;
}

/** Only the count of a shift has a result type. */
export function binaryOperands(body: Body, operator: string, nodes: readonly Node[]): [Typed, Typed] {
  return body.operands(nodes, ([first]) => first && countTypeFor(operator, first)) as [Typed, Typed];
}

function calculateShift(operator: string, value: Typed, count: Typed, site: Site): Typed {
  const { type } = value;
  if (!isInteger(count.type) || boundsOf(count).min < 0n) throw new Unsupported(`a shift by ${count.type.name}`);
  if (operator === '<<|' && isInt(type)) return { expr: shiftSaturating(value.expr, count.expr, type, site), type };
  const exact = shifted(operator === '>>' ? '>>' : '<<', value, count, site);
  return { expr: operator === '<<' && isInt(type) ? fit(exact, type, 'wraps', site) : exact, type };
}

export function calculateBinary(body: Body, operator: string, left: Typed, right: Typed, site: Site): Typed {
  const known = [left, right].map(knownInt);
  // The compiler may see that such an operand decides the result.
  const decides = (value: bigint | undefined): boolean =>
    (value === 0n && !/^[-+^|]/.test(operator)) || (value === 1n && operator === '%');
  if (known.includes(undefined) && known.some(decides)) body.doubt();
  if (/^(?:<<|>>)/.test(operator)) return calculateShift(operator, left, right, site);
  if (peerType([left, right]) === COMPTIME_FLOAT) return calculateComptime(operator, left, right);
  const { type, exprs } = peers([left, right]);
  const [[a, b], plain] = [exprs as [Expr, Expr], operator[0] as string];
  if (type === F64 && operator !== '%') return { expr: calculateFloats(operator, a, b), type };
  if (!isIntOperator(plain) || operator === '||') throw new Unsupported(`the operator '${operator}'`);
  if (type === UNTYPED) return { expr: exactly(plain, a, b, checkOf(site)), type };
  const int = asInt(type, `'${operator}'`);
  if (plain !== '/' && plain !== '%') return { expr: calculate(plain, a, b, int, overflowOf(operator), site), type };
  if (known.includes(undefined) && [left, right].some((side) => boundsOf(side).min < 0n))
    throw new Unsupported(
      `'${operator}' on signed integers, which Zig does not compile`,
      undefined,
      plain === '/' ? 'use @divTrunc, @divFloor or @divExact' : 'use @rem or @mod',
    );
  return { expr: divide(plain === '/' ? 'divTrunc' : 'rem', a, b, int, site), type };
}

/** Whether the ranges of the two sides settle it, which the compiler sees too. */
function isSettled(relation: Relation, left: Typed, right: Typed): boolean {
  const [a, b] = [boundsOf(left), boundsOf(right)];
  if (relation === '==' || relation === '!=') return a.max < b.min || b.max < a.min;
  return (
    constantOf(compare(relation, literal(a.min), literal(b.max))) ===
    constantOf(compare(relation, literal(a.max), literal(b.min)))
  );
}

function relate(body: Body, relation: Relation, left: Typed, right: Typed): Expr {
  if (isInteger(left.type) && isInteger(right.type)) {
    if ([left, right].some((side) => knownInt(side) === undefined) && isSettled(relation, left, right)) body.doubt();
    return compare(relation, left.expr, right.expr);
  }
  const polarised = (isEqual: Expr): Expr => (relation === '==' ? isEqual : not(isEqual));
  const [optional, other] = right.type.kind === 'optional' ? [right, left] : [left, right];
  if (optional.type.kind === 'optional' && other.type === NULL)
    return polarised(operation('optional.isAbsent', [optional.expr]));
  if (peerType([left, right]) === COMPTIME_FLOAT) return compare(relation, literal(differenceOf(left, right)), ZERO);
  const { type, exprs } = peers([left, right]);
  if (!isScalar(type.ir) || type.kind === 'void') throw new Unsupported(`'${relation}' on ${type.name}`);
  return compare(relation, ...(exprs as [Expr, Expr]));
}

function lowerJunction(body: Body, kind: 'and' | 'or', node: Node): Expr {
  const left = body.truth(part(node, 'left'));
  if (left.kind === 'literal' && left.value === (kind === 'or')) return left;
  return body.flow.junction(kind, left, (): Expr => {
    const right = body.value(part(node, 'right'), BOOLEAN);
    if (right === NEVER || right.expr.kind === 'literal') body.doubt();
    return right === NEVER ? literal(false) : coerce(right, BOOLEAN).expr;
  });
}

export function lowerBinary(body: Body, node: Node, wanted?: HostType): Typed {
  const [operator, sides] = [part(node, 'operator').text, [part(node, 'left'), part(node, 'right')]];
  if (operator === 'and' || operator === 'or') return { expr: lowerJunction(body, operator, node), type: BOOLEAN };
  if (operator === 'orelse') return lowerOrElse(body, node, wanted);
  if (operator === 'catch') return lowerCatch(body, node, wanted);
  if (operator === '++' || operator === '**') return lowerRepetition(body, node, wanted);
  const [left, right] = binaryOperands(body, operator, sides);
  if (RELATIONS.includes(operator)) return { expr: relate(body, operator as Relation, left, right), type: BOOLEAN };
  return calculateBinary(body, operator, left, right, body.siteOf(node));
}
