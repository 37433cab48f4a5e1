import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../../diff/items.js';
import { treeForm } from '../../../diff/tree-form.js';
import { type File, type Node, part } from '../file.js';
import { attributesBefore, TEST_ATTRIBUTE } from '../pieces.js';
import { hookAt, nameOf, ownerAt, settingAt } from './parts.js';

const IDLE_ATTRIBUTE =
  /^#!?\[\s*(?:allow|warn|deny|forbid|expect|doc|inline|cold|must_use|deprecated|track_caller|non_exhaustive|derive|rustfmt|clippy)\b/;
/** These act on the whole program, even from an item that is new. */
const GLOBAL_ATTRIBUTE = /\b(?:global_allocator|panic_handler|link_section|[cd]tor)\b/;

const baseNameOf = ({ text }: Node): string => /(\w+)\s*(?:<|$)/.exec(text)?.[1] ?? text;

/** A method may take the place of the trait's own, or of a derived one. Nothing names a `Drop`. */
function ofImpl(node: Node, trait: Node): Part[] {
  const [name, type] = [baseNameOf(trait), baseNameOf(part(node, 'type'))];
  const head = `${name} for ${type}`;
  const methods = childrenOf(part(node, 'body')).filter((member) => member.type === 'function_item');
  const owner = name === 'Drop' ? type : head;
  // Functions are matched without their trait, so one could leave it unseen.
  const memberOf = (method: Node): Part => ({
    start: method.start,
    form: `${trait.text.replace(/\s/g, '')} for ${type} has ${nameOf(method)}`,
    isCovered: false,
  });
  return [ownerAt(node, head), ...methods.flatMap((each) => [memberOf(each), hookAt(each, nameOf(each), owner)])];
}

function ofAttribute(file: File, attribute: Node, node: Node): Part[] {
  const [name, { text }] = [nameOf(node), attribute];
  if (/^#\[\s*derive\b/.test(text))
    return (text.match(/\w+(?=\s*[,)])/g) ?? []).map((trait) => ownerAt(node, `${trait} for ${name}`));
  if (IDLE_ATTRIBUTE.test(text)) return [];
  const head = node.children.filter(({ field }) => field !== 'body').map((each) => treeForm(each, file.comments));
  const form = `${treeForm(attribute, file.comments)} ${name || head}`;
  return [settingAt(attribute, form, name && !GLOBAL_ATTRIBUTE.test(text) ? name : undefined)];
}

function ofList(file: File, list: Node): Part[] {
  return childrenOf(list).flatMap((node, at, all): Part[] => {
    const attributes = attributesBefore(all, at);
    if (node.type === 'attribute_item' || attributes.some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
    // A macro may make any item.
    if (/^(?:inner_attribute_item|macro_invocation|expression_statement)$/.test(node.type))
      return IDLE_ATTRIBUTE.test(node.text) ? [] : [settingAt(node, treeForm(node, file.comments))];
    const [trait, body] = [childOf(node, 'trait'), childOf(node, 'body')];
    return [
      ...(nameOf(node) ? [ownerAt(node, nameOf(node))] : []),
      ...attributes.flatMap((attribute) => ofAttribute(file, attribute, node)),
      ...(trait && body ? ofImpl(node, trait) : []),
      ...(body?.type === 'declaration_list' ? ofList(file, body) : []),
    ];
  });
}

export function hooksOfRust(file: File): Part[] {
  return ofList(file, file.tree.root);
}
