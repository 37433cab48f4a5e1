import {
  and,
  compare,
  conditional,
  literal,
  not,
  operation,
  or,
  RELATIONS,
  type Relation,
  share,
} from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  calculate,
  calculateFloats,
  complement,
  fit,
  isIntOperator,
  shift,
  truncate,
} from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import { type IntType, rangeOf } from '../../compiled/types.js';
import { derivesOf } from '../source/attributes.js';
import { onlyChild, unbracketed } from '../source/syntax.js';
import { BOOLEAN, isInteger, type RustType, typed, typesIn, type Value } from '../types/types.js';
import type { Context } from './context.js';
import { lowerNumber } from './literals.js';

/** A hand-written implementation may do anything. */
export function checkDerived(type: RustType, trait: string): void {
  const own = typesIn(type).find(({ item, isResult }) => isResult || (item && !derivesOf(item).includes(trait)));
  if (own) throw new Unsupported(`the ${trait} of ${own.name}, which is not derived`);
}

function asNumber({ expr, type }: Value): Expr {
  return type.kind === 'bool' ? conditional(expr, literal(1n), literal(0n)) : expr;
}

export function relate(context: Context, relation: Relation, a: Value, b: Value): Expr {
  const type = context.inference.unify(a.type, b.type);
  const isEquality = relation === '==' || relation === '!=';
  checkDerived(type, isEquality ? 'PartialEq' : 'PartialOrd');
  if (isEquality) return compare(relation, a.expr, b.expr);
  if (!['int', 'float', 'bool'].includes(type.kind)) throw new Unsupported(`'${relation}' on ${type.name}`);
  return compare(relation, asNumber(a), asNumber(b));
}

export function applyOperator(context: Context, node: Node, operator: string, a: Value, b: Value): Value {
  const site = context.site(node);
  if ((operator === '<<' || operator === '>>') && isInteger(a.type) && isInteger(b.type))
    return typed(fit(shift(operator, a.expr, b.expr, a.type, context.check(node)), a.type, 'wraps', site), a.type);
  const type = context.inference.unify(a.type, b.type);
  if (type.kind === 'float') return typed(calculateFloats(operator, a.expr, b.expr), type);
  if (isInteger(type) && isIntOperator(operator))
    return typed(calculate(operator, a.expr, b.expr, type, 'traps', site), type);
  if (type.kind !== 'bool' || !'&|^'.includes(operator)) throw new Unsupported(`'${operator}' on ${type.name}`);
  const combine = (x: Expr, y: Expr): Expr =>
    operator === '^' ? compare('!=', x, y) : (operator === '&' ? and : or)(x, y);
  return typed(
    share(a.expr, (x) => share(b.expr, (y) => combine(x, y))),
    type,
  );
}

export function lowerBinary(context: Context, node: Node): Value {
  const [left, { text: operator }, right] = [part(node, 'left'), part(node, 'operator'), part(node, 'right')];
  if (operator === '&&' || operator === '||') {
    const kind = operator === '&&' ? 'and' : 'or';
    return typed(
      context.flow.junction(kind, context.condition(left), () => context.condition(right)),
      BOOLEAN,
    );
  }
  const [a, b] = context.values([left, right]) as [Value, Value];
  if (RELATIONS.includes(operator)) return typed(relate(context, operator as Relation, a, b), BOOLEAN);
  return applyOperator(context, node, operator, a, b);
}

export function lowerUnary(context: Context, node: Node): Value {
  const [operator, operand] = [node.text[0], unbracketed(onlyChild(node))];
  if (operator === '-' && operand.type === 'integer_literal') return lowerNumber(context, operand, -1);
  const { expr, type } = context.value(operand);
  if (operator === '*' && !(type.item && context.crate.implements(type.item, 'Deref'))) return { expr, type };
  if (operator === '!' && type.kind === 'bool') return typed(not(expr), type);
  if (operator === '-' && type.kind === 'float') return typed(operation('float.neg', [expr]), type);
  if (!isInteger(type)) throw new Unsupported(`'${operator}' on ${type.name}`);
  return typed(
    operator === '!' ? complement(expr, type) : calculate('-', literal(0n), expr, type, 'traps', context.site(node)),
    type,
  );
}

function saturated(context: Context, node: Node, value: Expr, type: IntType): Expr {
  const { min, max } = rangeOf(type);
  // Both bounds are powers of two, and so exact.
  return share(value, (it) =>
    conditional(
      operation('float.isNaN', [it]),
      literal(0n),
      conditional(
        compare('<=', it, literal(Number(min))),
        literal(min),
        conditional(
          compare('>=', it, literal(Number(max + 1n))),
          literal(max),
          truncate(it, type, context.check(node)),
        ),
      ),
    ),
  );
}

export function cast(context: Context, node: Node, value: Value, type: RustType): Value {
  const { kind, name } = value.type;
  if (kind === type.kind && (kind === 'float' || kind === 'bool')) return value;
  if (kind === 'float' && isInteger(type)) return typed(saturated(context, node, value.expr, type), type);
  if (kind === 'int' || kind === 'bool') {
    if (isInteger(type)) return typed(fit(asNumber(value), type, 'wraps', context.site(node)), type);
    if (type.kind === 'float') return typed(operation('int.toFloat', [asNumber(value)]), type);
  }
  throw new Unsupported(`a conversion from ${name} to ${type.name}`);
}

/** A literal takes the type that it is cast to, also through signs and blocks, but not through other operators. */
function literalUnder(node: Node): Node | undefined {
  if (node.type === 'integer_literal') return /[iu]|^[\d_]+f/.test(node.text) ? undefined : node;
  const inner =
    /^(?:parenthesized_expression|unary_expression|block)$/.test(node.type) &&
    node.children.findLast(({ isNamed }) => isNamed);
  return inner ? literalUnder(inner) : undefined;
}

export function lowerCast(context: Context, node: Node): Value {
  const [operand, type] = [part(node, 'value'), context.type(part(node, 'type'))];
  const bare = literalUnder(operand);
  if (type.hole) context.inference.finally(() => context.refuse(node, 'a cast to a type that is not known'));
  else if (bare && isInteger(type)) context.inference.unify(context.hole(bare), type);
  return cast(context, node, context.value(operand), type);
}
