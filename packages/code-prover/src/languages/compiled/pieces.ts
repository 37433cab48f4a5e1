import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { treeForm } from '../../diff/tree-form.js';
import { descendantsOf, type File, type Node } from './file.js';

/** A declaration that is no function, or a part of one that means something by itself. */
export interface Piece {
  node: Node;
  /** The heads of the modules, types and conditionals around it. */
  place: string;
  form: string;
  /** Without any, no use of it by a function covers what it does. */
  names: string[];
}

const CONDITIONAL = /^preproc_(?:if|el)/;
const ZIG_TYPE = /^(?:struct|enum|union|opaque)$/;
/** These do nothing but to let the rest of the file name something. */
const IDLE =
  /^(?:preproc_include|package_clause|import_declaration|extern_crate_declaration|(?:inner_)?attribute_item|empty_statement|function(?:_signature_item)?|test)$/;
export const TEST_ATTRIBUTE = /^#\[\s*(?:cfg\(test\)|test)\s*\]$/;
/** Any other makes code from the order and the attributes of a type's members. */
const PLAIN_DERIVES = /\b(?:derive|Clone|Copy|Debug|PartialEq|Eq)\b/g;

const isPublic = ({ children }: Node): boolean =>
  children.some(({ type }) => type === 'visibility_modifier' || type === 'pub');

function innermost(declarator: Node): Node {
  const inner = childOf(declarator, 'declarator');
  return inner ? innermost(inner) : declarator;
}

function ownNames(node: Node): string[] {
  const owners = [
    node,
    ...childrenOf(node, 'target'),
    ...(node.type === 'type_definition' ? childrenOf(node, 'type') : []),
  ];
  const names = [
    ...owners.flatMap((each) => childrenOf(each, 'name')),
    ...childrenOf(node, 'declarator').map(innermost),
  ];
  return names.map(({ text }) => text).filter((name) => name !== '_');
}

function onlyNames(node: Node): boolean {
  const declarators = childrenOf(node, 'declarator');
  const isPrototype = (each?: Node): boolean =>
    !!each &&
    (childOf(each, 'declarator') === innermost(each)
      ? each.type === 'function_declarator'
      : isPrototype(childOf(each, 'declarator')));
  if (node.type === 'use_declaration') return !isPublic(node);
  if (node.type !== 'declaration') return IDLE.test(node.type);
  const isImport = !isPublic(node) && /^(?:@import\(|std\b)[^(]*$/.test(childOf(node, 'value')?.text ?? '');
  return isImport || (declarators.length > 0 && declarators.every(isPrototype));
}

/** What a conditional, a module, an `impl` or a Zig type holds. */
function membersOf(node: Node): Node[] | undefined {
  if (CONDITIONAL.test(node.type))
    return childrenOf(node).filter(({ field }) => field !== 'name' && field !== 'condition');
  const [body, value] = [childOf(node, 'body'), childOf(node, 'value')];
  if (body?.type === 'declaration_list') return childrenOf(body);
  if (/^(?:const|var|type)_declaration$|_spec_list$/.test(node.type)) return childrenOf(node);
  return value && ZIG_TYPE.test(value.type) ? childrenOf(value, 'member') : undefined;
}

export function piecesIn(file: File, functions: ReadonlySet<Node>): Piece[] {
  const formOf = (node: Node): string => treeForm(node, file.comments);
  /** One that has no value, or has `iota`, counts on from those before it. */
  const numbered = (node: Node, list: readonly Node[]): string => {
    const upTo = list.slice(0, list.indexOf(node) + 1);
    const last = upTo.findLast((each) => childOf(each, 'value'));
    const count = last && !/iota/.test(last.text) ? upTo.length - upTo.indexOf(last) : upTo.length;
    return `${ownNames(node)} ${count} ${last?.children.filter(({ field }) => field !== 'name').map(formOf)}`;
  };
  const piecesOf = (node: Node, list: readonly Node[], place: string): Piece[] => {
    const at = list.indexOf(node);
    const attributes = list.slice(list.findLastIndex(({ type }, own) => own < at && type !== 'attribute_item') + 1, at);
    if (functions.has(node) || onlyNames(node) || attributes.some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
    const members = membersOf(node);
    if (members) {
      const head = ['name', 'condition', 'trait', 'type', 'target'].flatMap((field) => childrenOf(node, field));
      return members.flatMap((member) => piecesOf(member, members, `${place}${node.type} ${head.map(formOf)}/`));
    }
    // A field matters by itself only through its default.
    if (node.type === 'field') return childOf(node, 'value') ? [{ node, place, form: formOf(node), names: [] }] : [];
    const all = descendantsOf(node);
    const enumerators = all.flatMap((each) => (each.type === 'enumerator_list' ? [childrenOf(each)] : []));
    const constants = enumerators.flatMap((own) =>
      own.map((each) => ({ node: each, place, form: numbered(each, own), names: ownNames(each) })),
    );
    if (node.type === 'enum_specifier' || childOf(node, 'type')?.type === 'enum_specifier')
      if (constants.length > 0 && node.type !== 'declaration') return constants;
    // Go's tags and Rust's derives give a type behaviour that no function of the file shows.
    const isSelfMade =
      all.some(({ field }) => field === 'tag') ||
      attributes.some(
        ({ text }) => /^#\[\s*(?:derive|cfg_attr)\b/.test(text) && /\w/.test(text.replace(PLAIN_DERIVES, '')),
      );
    const settings = isSelfMade ? attributes.filter(({ text }) => !/^#\[\s*derive\b/.test(text)) : [];
    const form = node.type === 'const_spec' ? numbered(node, list) : [...settings, node].map(formOf).join();
    return [...constants, { node, place, form, names: isSelfMade ? [] : ownNames(node) }];
  };
  const top = childrenOf(file.tree.root);
  return top.flatMap((node) => piecesOf(node, top, ''));
}
