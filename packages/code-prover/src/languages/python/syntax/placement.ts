import type { SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import { childrenOf, descendants, hasToken, type Node } from './nodes.js';

type Problem = SyntaxTree['error'];

interface Around {
  /** The functions around a node, the innermost first. */
  functions: readonly Node[];
  isInFunction: boolean;
  isInLoop: boolean;
}

function problemOfParameters(list: Node): Problem {
  const seen = new Set<string>();
  let [hasDefault, isByKeyword] = [false, false];
  for (const parameter of childrenOf(list)) {
    const name = descendants(parameter).find(({ type }) => type === 'identifier')?.text;
    const isOptional = parameter.type.includes('default');
    isByKeyword ||= parameter.text.startsWith('*');
    if (name === undefined) continue;
    if (seen.has(name)) return { message: `two parameters are named ${name}`, start: parameter.start };
    if (hasDefault && !isOptional && !isByKeyword)
      return { message: 'a parameter without a default follows one that has one', start: parameter.start };
    seen.add(name);
    hasDefault ||= isOptional;
  }
  return undefined;
}

function isMisplaced({ type, isNamed }: Node, { functions: [inner, outer], isInFunction, isInLoop }: Around): boolean {
  if (type === 'break_statement' || type === 'continue_statement') return !isInLoop;
  if (type === 'return_statement' || (type === 'yield' && isNamed)) return !isInFunction;
  if (type === 'nonlocal_statement') return !(isInFunction ? outer : inner);
  return type === 'await' && isNamed && inner?.type === 'function_definition' && !hasToken(inner, 'async');
}

function aroundBody(node: Node, around: Around): Around {
  if (node.type === 'for_statement' || node.type === 'while_statement') return { ...around, isInLoop: true };
  if (node.type === 'class_definition') return { ...around, isInFunction: false, isInLoop: false };
  const isFunction = node.type === 'function_definition' || node.type === 'lambda';
  return isFunction ? { functions: [node, ...around.functions], isInFunction: true, isInLoop: false } : around;
}

/** The grammar accepts these, and Python's compiler does not. */
export function problemOfPlacement(
  node: Node,
  around: Around = { functions: [], isInFunction: false, isInLoop: false },
): Problem {
  if (isMisplaced(node, around))
    return { message: `'${node.children[0]?.text}' is not allowed here`, start: node.start };
  // An `await` makes a generator expression an async one, in any function.
  if (node.type === 'generator_expression') return undefined;
  let problem =
    node.type.endsWith('parameters') && node.type !== 'type_parameters' ? problemOfParameters(node) : undefined;
  for (const child of node.children)
    problem ??= problemOfPlacement(child, child.field === 'body' ? aroundBody(node, around) : around);
  return problem;
}
