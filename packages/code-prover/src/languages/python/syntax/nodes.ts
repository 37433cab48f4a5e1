import { childOf, childrenOf, type SyntaxNode } from '@isl-lang/source-syntax/tree-sitter';
import { Unsupported } from '../../../ir/unsupported.js';

export type Node = SyntaxNode;
export { childOf, childrenOf };

/** A child that the grammar requires: by its role, or by its place among the named ones. */
export function part(node: Node, which: string | number): Node {
  const child = typeof which === 'string' ? childOf(node, which) : childrenOf(node).at(which);
  if (!child) throw new Unsupported(`this form of ${describe(node)}`);
  return child;
}

export function describe({ type }: Node): string {
  return type.replaceAll('_', ' ');
}

export function hasToken(node: Node, token: string): boolean {
  return node.children.some((child) => !child.isNamed && child.type === token);
}

export function unparenthesized(node: Node): Node {
  const isGroup = node.type === 'parenthesized_expression' || node.type === 'tuple_pattern';
  return isGroup && node.children.length === 3 ? unparenthesized(part(node, 0)) : node;
}

/** The node and all below it, in the order of the source. */
export function descendants(node: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const visit = (next: Node): void => {
    found.push(next);
    if (next === node || enters(next)) next.children.forEach(visit);
  };
  visit(node);
  return found;
}

export function namesIn(node: Node): string[] {
  return descendants(node).flatMap(({ type, field, text }) =>
    type === 'identifier' && field !== 'attribute' ? [text] : [],
  );
}

export function isLoop(node: Node | undefined): boolean {
  return node?.type === 'for_statement' || node?.type === 'while_statement';
}

export function isString(node: Node): boolean {
  return node.type === 'string' || node.type === 'concatenated_string';
}

/** The string of a statement that is nothing else. */
export function docstringOf(statement: Node | undefined): Node | undefined {
  const [only, ...rest] = statement?.type === 'expression_statement' ? statement.children : [];
  return only?.type === 'string' && rest.length === 0 ? only : undefined;
}

export interface Arguments {
  positional: Node[];
  keywords: Map<string, Node>;
}

/** Of a call's parentheses, or a class's. */
export function argumentsIn(list: Node | undefined): Arguments {
  const found: Arguments = { positional: [], keywords: new Map() };
  for (const node of list?.type === 'generator_expression' ? [list] : list ? childrenOf(list) : []) {
    if (node.type.endsWith('_splat'))
      throw new Unsupported('unpacked arguments', undefined, 'pass the arguments one by one');
    const keyword = node.type === 'keyword_argument' ? part(node, 'name').text : undefined;
    if (keyword === undefined ? found.keywords.size > 0 : found.keywords.has(keyword))
      throw new Unsupported('a repeated or misplaced argument');
    if (keyword === undefined) found.positional.push(node);
    else found.keywords.set(keyword, part(node, 'value'));
  }
  return found;
}

/** The owner and the name, if `node` calls `owner.name`. */
export function methodCall(node: Node): { owner: Node; name: string } | undefined {
  const callee = node.type === 'call' ? part(node, 'function') : undefined;
  return callee?.type === 'attribute'
    ? { owner: part(callee, 'object'), name: part(callee, 'attribute').text }
    : undefined;
}
