import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { share, TRUE } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { type Node, part } from '../compiled/file.js';
import type { Typed } from '../compiled/types.js';
import type { Expressions } from './expressions.js';
import { ERROR } from './numbers.js';

const MAKERS = ['errors.New', 'fmt.Errorf'];

function calls(expressions: Expressions, node: Node | undefined, names: readonly string[]): boolean {
  return node?.type === 'call_expression' && names.includes(expressions.outerName(part(node, 'function')) ?? '');
}

/** Whether it makes an error, or is a package variable that holds one. */
export function isNewError(expressions: Expressions, node: Node): boolean {
  const { flow, names } = expressions;
  const isOuter = node.type === 'identifier' && !flow.lookup(node.text);
  return calls(expressions, isOuter ? names.initialOf(node.text) : node, MAKERS);
}

/** The text of a message is not modelled, but what goes into it is evaluated. */
export function partsOfMessage(expressions: Expressions, node: Node): Expr[] {
  if (calls(expressions, node, [...MAKERS, 'fmt.Sprintf']))
    return childrenOf(part(node, 'arguments')).flatMap((arg) => partsOfMessage(expressions, arg));
  const isInert = node.type === 'nil' || node.type.endsWith('string_literal') || isNewError(expressions, node);
  return isInert ? [] : [expressions.as(node).expr];
}

export function newError(expressions: Expressions, node: Node): Typed {
  return {
    type: ERROR,
    expr: partsOfMessage(expressions, node).reduceRight((rest, each) => share(each, () => rest), TRUE),
  };
}
