import type { Expression, ExpressionOf } from '@isl-lang/isl-parser';
import * as smt from '../../terms/index.js';
import type { Encoder } from './encoder.js';
import { itemAt, listOf, someItem, total } from './lists.js';
import { calculate, equal, order, writtenEqual } from './operators.js';
import { encodeContains, mayDiffer, smallNumber } from './references.js';
import { keyOf, meaningOf, type Scope, withVariable } from './scope.js';
import { constant } from './validity.js';
import {
  allOf,
  anyOf,
  decimal,
  each,
  GUESS,
  is,
  just,
  NULL,
  negation,
  number,
  only,
  type Shape,
  UNKNOWN,
  union,
  type Value,
  ZERO,
} from './value.js';

export const MAX_DEPTH = 3;
const MAX_LIST_LENGTH = 200;

function encodeBinary({ operator, left, right }: ExpressionOf<'binary'>, scope: Scope, encoder: Encoder): Value {
  const test = (node: Expression): Value => encoder.test(node, scope);
  const operands = (): [Value, Value] => [encoder.encode(left, scope), encoder.encode(right, scope)];
  switch (operator) {
    case 'and':
      return allOf(test(left), test(right));
    case 'or':
      return anyOf(test(left), test(right));
    case 'implies':
      return anyOf(negation(test(left)), test(right));
    case 'iff':
      return equal(test(left), test(right));
    case 'xor':
      return negation(equal(test(left), test(right)));
    case '==':
      return writtenEqual(...operands(), mayDiffer([left, right], scope));
    case '!=':
      return negation(writtenEqual(...operands(), mayDiffer([left, right], scope)));
    case '<':
    case '<=':
    case '>':
    case '>=':
      return order(operator, ...operands());
    case 'in':
      return encodeContains(right, left, scope, encoder);
    case '??': {
      const [first, fallback] = operands();
      return each(first, (shape) => (shape.kind === 'null' ? fallback : just(shape)));
    }
    default:
      return calculate(operator, ...operands());
  }
}

function branch(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  return union(only(is(condition, 'true'), whenTrue), only(is(condition, 'false'), whenFalse));
}

function encodeQuantifier(node: ExpressionOf<'quantifier'>, scope: Scope, encoder: Encoder): Value {
  const { operator, collection, body } = node;
  if (scope.depth >= MAX_DEPTH || operator === 'filter' || operator === 'map' || operator === 'find') return GUESS;
  const [key, { binds }] = [keyOf(collection, scope), meaningOf(scope, node)];
  return each(encoder.encode(collection, scope), (list: Shape): Value => {
    if (list.kind !== 'list') return UNKNOWN;
    // A long written list uses up the depth, so that nested ones cannot multiply.
    const depth = list.reach > 8 ? MAX_DEPTH : scope.depth + 1;
    const at = (value: Value, index: number): Scope =>
      withVariable({ ...scope, depth }, binds, { key: `${key}[${index}]`, value });
    const test = (item: Value, index: number): Value => encoder.test(body, at(item, index));
    if (operator === 'sum') return total(list, (item, index) => encoder.encode(body, at(item, index)));
    if (operator === 'count') return total(list, (item, index) => branch(test(item, index), constant(1), constant(0)));
    const found = someItem(list, operator === 'all' ? (item, index) => negation(test(item, index)) : test);
    return operator === 'any' ? found : negation(found);
  });
}

function encodeIndex({ object, index }: ExpressionOf<'index'>, scope: Scope, encoder: Encoder): Value {
  const position = smallNumber(index, MAX_LIST_LENGTH);
  return each(encoder.encode(object, scope), (shape: Shape): Value => {
    if (shape.kind === 'list' && position !== undefined) return itemAt(shape, position);
    if (shape.kind === 'record' && index.kind === 'literal' && typeof index.value === 'string')
      return shape.field(index.value);
    return ['list', 'record', 'string', 'instant'].includes(shape.kind) ? GUESS : UNKNOWN;
  });
}

/** Two spellings of a date may be equal, and SMT-LIB lacks the last planes of Unicode. */
function isPlainText(literal: string): boolean {
  return !/^.{4}-..-..|[\u{30000}-\u{10ffff}]/su.test(literal);
}

/** Encodes a node that is no reference. */
export function encodeExpression(node: Expression, scope: Scope, encoder: Encoder): Value {
  const encode = (child: Expression): Value => encoder.encode(child, scope);
  switch (node.kind) {
    case 'literal':
      if (typeof node.value === 'string' && !isPlainText(node.value)) return GUESS;
      return node.value === null ? NULL : constant(node.value);
    case 'number':
      return number(decimal(node.text));
    case 'duration':
      return just({ kind: 'duration', term: decimal(node.text, node.unitMs) });
    case 'list':
      return node.items.length > MAX_LIST_LENGTH ? GUESS : listOf(node.items.map(encode));
    case 'index':
      return encodeIndex(node, scope, encoder);
    case 'unary':
      if (node.operator === 'not') return negation(encoder.test(node.operand, scope));
      return each(encode(node.operand), (shape) =>
        shape.kind === 'number' || shape.kind === 'duration'
          ? just({ ...shape, term: smt.sub(ZERO, shape.term) })
          : UNKNOWN,
      );
    case 'binary':
      return encodeBinary(node, scope, encoder);
    case 'conditional':
      return branch(encoder.test(node.condition, scope), encode(node.whenTrue), encode(node.whenFalse));
    case 'quantifier':
      return encodeQuantifier(node, scope, encoder);
    case 'let': {
      const binding = { key: keyOf(node.value, scope), value: encode(node.value) };
      return encoder.encode(node.body, withVariable(scope, meaningOf(scope, node).binds, binding));
    }
    case 'old':
      return encoder.encode(node.operand, { ...scope, phase: 'before' });
    default:
      return GUESS;
  }
}
