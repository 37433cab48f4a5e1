import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { EVERYTHING, type Item } from '../../diff/items.js';
import { treeForm } from '../../diff/tree-form.js';
import { descendantsOf, type File, type Node } from './file.js';
import type { Definition } from './front-end.js';

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
/** What names do not lead to: directives, imports, macros, the fields of a Zig file, and code that runs by itself. */
const PERVASIVE =
  /^(?:preproc_(?!def|function_def)|package_|import_|use_|extern_|inner_attribute|macro_|comptime|expression_statement|field$)/;
const SELF_STARTING = /^(?:init|panic)$/;
/** Pasted tokens and reflection make names that no text holds. */
const MAKES_NAMES = /##|@(?:field|hasDecl)\b/;
/** Inside a function, these bind a name that is no variable. */
const LOCAL_ITEM = /^(?:(?:const|static|enum|struct|type)_item|use_declaration|const_spec)$/;

const leavesOf = (nodes: readonly Node[]): Node[] =>
  nodes.flatMap(descendantsOf).filter(({ children }) => children.length === 0);

/** `defined` holds the file's own names, since a grammar takes some of them, such as `bool` or `TRUE`, for keywords. */
function wordsIn(nodes: readonly Node[], defined?: ReadonlySet<string>): string[] {
  const leaves = leavesOf(nodes).filter(
    ({ type, text }) => /identifier|preproc_arg|string_content|unread/.test(type) || defined?.has(text),
  );
  return [...new Set(leaves.flatMap(({ text }) => text.match(WORD) ?? []))];
}

const declaredIn = (nodes: readonly Node[]): string[] =>
  leavesOf(nodes).flatMap(({ field, text }) => (field === 'name' || field === 'declarator' ? text : []));

function localNamesIn(node: Node): string[] {
  const items = descendantsOf(node).filter(({ type }) => LOCAL_ITEM.test(type));
  return wordsIn(items.flatMap((item) => (childOf(item, 'name') ? childrenOf(item, 'name') : item)));
}

/** The comments that Go compiles: its directives, and the C code above `import "C"`. */
function compiledComments(file: File, node: Node): string[] {
  const isCgo = node.type === 'import_declaration' && node.text.includes('"C"');
  const inside = file.comments.filter(({ start }) => node.start < start && start < node.end);
  return [...file.commentsAbove(node.start), ...inside].flatMap(({ text }) =>
    isCgo || text.startsWith('//go:') ? text : [],
  );
}

/** A function declares its name. Anything else is taken to declare every name in it, which can only make more depend on it. */
export function itemsOf(file: File, definitions: readonly Definition[]): Item[] {
  const all = childrenOf(file.tree.root);
  // A macro can be defined again, so it matters where a function stands.
  const dependsOnOrder = /#\s*(?:undef|pragma|include\s*")|macro_rules!/.test(file.source.text);
  const functions = new Map(definitions.map((definition) => [definition.node, definition]));
  const defined = new Set(declaredIn(all));
  return all.flatMap((node, at): Item[] => {
    if (node.type === 'attribute_item' || node.type === 'test') return [];
    const nodes = [
      ...all.slice(all.findLastIndex(({ type }, place) => place < at && type !== 'attribute_item') + 1, at),
      node,
    ];
    if (nodes.some(({ text }) => /^#\[\s*(?:cfg\(test\)|test)\s*\]$/.test(text))) return [];
    const [words, own] = [[...new Set([...wordsIn(nodes), ...declaredIn(nodes)])], functions.get(node)];
    const isMethod = node.type === 'method_declaration';
    const startsItself =
      (own && SELF_STARTING.test(own.name)) ||
      (!own && words.length === 0) ||
      /\bconstructor\b/.test(node.text.slice(0, 80));
    const isPervasive = PERVASIVE.test(node.type) || startsItself;
    // A method may be called through an interface, by code that never names it.
    const receiver = isMethod ? wordsIn(childrenOf(node, 'receiver')) : [];
    return [
      {
        ...{ start: node.start, end: node.end, reachesOut: true },
        form: [...compiledComments(file, node), ...nodes.map((each) => treeForm(each, file.comments))].join(),
        mentions: MAKES_NAMES.test(node.text) ? [EVERYTHING] : wordsIn(nodes, defined),
        // Two errors that are written alike are alike only if the names in them, local ones too, mean the same.
        declares: isPervasive ? [EVERYTHING] : own ? [own.name, ...receiver, ...localNamesIn(node)] : words,
        kind: own && !isPervasive && !dependsOnOrder ? 'function' : undefined,
        runs: node.type === 'var_declaration' && descendantsOf(node).some(({ type }) => type === 'call_expression'),
      },
    ];
  });
}
