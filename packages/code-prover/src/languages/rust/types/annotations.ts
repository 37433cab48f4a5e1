import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { Unsupported } from '../../../ir/unsupported.js';
import { type Node, part } from '../../compiled/file.js';
import { structType } from '../../compiled/types.js';
import { arrayLength } from '../../compiled/values.js';
import type { Crate } from '../crate.js';
import { checkAttributes } from '../source/attributes.js';
import { type Entity, type Item, type Scope, variantsOf } from '../source/scope.js';
import { hasChild, isGeneric, segmentsOf, typeArgumentsOf } from '../source/syntax.js';
import {
  arrayOf,
  enumType,
  INTS,
  ORDERING,
  optionOf,
  primitive,
  type RustType,
  tupleOf,
  UNIT,
  USIZE,
} from './types.js';

/** Where a type is written. */
export interface Setting {
  crate: Crate;
  scope: Scope;
  /** The `impl` that gives `Self`. */
  owner?: Item;
  /** The arguments of the alias that is being expanded. */
  bound?: ReadonlyMap<string, () => RustType>;
  /** What `_` stands for. */
  hole?(node: Node): RustType;
}

const RESULTS = /^(?:Result|anyhow::Result|std::io::Result)$/;

export function settingOf(crate: Crate, { scope, owner }: Item): Setting {
  return { crate, scope, owner };
}

export function selfType({ crate, owner }: Setting): RustType {
  if (owner?.node.type !== 'impl_item') throw new Unsupported('the Self of a trait');
  return typeOf(settingOf(crate, owner), part(owner.node, 'type'));
}

function structOf(crate: Crate, item: Item, name: string): RustType {
  const body = childOf(item.node, 'body');
  const isTuple = body?.type === 'ordered_field_declaration_list';
  const members = body ? childrenOf(body) : [];
  const setting = settingOf(crate, item);
  const fields = isTuple
    ? childrenOf(body, 'type').map((node, at) => [String(at), typeOf(setting, node)] as const)
    : members
        .filter(({ type }) => type === 'field_declaration')
        .map((node) => [part(node, 'name').text, typeOf(setting, part(node, 'type'))] as const);
  return { ...structType(name, new Map(fields), isTuple), item };
}

function enumOf(crate: Crate, item: Item, name: string): RustType {
  const repr = item.attributes.map(({ text }) => /repr\(.*\b([iu](?:\d+|size))/.exec(text)?.[1]).find(Boolean);
  let next = 0n;
  const variants = variantsOf(item).map((variant): [string, bigint] => {
    if (childOf(variant, 'body')) throw new Unsupported(`the enum ${name}, whose variants have fields`);
    const given = childOf(variant, 'value');
    if (given) next = crate.integer(settingOf(crate, item), given, INTS.get(repr ?? 'isize') as RustType);
    return [part(variant, 'name').text, next++];
  });
  return enumType(name, new Map(variants), item);
}

export function declaredType(crate: Crate, item: Item, args: readonly (() => RustType)[] = []): RustType {
  const { node, scope } = item;
  const name = [...(scope.path ?? []), item.name].join('::');
  checkAttributes(item.attributes);
  return crate.withoutCycle(item, (): RustType => {
    if (node.type === 'type_item') {
      const list = childOf(node, 'type_parameters');
      const names = (list ? childrenOf(list) : []).filter(({ type }) => type !== 'lifetime_parameter');
      const missing = (): never => crate.file.refuse(node, `the alias ${name} without its arguments`);
      const bound = new Map(names.map((each, at) => [part(each, 'name').text, args[at] ?? missing]));
      return typeOf({ ...settingOf(crate, item), bound }, part(node, 'type'));
    }
    if (isGeneric(node)) throw new Unsupported(`the generic type ${name}`);
    if (crate.implements(item, 'Drop')) throw new Unsupported(`the type ${name}, which implements Drop`);
    const body = childOf(node, 'body');
    checkAttributes(body?.children.filter(({ type }) => type === 'attribute_item') ?? []);
    if (node.type === 'struct_item') return structOf(crate, item, name);
    if (node.type === 'enum_item') return enumOf(crate, item, name);
    throw new Unsupported(`the type ${name}`);
  });
}

export function namedType(crate: Crate, entity?: Entity, args: readonly (() => RustType)[] = []): RustType | undefined {
  if (entity?.kind === 'item') return declaredType(crate, entity.item, args);
  if (entity?.kind !== 'outside') return undefined;
  const [{ path }, [first]] = [entity, args];
  if (first && path === 'Vec') return { ...arrayOf(first()), isVec: true };
  if (first && (path === 'Option' || RESULTS.test(path))) return optionOf(first(), path !== 'Option');
  return path === ORDERING.name ? ORDERING : primitive(path);
}

export function typeOf(setting: Setting, node: Node): RustType {
  const { crate, scope, bound, hole } = setting;
  const inner = (field: string): RustType => typeOf(setting, part(node, field));
  switch (node.type) {
    case 'unit_type':
      return UNIT;
    case 'tuple_type':
      return tupleOf(childrenOf(node).map((each) => typeOf(setting, each)));
    case 'reference_type': {
      if (hasChild(node, 'mutable_specifier'))
        crate.file.refuse(node, 'a &mut reference', 'take the value, and return the new one');
      const type = inner('type');
      return { ...type, borrows: (type.borrows ?? 0) + 1 };
    }
    case 'array_type': {
      const length = childOf(node, 'length');
      return arrayOf(inner('element'), length && arrayLength(crate.integer(setting, length, USIZE)));
    }
    case 'primitive_type':
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type': {
      if (node.text === 'Self') return selfType(setting);
      if (node.text === '_' && hole) return hole(node);
      const args = typeArgumentsOf(node).map((arg) => (): RustType => typeOf(setting, arg));
      const path = segmentsOf(node.type === 'generic_type' ? part(node, 'type') : node);
      const type = bound?.get(node.text)?.() ?? namedType(crate, scope.resolve(path, 'type'), args);
      if (type) return type;
    }
  }
  return crate.file.refuse(node, `the type ${node.text}`);
}
