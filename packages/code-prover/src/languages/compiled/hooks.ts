import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../diff/items.js';
import { descendantsOf, type File, type Node, part } from './file.js';
import { attributesBefore, TEST_ATTRIBUTE } from './pieces.js';

const RUN_BY_LOADER = /^[^{]*?(?:__attribute__|\[\[)[^;{]*\b_*(?:con|de)structor/;
/** What Zig's library looks for in a type, and in the root file. */
const ZIG_METHODS = /^(?:format|formatNumber|jsonStringify|jsonParse|jsonParseFromValue)$/;
const ZIG_SETTINGS = /^(?:panic|std_options)$/;

const nameOf = (node: Node): string => childOf(node, 'name')?.text ?? '';
const ownerAt = ({ start }: Node, name: string): Part => ({ start, form: name, name, isCovered: true });

/** Its body is compared as that of any function, so only its name counts here. */
function hookAt({ start }: Node, name: string, owner?: string): Part {
  return { start, form: `hook ${owner} ${name}`, isCovered: true, isHook: true, owner };
}

/** Whether it is there only to run when the program starts or ends. */
function runsUncalled(node: Node): boolean {
  if (node.type === 'function_declaration') return nameOf(node) === 'init';
  if (node.type.startsWith('var_')) return /^(?:var\s*\(?\s*)?_\s*=.*\(/s.test(node.text);
  return /^(?:function_definition|declaration)$/.test(node.type) && RUN_BY_LOADER.test(node.text);
}

/** Any package may ask for an exported method. Another may meet an interface, or hide one of an embedded type. */
function ofGo(nodes: readonly Node[]): Part[] {
  const asked = new Set(nodes.filter(({ type }) => type === 'method_elem').map(nameOf));
  const types = nodes.filter(({ type }) => type === 'type_spec');
  const isEmbedded = (field: Node): boolean => field.type === 'field_declaration' && !childOf(field, 'name');
  const embedding = new Set(types.filter((spec) => descendantsOf(spec).some(isEmbedded)).map(nameOf));
  const methods = nodes.flatMap((node) => {
    if (node.type !== 'method_declaration') return [];
    const name = nameOf(node);
    const owner = descendantsOf(part(node, 'receiver')).find(({ type }) => type === 'type_identifier')?.text ?? '';
    return /^\p{Lu}/u.test(name) || asked.has(name) || embedding.has(owner) ? hookAt(node, name, owner) : [];
  });
  return [...types.map((spec) => ownerAt(spec, nameOf(spec))), ...methods];
}

/** A method in the `impl` of a trait may replace the trait's own, and nothing names a `Drop`. */
function ofRust(list: Node): Part[] {
  return childrenOf(list).flatMap((node, at, all): Part[] => {
    const [trait, body] = [childOf(node, 'trait'), childOf(node, 'body')];
    if (attributesBefore(all, at).some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
    if (node.type === 'mod_item' && body) return ofRust(body);
    if (/^(?:struct|enum|union)_item$/.test(node.type)) return [ownerAt(node, nameOf(node))];
    if (node.type !== 'impl_item' || !trait || !body) return [];
    const [type = '', name = ''] = [part(node, 'type'), trait].map(({ text }) => /(\w+)\s*(?:<|$)/.exec(text)?.[1]);
    const head = `${trait.text} for ${part(node, 'type').text}`.replace(/\s/g, '');
    const methods = childrenOf(body).filter((member) => member.type === 'function_item');
    return [ownerAt(node, head), ...methods.map((each) => hookAt(each, nameOf(each), name === 'Drop' ? type : head))];
  });
}

function ofZig(nodes: readonly Node[], top: readonly Node[]): Part[] {
  const targetOf = (node: Node): string => nameOf(childOf(node, 'target') ?? node);
  const types = nodes.flatMap((node) => {
    const value = node.type === 'declaration' ? childOf(node, 'value') : undefined;
    const members = value ? childrenOf(value, 'member') : [];
    const methods = members.filter((member) => member.type === 'function' && ZIG_METHODS.test(nameOf(member)));
    return members.length > 0
      ? [ownerAt(node, targetOf(node)), ...methods.map((each) => hookAt(each, nameOf(each), targetOf(node)))]
      : [];
  });
  const own = top.filter((node) => ZIG_SETTINGS.test(targetOf(node)) || ZIG_METHODS.test(targetOf(node)));
  return [...types, ...own.filter(({ text }) => /^pub\b/.test(text)).map((node) => hookAt(node, targetOf(node)))];
}

/** What changes the behaviour of old code by being added, with the types that it may belong to. */
export function hooksOf({ tree: { root }, source }: File): Part[] {
  const nodes = descendantsOf(root);
  const top = childrenOf(root);
  const specs = top.filter(({ type }) => type === 'var_declaration').flatMap(descendantsOf);
  const starters = [
    ...top.filter(({ type }) => type !== 'var_declaration'),
    ...specs.filter(({ type }) => type === 'var_spec'),
  ];
  return [
    ...starters.filter(runsUncalled).map((node, at): Part => ({ ...hookAt(node, `runs ${at}`), isCovered: false })),
    ...(/\.zig$/i.test(source.file) ? ofZig(nodes, top) : [...ofGo(nodes), ...ofRust(root)]),
  ];
}
