import { childOf } from '@isl-lang/source-syntax/tree-sitter';
import { literal } from '../../../ir/build.js';
import { part } from '../../compiled/file.js';
import { rangeOf } from '../../compiled/types.js';
import { structOf } from '../../compiled/values.js';
import { type Entity, type Space, variantsOf } from '../source/scope.js';
import { declaredType, type Setting, selfType } from '../types/annotations.js';
import { F64, INTS, ORDERING, type RustType, typed, U32, type Value } from '../types/types.js';

const FLOATS = new Map(
  Object.entries({
    ...{ MAX: Number.MAX_VALUE, MIN: -Number.MAX_VALUE, EPSILON: Number.EPSILON, MIN_POSITIVE: 2 ** -1022 },
    ...{ NAN: Number.NaN, INFINITY: Number.POSITIVE_INFINITY, NEG_INFINITY: Number.NEGATIVE_INFINITY },
    ...{ 'consts::PI': Math.PI, 'consts::E': Math.E, 'consts::TAU': 2 * Math.PI, 'consts::SQRT_2': Math.SQRT2 },
  }).map(([name, value]) => [`f64::${name}`, value]),
);

function memberOf({ item, name: type }: RustType, name?: string): Entity {
  if (name === undefined) return item ? { kind: 'item', item } : { kind: 'outside', path: type };
  return item ? { kind: 'member', owner: item, name } : { kind: 'outside', path: `${type}::${name}` };
}

/** Looks through `Self` and aliases, and finds the members of an `impl`. */
export function entityAt(setting: Setting, segments: readonly string[], space: Space = 'value'): Entity | undefined {
  const { crate, scope } = setting;
  const isOfSelf = segments[0] === 'Self' && segments.length <= 2;
  let found = isOfSelf ? memberOf(selfType(setting), segments[1]) : scope.resolve(segments, space);
  if (found?.kind === 'member' && found.owner.node.type === 'type_item')
    found = memberOf(declaredType(crate, found.owner), found.name);
  const item = found?.kind === 'member' && !isVariant(found) && crate.memberOf(found.owner, found.name);
  return item ? { kind: 'item', item } : found;
}

export function isVariant(entity: Entity | undefined): boolean {
  return (
    entity?.kind === 'member' && variantsOf(entity.owner).some((variant) => part(variant, 'name').text === entity.name)
  );
}

function variantOf(type: RustType, name: string): Value | undefined {
  const discriminant = type.variants?.get(name);
  return discriminant === undefined ? undefined : typed(literal(discriminant), type);
}

export function libraryConstant(path: string): Value | undefined {
  const [, owner = '', name = ''] = /^(.*)::(\w+)$/.exec(path) ?? [];
  const [type, float] = [INTS.get(owner), FLOATS.get(path)];
  if (float !== undefined) return typed(literal(float), F64);
  if (owner === ORDERING.name) return variantOf(ORDERING, name);
  if (type && name === 'BITS') return typed(literal(BigInt(type.bits)), U32);
  return type && /^M(?:AX|IN)$/.test(name)
    ? typed(literal(rangeOf(type)[name === 'MAX' ? 'max' : 'min']), type)
    : undefined;
}

export function constantAt(setting: Setting, segments: readonly string[]): Value | undefined {
  const { crate } = setting;
  const found = entityAt(setting, segments);
  if (!found) return undefined;
  if (found.kind === 'outside') return libraryConstant(found.path);
  if (found.kind === 'member')
    return isVariant(found) ? variantOf(declaredType(crate, found.owner), found.name) : undefined;
  const { node } = found.item;
  if (node.type === 'const_item' || node.type === 'static_item') return crate.valueOf(found.item);
  const type = node.type === 'struct_item' && !childOf(node, 'body') ? declaredType(crate, found.item) : undefined;
  return type?.kind === 'struct' ? typed(structOf(type, new Map()), type) : undefined;
}
