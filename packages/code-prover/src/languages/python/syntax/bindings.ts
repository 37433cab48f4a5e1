import { childOf, childrenOf, descendants, methodCall, type Node, part } from './nodes.js';

const SCOPES = new Set(['function_definition', 'class_definition', 'lambda']);

/** The nodes of one scope, without those of the functions and classes in it. */
export function nodesInScope(body: Node): Node[] {
  return descendants(body, ({ type }) => !SCOPES.has(type));
}

function leavesOf(target: Node | undefined): Node[] {
  if (!target) return [];
  return ['identifier', 'attribute', 'subscript'].includes(target.type)
    ? [target]
    : childrenOf(target).flatMap(leavesOf);
}

function capturesIn(pattern: Node): Node[] {
  if (pattern.type === 'dotted_name') return pattern.children.length === 1 ? pattern.children : [];
  if (pattern.type === 'identifier') return [pattern];
  const startsWithName = pattern.type === 'class_pattern' || pattern.type === 'keyword_pattern';
  return pattern.children.slice(startsWithName ? 1 : 0).flatMap(capturesIn);
}

/** The names, attributes and items that this very node stores to or deletes. */
export function targetsOf(node: Node): Node[] {
  switch (node.type) {
    case 'assignment':
    case 'augmented_assignment':
    case 'for_statement':
      return leavesOf(childOf(node, 'left'));
    case 'for_in_clause':
      // Its names are the comprehension's own.
      return leavesOf(childOf(node, 'left')).filter(({ type }) => type !== 'identifier');
    case 'type_alias_statement':
      return leavesOf(childOf(node, 'left')).slice(0, 1);
    case 'named_expression':
    case 'function_definition':
    case 'class_definition':
      return leavesOf(childOf(node, 'name'));
    case 'as_pattern_target':
    case 'delete_statement':
      return node.children.length === 0 ? [{ ...node, type: 'identifier' }] : leavesOf(node);
    case 'import_statement':
    case 'import_from_statement':
      return childrenOf(node, 'name').map((name) => childOf(name, 'alias') ?? part(name, 0));
    case 'case_clause':
      return node.children.filter(({ type }) => type === 'case_pattern').flatMap(capturesIn);
    default:
      return [];
  }
}

export interface Binding {
  name: Node;
  /** The assignment, definition or import. */
  by: Node;
}

export function bindingsIn(body: Node): Map<string, Binding[]> {
  const bindings = new Map<string, Binding[]>();
  for (const by of nodesInScope(body)) {
    for (const name of targetsOf(by).filter(({ type }) => type === 'identifier')) {
      if (!bindings.get(name.text)?.push({ name, by })) bindings.set(name.text, [{ name, by }]);
    }
  }
  return bindings;
}

const RESIZING_METHODS = new Set(['append', 'extend', 'pop']);

export interface Changes {
  /** Names that are assigned, or whose object is changed in any way. */
  all: Set<string>;
  /** Those of them that may get another length. */
  resized: Set<string>;
  /** Those whose object may be changed in place. */
  mutated: Set<string>;
}

export function changesIn(code: Node): Changes {
  const changes: Changes = { all: new Set(), resized: new Set(), mutated: new Set() };
  const note = (name: Node | undefined, ...kinds: (keyof Changes)[]): void => {
    if (name?.type === 'identifier') for (const kind of ['all' as const, ...kinds]) changes[kind].add(name.text);
  };
  for (const node of nodesInScope(code)) {
    const method = methodCall(node);
    if (method && RESIZING_METHODS.has(method.name)) note(method.owner, 'resized', 'mutated');
    for (const target of targetsOf(node)) {
      note(target, 'resized', node.type === 'augmented_assignment' ? 'mutated' : 'all');
      note(target.children[0], 'mutated');
    }
  }
  return changes;
}
