import type { ClauseNode, Expression, TypeNode } from './ast.js';

export function childrenOf(node: Expression): Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'number':
    case 'duration':
    case 'regex':
    case 'name':
      return [];
    case 'list':
      return node.items;
    case 'object':
      return node.fields.map(({ value }) => value);
    case 'member':
      return [node.object];
    case 'index':
      return [node.object, node.index];
    case 'call':
      return [...(node.receiver ? [node.receiver] : []), ...node.args.map(({ value }) => value)];
    case 'unary':
    case 'old':
    case 'is':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    case 'quantifier':
      return [node.collection, node.body];
    case 'let':
      return [node.value, node.body];
  }
}

export function someNode(node: Expression, matches: (node: Expression) => boolean): boolean {
  return matches(node) || childrenOf(node).some((child) => someNode(child, matches));
}

/** The invariants written anywhere inside a type. */
export function invariantsIn(type: TypeNode | undefined): ClauseNode[] {
  switch (type?.kind) {
    case 'named':
      return type.args.flatMap(invariantsIn);
    case 'record':
      return [
        ...type.invariants,
        ...[...type.parents, ...type.fields.map((field) => field.type)].flatMap(invariantsIn),
      ];
    case 'optional':
      return invariantsIn(type.inner);
    case 'union':
      return type.options.flatMap(invariantsIn);
    case 'constrained':
      return [...invariantsIn(type.base), ...type.invariants];
    default:
      return [];
  }
}
