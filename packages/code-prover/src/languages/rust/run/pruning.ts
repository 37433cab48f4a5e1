import { childOf } from '@isl-lang/source-syntax/tree-sitter';
import { descendantsOf, type Node } from '../../compiled/file.js';
import { type Crate, traitOf } from '../crate.js';
import type { Item } from '../source/scope.js';

export interface Edit {
  start: number;
  end: number;
  text: string;
}

const DERIVES = /^(?:Debug|Clone|Copy|PartialEq|Eq|PartialOrd|Ord|Hash|Default)$/;
const KEPT_TRAITS = /^(?:Debug|Display|Error|Clone|Copy|PartialEq|Eq|PartialOrd|Ord|Default)$/;

function namesIn(node: Node): string[] {
  return descendantsOf(node).flatMap(({ type, text }) => (type.endsWith('identifier') ? text : []));
}

/** The items that `roots` name, directly or not. A member is needed once both it and its type are named. */
function neededBy(crate: Crate, roots: readonly Item[]): Set<Item> {
  const [needed, names] = [new Set<Item>(), new Set<string>()];
  const isNamed = (item: Item): boolean => {
    const { node, name, owner } = item;
    if (node.type === 'mod_item')
      return !!childOf(node, 'body') && !item.attributes.some(({ text }) => /\bcfg\b/.test(text));
    if (owner) return needed.has(owner) && (names.has(name) || !!traitOf(owner) || owner.node.type === 'trait_item');
    if (node.type !== 'impl_item') return names.has(name);
    const [trait, subject] = [childOf(node, 'trait'), crate.subjectOf(item)];
    const isOwn = (each: string): boolean => names.has(each) && crate.items.some((other) => other.name === each);
    const hasRoot = roots.some((root) => root.owner === item);
    const isConversion = traitOf(item) === 'From' && !!trait && namesIn(trait).slice(1).every(isOwn);
    return (
      hasRoot ||
      (!!subject &&
        needed.has(subject) &&
        (!trait || isConversion || KEPT_TRAITS.test(traitOf(item) ?? '') || isOwn(trait.text)))
    );
  };
  for (let found = roots; found.length > 0; found = crate.items.filter((item) => !needed.has(item) && isNamed(item)))
    for (const item of found) {
      needed.add(item);
      const isList = /^(?:impl|mod)_item$/.test(item.node.type);
      for (const child of item.node.children)
        for (const name of isList && child.field === 'body' ? [] : namesIn(child)) names.add(name);
    }
  return needed;
}

/** Removes what `roots` do not need, since that may lean on other files and crates. */
export function pruningEdits(crate: Crate, roots: readonly Item[]): Edit[] {
  const needed = neededBy(crate, roots);
  const unneeded = new Set(crate.items.filter((item) => !needed.has(item)).map(({ node }) => node));
  const ownNames = new Set([...needed].map(({ name }) => name));
  const isDropped = (node: Node): boolean => {
    if (node.type !== 'use_declaration') return unneeded.has(node) || node.type === 'extern_crate_declaration';
    const names = namesIn(node);
    const isLocal = names.length > 0 ? ownNames.has(names[0] as string) : !crate.root.node.children.includes(node);
    return !/^(?:std|core)$/.test(names[0] ?? '') && !isLocal;
  };
  const editsIn = ({ children, type }: Node): Edit[] =>
    children.flatMap((node, at): Edit[] => {
      const replaced = (text: string): Edit[] => [{ start: node.start, end: node.end, text }];
      if (
        isDropped(node) ||
        (type === 'source_file' && /^(?:expression_statement|macro_invocation|empty_statement)$/.test(node.type))
      )
        return replaced('');
      if (node.type !== 'attribute_item') return editsIn(node);
      const subject = children.slice(at).find((next) => next.type !== 'attribute_item');
      if (subject && isDropped(subject)) return replaced('');
      if (/^#\[\s*(?:repr|default|cfg)\b/.test(node.text)) return [];
      return replaced(
        /^#\[\s*derive\b/.test(node.text) ? `#[derive(${namesIn(node).filter((name) => DERIVES.test(name))})]` : '',
      );
    });
  return editsIn(crate.root.node);
}
