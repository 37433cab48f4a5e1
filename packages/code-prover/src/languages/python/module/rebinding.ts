import { targetsOf } from '../syntax/bindings.js';
import type { ParsedFile } from '../syntax/file.js';
import { textIn } from '../syntax/literals.js';
import { childrenOf, type Node, part } from '../syntax/nodes.js';

/** The ways in which a file gives names new values behind the back of its top-level statements. */
export interface Rebinding {
  /** Module-level names, each with the place that may change it. */
  names: Map<string, Node>;
  /** Attributes of any module or class. */
  attributes: Map<string, Node>;
  /** A place that may change any of them. */
  anything?: Node;
}

const REACHES_MODULES = ['builtins', '__builtins__', 'modules', 'import_module', '__import__', '__main__'];
const NAMESPACES = ['globals', '__dict__', '__globals__', '__builtins__', 'f_globals'];

function isOnSelf(node: Node | undefined): boolean {
  return node?.type === 'identifier' && node.text === 'self';
}

export function rebindingIn(file: ParsedFile): Rebinding {
  const found: Rebinding = { names: new Map(), attributes: new Map() };
  const setAttribute = (owner: Node | undefined, name: string | undefined, place: Node): void => {
    if (isOnSelf(owner)) return;
    if (name === undefined) found.anything ??= place;
    else found.attributes.set(name, place);
    // Such as the `__code__` or the `__defaults__` of a function.
    if (owner && name?.startsWith('__')) found.names.set(owner.text, place);
  };
  for (const node of file.nodes) {
    if (node.type === 'global_statement') for (const { text } of childrenOf(node)) found.names.set(text, node);
    for (const target of targetsOf(node).filter(({ type }) => type === 'attribute'))
      setAttribute(part(target, 'object'), part(target, 'attribute').text, target);
    if (node.type !== 'call') continue;
    const [callee, [first, second]] = [part(node, 'function').text, childrenOf(part(node, 'arguments'))];
    if (/(^|\.)(__)?(set|del)attr(__)?$/.test(callee)) setAttribute(first, textIn(second), node);
    if (callee === 'exec' || (callee === 'vars' && !isOnSelf(first))) found.anything ??= node;
    if (callee === 'locals' && file.parentOf(node)?.type === 'subscript') found.anything ??= node;
  }
  for (const mention of NAMESPACES.flatMap((name) => file.mentionsOf(name))) {
    const parent = file.parentOf(mention) as Node;
    if (isOnSelf(parent.children[0])) continue;
    const namespace = mention.field === 'function' || mention.field === 'attribute' ? parent : mention;
    const user = file.parentOf(namespace) as Node;
    const name = user.type === 'subscript' ? textIn(part(user, 'subscript')) : undefined;
    setAttribute(undefined, name, user);
    if (name !== undefined) found.names.set(name, user);
  }
  if (REACHES_MODULES.some((name) => file.mentionsOf(name).length > 0))
    for (const [name, place] of found.attributes) found.names.set(name, place);
  return found;
}
