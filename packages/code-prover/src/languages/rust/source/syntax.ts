import { childOf, childrenOf, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import { Unsupported } from '../../../ir/unsupported.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';

export const ATTRIBUTES = /#\[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]/g;

export const PANICS = /^(?:panic|unreachable|todo|unimplemented|(?:debug_)?assert(?:_eq|_ne)?)$/;

export function hasChild({ children }: Node, type: string): boolean {
  return children.some((child) => child.type === type);
}

export function onlyChild(node: Node): Node {
  const [child] = childrenOf(node);
  if (child) return child;
  throw new Unsupported(`an empty ${node.type.replaceAll('_', ' ')}`);
}

export function unbracketed(node: Node): Node {
  return node.type === 'parenthesized_expression' ? unbracketed(onlyChild(node)) : node;
}

export function labelOf(node: Node): string | undefined {
  return node.children.find(({ type }) => type === 'label')?.text;
}

export function segmentsOf(node: Node): string[] {
  if (node.type === 'bracketed_type') return segmentsOf(onlyChild(node));
  if (/^scoped_(?:type_)?identifier$/.test(node.type)) {
    const path = childOf(node, 'path');
    return [...(path ? segmentsOf(path) : ['']), part(node, 'name').text];
  }
  if (node.children.length === 0) return [node.text];
  throw new Unsupported(`the path ${node.text}`);
}

/** The members of a list, each with the attributes before it. */
export function attributed(list: Node): { node: Node; attributes: Node[] }[] {
  const pending: Node[] = [];
  return childrenOf(list).flatMap((node) => {
    if (node.type !== 'attribute_item') return { node, attributes: pending.splice(0) };
    pending.push(node);
    return [];
  });
}

export function isGeneric(node: Node): boolean {
  const parameters = childOf(node, 'type_parameters');
  return !!parameters && childrenOf(parameters).some(({ type }) => type !== 'lifetime_parameter');
}

export function typeArgumentsOf(node: Node): Node[] {
  const list = childOf(node, 'type_arguments');
  return list ? childrenOf(list).filter(({ type }) => type !== 'lifetime') : [];
}

export interface MethodCall {
  node: Node;
  receiver: Node;
  name: string;
  args: Node[];
  typeArguments: Node[];
}

export function methodCallOf(node: Node): MethodCall | undefined {
  if (node.type !== 'call_expression') return undefined;
  const callee = part(node, 'function');
  const member = callee.type === 'generic_function' ? part(callee, 'function') : callee;
  if (member.type !== 'field_expression') return undefined;
  const [receiver, { text: name }] = [part(member, 'value'), part(member, 'field')];
  return { node, receiver, name, args: childrenOf(part(node, 'arguments')), typeArguments: typeArgumentsOf(callee) };
}

/** The grammar leaves a macro's arguments as tokens. This reads them in a frame, and keeps their places in the file. */
export function reparsed(parse: Parse, macro: Node, frame: 'list' | 'match'): Node {
  const tokens = macro.children.at(-1) as Node;
  const comma = tokens.children.find(({ type }) => type === ',');
  const inside = tokens.text.slice(1, -1);
  const at = comma ? comma.start - tokens.start - 1 : 0;
  const [before, text] =
    frame === 'list'
      ? ['fn f(){[', `${inside}]}`]
      : ['fn f(){match ', `${inside.slice(0, at)}{${inside.slice(at + 1).replace(/,\s*$/, '')}=>true,_=>false}}`];
  const { root, error } = parse(before + text);
  const nodes = descendantsOf(root);
  const found = nodes.find(({ type }) => type === (frame === 'list' ? 'array_expression' : 'match_expression'));
  if (error || !found) throw new Unsupported(`these arguments of ${part(macro, 'macro').text}!`);
  const offset = tokens.start + 1 - before.length;
  for (const node of nodes) [node.start, node.end] = [node.start + offset, node.end + offset];
  return found;
}
