import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { EVERYTHING, type Item } from '../../diff/items.js';
import { treeForm } from '../../diff/tree-form.js';
import { descendantsOf, type File, type Node } from './file.js';
import type { Definition } from './front-end.js';

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
/** What names do not lead to: directives, imports, macros, and code that runs or applies by itself. */
const PERVASIVE =
  /^(?:preproc_(?!def|function_def)|package_|import_|use_|extern_|inner_attribute|macro_|comptime|expression_statement)/;
const SELF_STARTING = /^(?:init|panic)$/;

function wordsIn(nodes: readonly Node[]): string[] {
  const leaves = nodes
    .flatMap(descendantsOf)
    .filter(({ type, children }) => children.length === 0 && /identifier|preproc_arg|string_content/.test(type));
  return [...new Set(leaves.flatMap(({ text }) => text.match(WORD) ?? []))];
}

/** A function declares its name. Anything else is taken to declare every name in it, which can only make more depend on it. */
export function itemsOf(file: File, definitions: readonly Definition[]): Item[] {
  const all = childrenOf(file.tree.root);
  // A macro can be defined again, so it matters where a function stands.
  const dependsOnOrder = /#\s*(?:undef|pragma|include\s*")|macro_rules!/.test(file.source.text);
  const functions = new Map(definitions.map((definition) => [definition.node, definition]));
  return all.flatMap((node, at): Item[] => {
    if (node.type === 'attribute_item' || node.type === 'test') return [];
    const nodes = [
      ...all.slice(all.findLastIndex(({ type }, place) => place < at && type !== 'attribute_item') + 1, at),
      node,
    ];
    if (nodes.some(({ text }) => /^#\[\s*(?:cfg\(test\)|test)\s*\]$/.test(text))) return [];
    const [mentions, own] = [wordsIn(nodes), functions.get(node)];
    const directives = file.commentsAbove(node.start).flatMap(({ text }) => (text.startsWith('//go:') ? text : []));
    const isMethod = node.type === 'method_declaration';
    const startsItself =
      (own && SELF_STARTING.test(own.name)) ||
      (!own && mentions.length === 0) ||
      /\bconstructor\b/.test(node.text.slice(0, 80));
    const isPervasive = PERVASIVE.test(node.type) || startsItself;
    // A method may be called through an interface, by code that never names it.
    const receiver = isMethod ? wordsIn(childrenOf(node, 'receiver')) : [];
    return [
      {
        ...{ start: node.start, end: node.end, mentions, reachesOut: true },
        form: [...directives, ...nodes.map((each) => treeForm(each, file.comments))].join(),
        // Pasted tokens make names that no text holds.
        ...(node.text.includes('##') && { mentions: [EVERYTHING] }),
        declares: isPervasive ? [EVERYTHING] : own ? [own.name, ...receiver] : mentions,
        kind: own && !isPervasive && !dependsOnOrder ? 'function' : undefined,
      },
    ];
  });
}
