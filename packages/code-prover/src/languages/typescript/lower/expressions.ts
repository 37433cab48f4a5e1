import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { absent, and, literal, not, or, type Relation, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { BOOL, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { describe, isErased, isFunction, type Node } from '../source/syntax.js';
import { hintFrom } from '../types/declared.js';
import { allowsUndefined, ensureSmall, innerOf, isExact, NEVER } from '../types/shapes.js';
import { call } from './calls.js';
import { equals, hasField, order } from './comparisons.js';
import type { Context } from './context.js';
import {
  absenceOf,
  after,
  coerce,
  convert,
  either,
  isAbsent,
  knownPresent,
  required,
  truthy,
  UNDEFINED,
} from './conversions.js';
import { arrayLiteral, objectLiteral } from './literals.js';
import { member } from './members.js';
import { nameValue } from './names.js';
import { arithmetic, asText, concatenate, unary } from './operators.js';

/** `a ?? b`, `a || b` or `a && b`, as a value. */
export function logical(context: Context, operator: string, left: Expr, right: Expr, node: Node): Expr {
  const isPlain = left.type.kind !== 'optional';
  if (operator === '??' && isPlain) return left;
  if (left.type.kind === 'bool' && right.type.kind === 'bool') return (operator === '&&' ? and : or)(left, right);
  return share(left, (it) => {
    if (operator === '??') return either(context, isAbsent(it), right, knownPresent(context, it, node), node);
    const isTruthy = truthy(context, it, node);
    if (operator === '||') return either(context, isTruthy, knownPresent(context, it, node), right, node);
    const isObject = /array|record/.test(innerOf(it.type).kind);
    if (isObject && isPlain) return right;
    return either(context, isTruthy, right, isObject ? absenceOf(it, NEVER) : it, node);
  });
}

function binary(context: Context, node: Syntax.BinaryExpression | Syntax.PrivateInExpression): Expr {
  const { operator } = node;
  if (operator === 'instanceof')
    throw context.refusal(node, "'instanceof'", 'test a field that tells the objects apart');
  const [left, right] = [lower(context, node.left), lower(context, node.right)];
  if (operator === 'in') return hasField(context, left, required(context, right, node.right), node);
  if (/^[<>]=?$/.test(operator)) return order(context, operator as Relation, left, right, node);
  if (!/^[!=]=/.test(operator))
    return arithmetic(context, operator, { value: left, node: node.left }, { value: right, node: node.right }, node);
  const isEqual = equals(context, left, right, node, operator.length === 2);
  return operator.startsWith('!') ? not(isEqual) : isEqual;
}

/** The `?.` that is evaluated first, among those not yet tested. */
function firstOptionalLink(context: Context, node: Node): Syntax.MemberExpression | undefined {
  if (node.type === 'TSNonNullExpression') return firstOptionalLink(context, node.expression);
  if (node.type === 'CallExpression') return firstOptionalLink(context, node.callee);
  if (node.type !== 'MemberExpression') return undefined;
  return firstOptionalLink(context, node.object) ?? (node.optional && !context.passed.has(node) ? node : undefined);
}

function chain(context: Context, node: Node, hint?: Type): Expr {
  const link = firstOptionalLink(context, node);
  if (!link) return lower(context, node, hint);
  const rest = (owner: Expr): Expr => context.given(link.object, owner, () => chain(context, node, hint));
  const owner = lower(context, link.object);
  context.passed.add(link);
  try {
    if (owner.type.kind !== 'optional') return rest(owner);
    return share(owner, (it) => either(context, isAbsent(it), UNDEFINED, rest(knownPresent(context, it, link)), node));
  } finally {
    context.passed.delete(link);
  }
}

function template(context: Context, { quasis, expressions }: Syntax.TemplateLiteral): Expr {
  return quasis.reduce((text: Expr, quasi, at) => {
    const node = expressions[at];
    const start = concatenate(text, literal(quasi.value.cooked ?? ''));
    return node ? concatenate(start, asText(context, { value: lower(context, node), node })) : start;
  }, literal(''));
}

/** `as`, `!` and `satisfies` change no value. A cast only tells the shape of a literal. */
function erased(context: Context, node: Node & { expression: Node }, hint?: Type): Expr {
  const isCast = node.type === 'TSAsExpression' || node.type === 'TSTypeAssertion';
  const isLiteral = /^(Array|Object)Expression$/.test(node.expression.type);
  const cast = isCast && isLiteral ? hintFrom(context.script, node.typeAnnotation) : undefined;
  const value = lower(context, node.expression, hint ?? cast);
  const { type } = value;
  if (hint || cast?.kind !== 'record' || type.kind !== 'record' || !isExact(type)) return value;
  const isComplete = [...cast.fields].every(([name, part]) => type.fields.has(name) || allowsUndefined(part));
  return isComplete && [...type.fields.keys()].every((name) => cast.fields.has(name))
    ? convert(context, value, cast, node)
    : value;
}

function lowerNode(context: Context, node: Node, hint?: Type): Expr {
  if (isErased(node)) return erased(context, node, hint);
  switch (node.type) {
    case 'Literal':
      if ('regex' in node)
        throw context.refusal(node, 'a regular expression', 'use ===, includes, startsWith or endsWith');
      return node.value === null ? absent(null, NEVER) : literal(node.value);
    case 'TemplateLiteral':
      return template(context, node);
    case 'Identifier':
    case 'ThisExpression':
      return nameValue(context, node);
    case 'MemberExpression':
      return member(context, node, hint);
    case 'ChainExpression':
      return chain(context, node.expression, hint);
    case 'CallExpression':
    case 'NewExpression':
      return call(context, node, hint);
    case 'ArrayExpression':
      return arrayLiteral(context, node, hint && innerOf(hint));
    case 'ObjectExpression':
      return objectLiteral(context, node, hint && innerOf(hint));
    case 'UnaryExpression':
      return unary(context, node);
    case 'BinaryExpression':
      return binary(context, node);
    case 'LogicalExpression':
      return logical(context, node.operator, lower(context, node.left, hint), lower(context, node.right, hint), node);
    case 'ConditionalExpression': {
      const test = condition(context, node.test);
      return either(context, test, lower(context, node.consequent, hint), lower(context, node.alternate, hint), node);
    }
    case 'SequenceExpression':
      return node.expressions.map((part) => lower(context, part)).reduceRight((rest, first) => after(first, rest));
    case 'AssignmentExpression':
    case 'UpdateExpression':
      throw context.refusal(node, 'an assignment inside an expression', 'make it a statement of its own');
    default:
      throw context.refusal(node, isFunction(node) ? 'a function used as a value' : describe(node));
  }
}

/** `hint` is the declared type of the place that the value goes to. It shapes literals, and converts nothing else. */
export function lower(context: Context, node: Node, hint?: Type): Expr {
  try {
    const value = context.evaluated.get(node) ?? lowerNode(context, node, hint);
    ensureSmall(value.type);
    return value;
  } catch (thrown) {
    throw thrown instanceof Unsupported && !thrown.site
      ? context.refusal(node, thrown.construct, thrown.suggestion)
      : thrown;
  }
}

export function lowerAs(context: Context, node: Node, type: Type): Expr {
  if (node.type !== 'ConditionalExpression' || context.evaluated.has(node))
    return coerce(context, lower(context, node, type), type, node);
  const test = condition(context, node.test);
  return either(context, test, lowerAs(context, node.consequent, type), lowerAs(context, node.alternate, type), node);
}

/** Whether the value is truthy. The sides of `&&` and `||` then need not have one type. */
export function condition(context: Context, node: Node): Expr {
  if (node.type === 'LogicalExpression' && node.operator !== '??')
    return (node.operator === '&&' ? and : or)(condition(context, node.left), condition(context, node.right));
  const test = truthy(context, lower(context, node), node);
  return test.type === NEVER ? { ...test, type: BOOL } : test;
}
