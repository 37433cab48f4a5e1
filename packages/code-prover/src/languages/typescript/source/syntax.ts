import { childNodes, type Syntax } from '@isl-lang/source-syntax/javascript';

export type Node = Syntax.Node;
export type NodeOf<Kind extends Node['type']> = Node & { type: Kind };
export type FunctionNode = Syntax.Function | Syntax.ArrowFunctionExpression;
export type Member = Syntax.MemberExpression;
export type Call = Syntax.CallExpression | Syntax.NewExpression;

const ERASED = [
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSNonNullExpression',
  'TSTypeAssertion',
  'TSInstantiationExpression',
] as const;

/** Whether it only speaks to the type checker, and leaves its operand as it is. */
export function isErased(node: Node): node is NodeOf<(typeof ERASED)[number]> {
  return (ERASED as readonly string[]).includes(node.type);
}

export function bare(node: Node): Node {
  return isErased(node) ? bare(node.expression) : node;
}

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node?.type ?? '');
}

export function isClass(node: Node | undefined): node is Syntax.Class {
  return node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';
}

export function isLoop({ type }: Node): boolean {
  return /^(For|ForOf|ForIn|While|DoWhile)Statement$/.test(type);
}

export function isForEach(node: Node): boolean {
  if (node.type === 'ExpressionStatement') return isForEach(node.expression);
  const callee = node.type === 'CallExpression' ? bare(node.callee) : undefined;
  return callee?.type === 'MemberExpression' && keyOf(callee) === 'forEach';
}

/** The name of a property or a member, unless it takes evaluation. A private one begins with `#`. */
export function keyOf(owner: { computed: boolean } & ({ key: Node } | { property: Node })): string | undefined {
  const key = 'key' in owner ? owner.key : owner.property;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier') return owner.computed ? undefined : key.name;
  return key.type === 'Literal' && !('regex' in key) ? String(key.value) : undefined;
}

export function nameOf(node: Syntax.ModuleExportName): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

/** The identifiers that a pattern declares. */
export function namesIn(pattern: Node | null): NodeOf<'Identifier'>[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'TSParameterProperty':
      return namesIn(pattern.parameter);
    case 'Property':
      return namesIn(pattern.value);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap(namesIn);
    default:
      return [];
  }
}

/** The node and all that is inside it. */
export function nodesIn(node: Node, entersFunctions: boolean): Node[] {
  const children = childNodes(node).filter((child) => entersFunctions || !isFunction(child));
  return [node, ...children.flatMap((child) => nodesIn(child, entersFunctions))];
}

export function statementsOf(node: Node): readonly Node[] {
  return node.type === 'BlockStatement' ? node.body : [node];
}

/** "a try statement", from `TryStatement`. */
export function describe({ type }: Node): string {
  const words = type.replace(/^(TS|JSX)/, '').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return `${/^[AEIO]/.test(words) ? 'an' : 'a'} ${type.startsWith('JSX') ? 'JSX ' : ''}${words.toLowerCase()}`;
}
