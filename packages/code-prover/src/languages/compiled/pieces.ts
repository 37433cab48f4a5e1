import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { treeForm } from '../../diff/tree-form.js';
import { descendantsOf, type File, type Node, part } from './file.js';

/** A declaration that is no function, or a part of one that means something by itself. */
export interface Piece {
  node: Node;
  /** What its meaning is read from. */
  source: Node[];
  /** The heads of the modules, types and conditionals around it. */
  place: string;
  form: string;
  /** Without any, no use of it by a function covers what it does. */
  names: string[];
  /** An import or a plain field, which matters only to the pieces that name it. */
  isIdle?: boolean;
  /** A member of a public enum. */
  isPublic?: boolean;
}

const CONDITIONAL = /^preproc_(?:if|el)/;
const MACRO_LAYOUT = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?:\s|\\\r?\n|\/\/[^\n]*|\/\*.*?\*\/)+/gs;
const ZIG_TYPE = /^(?:struct|enum|union|opaque)$/;
/** These do nothing but to let the rest of the file name something. */
const IDLE =
  /^(?:preproc_include|package_clause|import_declaration|extern_crate_declaration|(?:inner_)?attribute_item|empty_statement|function(?:_signature_item)?|test)$/;
export const TEST_ATTRIBUTE = /^#\[\s*(?:cfg\(test\)|test)\s*\]$/;
/** Any other makes code from the order and the attributes of a type's members. */
const PLAIN_DERIVES = /\b(?:derive|Clone|Copy|Debug|PartialEq|Eq)\b/g;

const isPublic = ({ children }: Node): boolean =>
  children.some(({ type }) => type === 'visibility_modifier' || type === 'pub');

/** Those of Rust, which stand before the node at `at` as its siblings. */
export function attributesBefore(list: readonly Node[], at: number): Node[] {
  let first = at;
  while (list[first - 1]?.type === 'attribute_item') first--;
  return list.slice(first, at);
}

const places = new WeakMap<readonly Node[], Map<Node, { at: number; valued: number }>>();

/** Where a node is in its list, and where the last one up to it is that has a value. */
function placeIn(list: readonly Node[], node: Node): { at: number; valued: number } {
  if (!places.has(list)) {
    let valued = -1;
    const entries = list.map((each, at) => {
      if (childOf(each, 'value')) valued = at;
      return [each, { at, valued }] as const;
    });
    places.set(list, new Map(entries));
  }
  return places.get(list)?.get(node) ?? { at: -1, valued: -1 };
}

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

