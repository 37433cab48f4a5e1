import { descendantsOf, type Node } from '../../compiled/file.js';

export function child(node: Node, field: string): Node | undefined {
  return node.children.find((each) => each.field === field);
}

export function parts(node: Node, field: string): Node[] {
  return node.children.filter((each) => each.field === field);
}

export function hasModifier(node: Node, word: string): boolean {
  return parts(node, 'modifier').some(({ text }) => text === word);
}

export function unbracketed(node: Node): Node {
  return node.type === 'brackets' ? unbracketed(node.children[0] as Node) : node;
}

/** `@"a"` and `a` are the same name. */
export function nameOf({ text }: { text: string }): string {
  return text.startsWith('@"') ? text.slice(2, -1) : text;
}

/** The name that `a.b[i]` starts with. */
export function rootOf(node: Node): string | undefined {
  const inner = child(node, 'object') ?? (node.type === 'brackets' ? node.children[0] : undefined);
  return inner ? rootOf(inner) : node.type === 'identifier' ? nameOf(node) : undefined;
}

/** The names that are assigned anywhere in it. */
export function changedIn(node: Node): string[] {
  return descendantsOf(node).flatMap((each) => (each.field === 'target' ? (rootOf(each) ?? []) : []));
}
