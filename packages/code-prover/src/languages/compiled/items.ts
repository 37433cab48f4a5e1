import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { EVERYTHING, type Item } from '../../diff/items.js';
import { treeForm } from '../../diff/tree-form.js';
import { descendantsOf, type File, type Node, part, WORD } from './file.js';
import type { Definition } from './front-end.js';
import { attributesBefore, TEST_ATTRIBUTE } from './pieces.js';

/** What names do not lead to: directives, imports, macros, the fields of a Zig file, and code that runs by itself. */
const PERVASIVE =
  /^(?:preproc_(?!def|function_def)|package_|import_|use_|extern_|inner_attribute|macro_|comptime|expression_statement|field$)/;
const MACRO = /^preproc_(?:function_)?def$/;
/** The grammar marks every name that these declare, unless they hold one of the next. */
const PLAIN = /^(?:(?:const|static)_item|(?:const|var|type)_(?:declaration|spec)|declaration|type_definition)$/;
const HIDES_NAMES = /^(?:function|impl_item|macro_|(?:parenthesized|attributed)_declarator)/;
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
  leavesOf(nodes).flatMap(({ field, text }) =>
    field === 'name' || field === 'declarator' ? (text.match(WORD) ?? []) : [],
  );

function localNamesIn(node: Node): string[] {
  const items = descendantsOf(node).filter(({ type }) => LOCAL_ITEM.test(type));
  return wordsIn(items.flatMap((item) => (childOf(item, 'name') ? childrenOf(item, 'name') : item)));
}

/** What a function declares for the rest of the file: macros, a type in its head, and an `impl`. */
function leakedNamesIn(node: Node): string[] {
  const head = childrenOf(node, 'type').filter((type) => type.type.endsWith('_specifier') && childOf(type, 'body'));
  const inner = descendantsOf(node).flatMap((each) => {
    if (MACRO.test(each.type)) return part(each, 'name').text;
    return /^(?:impl_item|preproc_call)$/.test(each.type) && !/^#\s*pragma/.test(each.text) ? wordsIn([each]) : [];
  });
  return [...declaredIn(head), ...inner];
}

/** The comments that Go compiles: its directives, and the C code above `import "C"`. */
function compiledComments(file: File, node: Node): string[] {
  const isCgo = node.type === 'import_declaration' && node.text.includes('"C"');
  const inside = file.comments.filter(({ start }) => node.start < start && start < node.end);
  return [...file.commentsAbove(node.start), ...inside].flatMap(({ text }) =>
    isCgo || text.startsWith('//go:') ? text : [],
  );
}

/** Go's groups fall apart, unless a line takes its value from its place. */
function piecesOf(node: Node): Node[] {
  const specs = /^(?:const|var|type)_declaration$/.test(node.type)
    ? childrenOf(node).flatMap((spec) => (spec.type.endsWith('_list') ? childrenOf(spec) : spec))
    : [];
  const counts = specs.some(
    (spec) => spec.type === 'const_spec' && (!childOf(spec, 'value') || /iota/.test(spec.text)),
  );
  return specs.length > 1 && !counts ? specs : [node];
}

/** Of what is no function. In doubt it declares every word in it, which can only make more depend on it. */
function namesOf(nodes: readonly Node[], macros: ReadonlySet<string>): string[] {
  const [node, names] = [nodes.at(-1) as Node, declaredIn(nodes)];
  if (MACRO.test(node.type)) return [part(node, 'name').text];
  const types = descendantsOf(node).map(({ type }) => type);
  if (types.includes('unread') || names.some((name) => macros.has(name))) return [EVERYTHING];
  // Constants that iota numbers are the members of their type.
  const isPlain = PLAIN.test(node.type) && !types.includes('iota') && !types.some((type) => HIDES_NAMES.test(type));
  const all = [...new Set(isPlain ? names : [...wordsIn(nodes), ...names])];
  return all.length > 0 ? all : [EVERYTHING];
}

export function itemsOf(file: File, definitions: readonly Definition[]): Item[] {
  const all = childrenOf(file.tree.root).flatMap(piecesOf);
  // A macro can be defined again, so it matters where a function stands.
  const dependsOnOrder = /#\s*(?:undef|pragma|include\s*")|macro_rules!/.test(file.source.text);
  const functions = new Map(definitions.map((definition) => [definition.node, definition]));
  const everyNode = descendantsOf(file.tree.root);
  const defined = new Set(declaredIn(all));
  const macros = new Set(everyNode.flatMap((node) => (MACRO.test(node.type) ? part(node, 'name').text : [])));
  const includes = everyNode.filter(({ type }) => type === 'preproc_include');
  const firstUses = new Map(
    leavesOf(all)
      .sort((a, b) => b.start - a.start)
      .flatMap((leaf) => wordsIn([leaf]).map((word) => [word, leaf.start] as const)),
  );
  const definedLate = everyNode.filter(
    (node) => MACRO.test(node.type) && (firstUses.get(part(node, 'name').text) ?? node.start) < node.start,
  );
  const items = all.flatMap((node, at): Item[] => {
    if (node.type === 'attribute_item' || node.type === 'test') return [];
    const nodes = [...attributesBefore(all, at), node];
    if (nodes.some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
    const own = functions.get(node);
    const startsItself = (own && SELF_STARTING.test(own.name)) || /\bconstructor\b/.test(node.text.slice(0, 80));
    // A header may read it, as `assert.h` does `NDEBUG`.
    const isSetting = MACRO.test(node.type) && includes.some(({ start }) => start > node.start);
    const isPervasive = PERVASIVE.test(node.type) || startsItself || isSetting;
    // A method may be called through an interface, by code that never names it.
    const receiver = node.type === 'method_declaration' ? wordsIn(childrenOf(node, 'receiver')) : [];
    // Two errors that are written alike are alike only if the names in them, local ones too, mean the same.
    const names = own ? [own.name, ...receiver, ...localNamesIn(node), ...leakedNamesIn(node)] : namesOf(nodes, macros);
    // It would mean something else below a macro that it may use.
    const isEarly = definedLate.some(
      (macro) => macro.start > node.start && (firstUses.get(part(macro, 'name').text) as number) < node.end,
    );
    return [
      {
        ...{ start: node.start, end: node.end, reachesOut: true },
        form: [...compiledComments(file, node), ...nodes.map((each) => treeForm(each, file.comments))].join(),
        mentions: MAKES_NAMES.test(node.text) ? [EVERYTHING] : wordsIn(nodes, defined),
        declares: isPervasive ? [EVERYTHING] : names,
        kind: own && !isPervasive && !dependsOnOrder && !isEarly ? 'function' : undefined,
        runs: node.type.startsWith('var_') && descendantsOf(node).some(({ type }) => type === 'call_expression'),
      },
    ];
  });
  // What makes names may use any item, but it does not cover a piece that it never names.
  const everyName = [...new Set(items.flatMap(({ declares }) => declares))].filter((name) => name !== EVERYTHING);
  return items.map((item) => (item.mentions.includes(EVERYTHING) ? { ...item, mentions: everyName } : item));
}
