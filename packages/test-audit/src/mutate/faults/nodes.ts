import { childNodes, type Syntax } from '@isl-lang/source-syntax/javascript';

export type FunctionNode = Syntax.Function | Syntax.ArrowFunctionExpression;

export function isFunction(node: Syntax.Node): node is FunctionNode {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node.type);
}

export function isDirective(node: Syntax.Node): boolean {
  return node.type === 'ExpressionStatement' && typeof node.directive === 'string';
}

/** The node and all below it, in the order of the source. */
export function* descendantsOf(node: Syntax.Node): Generator<Syntax.Node> {
  yield node;
  for (const child of childNodes(node)) yield* descendantsOf(child);
}

export function contains(outer: Syntax.Span, inner: Syntax.Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function nameOf(node: Syntax.Node | null | undefined): string | undefined {
  return node?.type === 'Identifier' || node?.type === 'PrivateIdentifier' ? node.name : undefined;
}

/** The module that an import, or a call of `require` or `import`, loads. */
export function moduleOf(node: Syntax.Node): string | undefined {
  const isRequire = node.type === 'CallExpression' && nameOf(node.callee) === 'require';
  const isImport = node.type === 'ImportDeclaration' || node.type === 'ImportExpression';
  const source = isRequire ? node.arguments[0] : isImport ? node.source : undefined;
  return source?.type === 'Literal' && typeof source.value === 'string' ? source.value : undefined;
}

/** The name of the innermost function that has one. */
export function functionNameIn(ancestors: readonly Syntax.Node[]): string | undefined {
  const nameAt = (node: Syntax.Node, at: number): string | undefined => {
    const parent = ancestors[at + 1];
    if (!isFunction(node) || !parent) return undefined;
    return nameOf(node.id) ?? nameOf('key' in parent ? parent.key : 'id' in parent ? parent.id : undefined);
  };
  return ancestors.map(nameAt).find(Boolean);
}
