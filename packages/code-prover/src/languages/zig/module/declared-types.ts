import { Unsupported } from '../../../ir/unsupported.js';
import { type Node, part } from '../../compiled/file.js';
import type { Signature } from '../../compiled/front-end.js';
import { type HostType, structType } from '../../compiled/types.js';
import type { Body } from '../lower/body.js';
import { child, hasModifier, nameOf, parts } from '../syntax/nodes.js';
import { asInt, ERROR, enumType, fittingRange, isComptimeOnly, tupleOf, typesIn } from '../values/types.js';
import { comptimeInt } from './comptime.js';
import type { ZigFunction } from './container.js';
import { typeOf } from './names.js';

function enumOf(scope: Body): HostType {
  const { node, fields, typeName } = scope.container;
  const [members, tagNode] = [new Map<string, bigint>(), child(node, 'tag')];
  let next = 0n;
  for (const field of fields) {
    const written = child(field, 'value');
    const value = written ? comptimeInt(scope, written) : next;
    members.set(nameOf(part(field, 'type')), value);
    next = value + 1n;
  }
  const isOpen = members.delete('_');
  if (members.size === 0 && !isOpen) throw new Unsupported('an enum without members');
  const tag = tagNode ? asInt(typeOf(scope, tagNode), 'an enum') : fittingRange(0n, BigInt(members.size - 1));
  return enumType(typeName, tag, members, isOpen);
}

export function containerType(scope: Body): HostType {
  const { node, fields, typeName } = scope.container;
  if (node.type === 'enum') return enumOf(scope);
  if (node.type !== 'struct') throw new Unsupported(`the ${node.type} ${typeName}`);
  const types = fields.map((field) =>
    hasModifier(field, 'comptime') ? scope.refuse(field, 'a comptime field') : typeOf(scope, part(field, 'type')),
  );
  if (fields.some((field) => !child(field, 'name'))) return tupleOf(types);
  return structType(typeName, new Map(fields.map((field, at) => [nameOf(part(field, 'name')), types[at] as HostType])));
}

function passedType(scope: Body, node: Node): HostType {
  const type = typeOf(scope, node);
  const odd = typesIn(type).find((each) => each === ERROR || isComptimeOnly(each));
  return odd ? scope.refuse(node, `${odd === ERROR ? 'an error' : odd.name} as a parameter or a result`) : type;
}

export function signatureOf(scope: Body, { node, owner, body }: ZigFunction): Signature {
  if (!body) throw new Unsupported('an extern function');
  if (owner.path === undefined)
    throw new Unsupported(
      'a function of a generic, local or unnamed type',
      undefined,
      'move it to the top level of the file',
    );
  const parameters = parts(node, 'parameter').map((parameter, at) => {
    if (hasModifier(parameter, 'comptime'))
      scope.refuse(parameter, 'a comptime parameter', 'put the contract on a function with concrete types');
    const name = nameOf(part(parameter, 'name'));
    return { name: name === '_' ? `_${at}` : name, type: passedType(scope, part(parameter, 'type')) };
  });
  const result = part(node, 'type');
  const mayFail = result.type === 'error_union';
  return { parameters, mayFail, result: passedType(scope, mayFail ? part(result, 'inner') : result) };
}
