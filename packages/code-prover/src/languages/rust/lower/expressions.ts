import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { literal } from '../../../ir/build.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import { fieldOf, itemOf } from '../../compiled/values.js';
import { none } from '../library/optionals.js';
import { lowerSlice } from '../library/slices.js';
import { hasChild, onlyChild, segmentsOf, unbracketed } from '../source/syntax.js';
import { BOOLEAN, optionOf, typed, USIZE, type Value } from '../types/types.js';
import { lowerAssignment } from './assignments.js';
import { lowerBranching } from './branches.js';
import { lowerCall } from './calls.js';
import { type Context, GONE, NOTHING } from './context.js';
import { leaveWith, lowerExit, lowerTry } from './exits.js';
import { lowerArray, lowerByte, lowerNumber, lowerStruct, tuple } from './literals.js';
import { lowerJump, lowerLoop } from './loops.js';
import { lowerMacro } from './macros.js';
import { lowerBinary, lowerCast, lowerUnary } from './operators.js';
import { constantAt, entityAt } from './paths.js';

const REFUSED: Record<string, string> = {
  unsafe_block: 'an unsafe block',
  closure_expression: 'a closure that is not the argument of a known method',
  string_literal: 'a string',
  range_expression: 'a range as a value',
};

export function lowerPath(context: Context, node: Node): Value {
  const segments = segmentsOf(node);
  const entity = entityAt(context, segments);
  if (entity?.kind === 'outside' && entity.path === 'None') return none(optionOf(context.hole(node)));
  return (
    constantAt(context, segments) ?? context.refuse(node, `${node.text}, which is no variable or constant of this file`)
  );
}

function lowerIndex(context: Context, node: Node): Value {
  const [owner, index] = childrenOf(node) as [Node, Node];
  // The array is read after its index has run.
  if (descendantsOf(index).some(({ type }) => type.includes('assignment')))
    context.refuse(index, 'an assignment inside an index');
  if (unbracketed(index).type === 'range_expression')
    return lowerSlice(context, node, context.value(owner), unbracketed(index));
  const [items, at] = context.values([owner, index]) as [Value, Value];
  return itemOf(items, context.coerce(at, USIZE), context.check(node));
}

export function lowerExpression(context: Context, node: Node): Value {
  switch (node.type) {
    case 'integer_literal':
    case 'float_literal':
      return lowerNumber(context, node);
    case 'negative_literal':
      return lowerNumber(context, onlyChild(node), -1);
    case 'char_literal':
      return lowerByte(context, node);
    case 'boolean_literal':
      return typed(literal(node.text === 'true'), BOOLEAN);
    case 'unit_expression':
      return NOTHING;
    case 'self':
    case 'identifier':
    case 'scoped_identifier':
      return context.flow.lookup(node.text) ?? lowerPath(context, node);
    case 'parenthesized_expression':
      return context.value(onlyChild(node));
    case 'reference_expression':
      if (hasChild(node, 'mutable_specifier') || hasChild(node, 'raw'))
        context.refuse(node, 'a &mut reference or a pointer', 'pass the value, and return the new one');
      return context.value(part(node, 'value'));
    case 'tuple_expression':
      return tuple(context.values(childrenOf(node)));
    case 'array_expression':
      return lowerArray(context, node);
    case 'struct_expression':
      return lowerStruct(context, node);
    case 'field_expression':
      return fieldOf(context.value(part(node, 'value')), part(node, 'field').text);
    case 'index_expression':
      return lowerIndex(context, node);
    case 'unary_expression':
      return lowerUnary(context, node);
    case 'binary_expression':
      return lowerBinary(context, node);
    case 'type_cast_expression':
      return lowerCast(context, node);
    case 'assignment_expression':
    case 'compound_assignment_expr':
      return lowerAssignment(context, node);
    case 'call_expression':
      return lowerCall(context, node);
    case 'macro_invocation':
      return lowerMacro(context, node);
    case 'try_expression':
      return lowerTry(context, node);
    case 'return_expression': {
      const [value] = childrenOf(node);
      if (value) lowerExit(context, value);
      else leaveWith(context, node, NOTHING);
      return GONE;
    }
    case 'break_expression':
    case 'continue_expression':
      return lowerJump(context, node);
    case 'loop_expression':
    case 'while_expression':
    case 'for_expression':
      return lowerLoop(context, node);
    default:
      return lowerBranching(context, node, context.value) ?? context.refuse(node, REFUSED[node.type]);
  }
}
