import { FALSE, literal, TRUE } from '../../../ir/build.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { type Node, part } from '../../compiled/file.js';
import { NO_VALUE } from '../../compiled/flow.js';
import type { HostType } from '../../compiled/types.js';
import { arrayLength } from '../../compiled/values.js';
import type { Body } from '../lower/body.js';
import { child, hasModifier, nameOf, parts } from '../syntax/nodes.js';
import { peerType } from '../values/coercion.js';
import { arrayOf, BOOLEAN, ERROR, isEnum, NULL, optionalOf, primitive, sliceOf } from '../values/types.js';
import { comptimeInt } from './comptime.js';
import type { Entity } from './container.js';

const VALUES = new Map([
  ['true', { expr: TRUE, type: BOOLEAN }],
  ['false', { expr: FALSE, type: BOOLEAN }],
  ['null', { expr: NO_VALUE, type: NULL }],
]);

const typeEntity = (type: HostType): Entity => ({ kind: 'type', type });

export function entityNamed(body: Body, written: string): Entity | undefined {
  const [value, type, name] = [VALUES.get(written), primitive(written), nameOf({ text: written })];
  if (value || type) return value ? { kind: 'value', value } : type && typeEntity(type);
  if (written === 'undefined') throw new Unsupported('undefined', undefined, 'give it a value');
  const local = body.flow.lookup(name);
  if (local) return body.aliases.get(local);
  const entity = body.module.member(body.container.declaring(name) ?? body.container, name);
  if (entity) return entity;
  throw new Unsupported(`the unknown name ${name}`);
}

export function memberOf({ module }: Body, owner: Entity, name: string): Entity | undefined {
  if (owner.kind === 'library') return { kind: 'library', path: `${owner.path}.${name}` };
  if (owner.kind === 'value' || owner.kind === 'function') return undefined;
  if (owner.kind === 'type' && owner.type === ERROR) return { kind: 'value', value: module.error(name) };
  const container = owner.kind === 'container' ? owner.container : module.containerOf(owner.type);
  const declared = container && module.member(container, name);
  if (declared) return declared;
  const type = container?.node.type === 'enum' ? module.typeOf(container) : undefined;
  const member = type && isEnum(type) ? type.members.get(name) : undefined;
  if (type && member !== undefined) return { kind: 'value', value: { expr: literal(member), type } };
  throw new Unsupported(`the unknown member ${name}`);
}

function builtInEntity(body: Body, node: Node): Entity | undefined {
  const [name, args] = [part(node, 'name').text, parts(node, 'argument')];
  if (name === '@This') return { kind: 'container', container: body.container };
  if (name === '@TypeOf') {
    const values = body.flow.capture(() => args.map((arg) => body.value(arg))).result;
    body.expectNoDoubt(values, '@TypeOf');
    return typeEntity(peerType(values));
  }
  if (name !== '@import') return undefined;
  if (args[0]?.text === '"std"') return { kind: 'library', path: 'std' };
  throw new Unsupported(`something from ${node.text}`, undefined, 'only this file and parts of std are read');
}

function arrayEntity(body: Body, node: Node): Entity {
  if (child(node, 'sentinel') || parts(node, 'modifier').some(({ text }) => text !== 'const'))
    throw new Unsupported(`the type ${node.text}`, undefined, 'use a plain slice');
  const [element, length] = [typeOf(body, part(node, 'inner')), child(node, 'length')];
  return typeEntity(
    length ? arrayOf(element, arrayLength(comptimeInt(body, length))) : sliceOf(element, hasModifier(node, 'const')),
  );
}

/** What a node names, unless it has to be evaluated. */
export function entityOf(body: Body, node: Node): Entity | undefined {
  const container = body.module.containers.get(node);
  if (container) return { kind: 'container', container };
  switch (node.type) {
    case 'identifier':
      return entityNamed(body, node.text);
    case 'brackets':
      return entityOf(body, part(node, 'value'));
    case 'member': {
      const owner = entityOf(body, part(node, 'object'));
      return owner && memberOf(body, owner, nameOf(part(node, 'name')));
    }
    case 'builtin_call':
      return builtInEntity(body, node);
    case 'error_set':
      return typeEntity(ERROR);
    case 'binary':
      return part(node, 'operator').text === '||' ? typeEntity(ERROR) : undefined;
    case 'optional_type':
      return typeEntity(optionalOf(typeOf(body, part(node, 'inner'))));
    case 'array_type':
      return arrayEntity(body, node);
    case 'pointer':
      return body.refuse(node, 'a pointer', 'pass and return values');
    case 'anytype':
      return body.refuse(node, 'anytype', 'put the contract on a function with concrete types');
    case 'error_union':
      return body.refuse(node, 'an error union that is no result', 'unwrap it with try or catch');
    default:
      return undefined;
  }
}

export function typeOf(body: Body, node: Node): HostType {
  return at(body.siteOf(node), (): HostType => {
    const entity = entityOf(body, node);
    if (entity?.kind === 'container') return body.module.typeOf(entity.container);
    return entity?.kind === 'type' ? entity.type : body.refuse(node, `the type ${node.text.slice(0, 60)}`);
  });
}
