import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../../diff/items.js';
import { treeForm } from '../../../diff/tree-form.js';
import { descendantsOf, type File, type Node } from '../file.js';
import { hookAt, nameOf, ownerAt, settingAt } from './parts.js';

/** What the standard library looks for in a type, and in the root file. */
const METHODS = /^(?:format|formatNumber|jsonStringify|jsonParse|jsonParseFromValue)$/;
const SETTINGS = /^(?:panic|std_options)$/;

const targetOf = (node: Node): string => nameOf(childOf(node, 'target') ?? node);

function ofType(node: Node): Part[] {
  const value = node.type === 'declaration' ? childOf(node, 'value') : undefined;
  const members = value ? childrenOf(value, 'member') : [];
  const methods = members.filter((member) => member.type === 'function' && METHODS.test(nameOf(member)));
  const owner = targetOf(node);
  return members.length > 0 ? [ownerAt(node, owner), ...methods.map((each) => hookAt(each, nameOf(each), owner))] : [];
}

export function hooksOfZig({ tree, comments }: File): Part[] {
  const top = childrenOf(tree.root);
  const isSought = (node: Node): boolean =>
    /^pub\b/.test(node.text) && [SETTINGS, METHODS].some((names) => names.test(targetOf(node)));
  const exporters = top.filter(({ text }) => /^comptime\b/.test(text) && text.includes('@export'));
  return [
    ...descendantsOf(tree.root).flatMap(ofType),
    ...top.filter(isSought).map((node) => hookAt(node, targetOf(node))),
    ...exporters.map((node) => settingAt(node, treeForm(node, comments))),
  ];
}