function isIdle(node: Node): boolean {
  const declarators = childrenOf(node, 'declarator');
  const isPrototype = (each?: Node): boolean =>
    !!each &&
    (childOf(each, 'declarator') === innermost(each)
      ? each.type === 'function_declarator'
      : isPrototype(childOf(each, 'declarator')));
  return node.type === 'declaration' ? declarators.length > 0 && declarators.every(isPrototype) : IDLE.test(node.type);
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

function isImport(node: Node): boolean {
  if (isPublic(node)) return false;
  const value = node.type === 'declaration' ? childOf(node, 'value')?.text : undefined;
  return node.type === 'use_declaration' || /^(?:@import\(|@This\(|std\b)[^(]*$/.test(value ?? '');
}

/** Those of C, and those of a Rust enum that is only a number. */
function enumeratorsIn(node: Node): Node[][] {
  return descendantsOf(node)
    .filter(({ type }) => type === 'enumerator_list' || type === 'enum_variant_list')
    .map((list) => childrenOf(list).filter(({ type }) => type !== 'attribute_item'))
    .filter((members) => !members.some((each) => childOf(each, 'body')));
}

/** Go's tags and Rust's derives give a type behaviour that no function of the file shows. */
function actsByItself(node: Node, attributes: readonly Node[]): boolean {
  const derives = attributes.filter(({ text }) => /^#\[\s*(?:derive|cfg_attr)\b/.test(text));
  return (
    descendantsOf(node).some(({ field }) => field === 'tag') ||
    derives.some(({ text }) => /\w/.test(text.replace(PLAIN_DERIVES, '')))
  );
}

/** The grammar leaves blanks and a comment in it. */
function macroBodyOf({ type, text }: Node): string | undefined {
  return type === 'preproc_arg'
    ? JSON.stringify(text.replace(MACRO_LAYOUT, (_, quoted?: string) => quoted ?? ' ').trim())
    : undefined;
}

export function piecesIn(file: File, functions: ReadonlySet<Node>): Piece[] {
  const formOf = (node: Node): string => treeForm(node, file.comments, macroBodyOf);
  /** One that has no value, or has `iota`, counts on from those before it. */
  const numbered = (node: Node, list: readonly Node[], place: string, names = ownNames(node)): Piece => {
    const { at, valued } = placeIn(list, node);
    const last = list[valued];
    const count = last && !/iota/.test(last.text) ? at + 1 - valued : at + 1;
    const isMember = !CONDITIONAL.test(node.type) && node.type !== 'unread';
    const source = isMember ? (last?.children.filter(({ field }) => field !== 'name') ?? []) : [node];
    return { node, source, place, names, form: `${names} ${count} ${source.map(formOf)}` };
  };
  const fieldsOf = new Map<Node, Node[]>();
  const fieldOf = (node: Node, owner: Node | undefined, place: string): Piece => {
    const fields =
      (owner && fieldsOf.get(owner)) ?? (owner ? childrenOf(owner).filter(({ type }) => type === 'field') : []);
    if (owner) fieldsOf.set(owner, fields);
    const { text: name } = childOf(node, 'name') ?? part(node, 'type');
    if (owner?.type === 'enum') return numbered(node, fields, place, [name]);
    const piece = { node, source: [node], place, form: formOf(node), names: [] };
    // Its bits lie after those of the fields before it.
    if (owner && /^(?:packed|extern)\b/.test(owner.text))
      return { ...piece, form: `${fields.slice(0, fields.indexOf(node) + 1).map(formOf)}` };
    return childOf(node, 'value') ? piece : { ...piece, names: [name], isIdle: true };
  };
  const piecesOf = (node: Node, list: readonly Node[], place: string, owner?: Node): Piece[] => {
    const attributes = attributesBefore(list, placeIn(list, node).at);
    if (functions.has(node) || isIdle(node) || attributes.some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
    const members = membersOf(node);
    if (members) {
      const head = ['name', 'condition', 'trait', 'type', 'target'].flatMap((field) => childrenOf(node, field));
      const inner = `${place}${node.type} ${head.map(formOf)}/`;
      return members.flatMap((member) => piecesOf(member, members, inner, childOf(node, 'value')));
    }
    if (node.type === 'field') return [fieldOf(node, owner, place)];
    if (node.type === 'const_spec') return [numbered(node, list, place)];
    const whole = { node, source: [node], place, form: formOf(node), names: ownNames(node) };
    if (isImport(node))
      return [
        { ...whole, names: whole.names.length > 0 ? whole.names : (node.text.match(/\w+/g) ?? []), isIdle: true },
      ];
    const home = node.type === 'enum_item' ? `${place}${whole.names}/` : place;
    const constants = enumeratorsIn(node).flatMap((own) =>
      own.map((each) => ({ ...numbered(each, own, home), isPublic: isPublic(node) })),
    );
    // A member may be added to an enum.
    const isEnum =
      /^enum_/.test((node.type === 'type_definition' ? part(node, 'type') : node).type) && constants.length > 0;
    if (!actsByItself(node, attributes)) return isEnum ? constants : [...constants, whole];
    const settings = attributes.filter(({ text }) => !/^#\[\s*derive\b/.test(text));
    return [{ ...whole, form: `${settings.map(formOf)} ${whole.form}`, names: [] }];
  };
  const top = childrenOf(file.tree.root);
  return top.flatMap((node) => piecesOf(node, top, ''));
}
