import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import type { Entity, ZigFunction } from '../module/container.js';
import { entityOf, memberOf } from '../module/names.js';
import { changedIn, hasModifier, nameOf, parts } from '../syntax/nodes.js';
import { typesIn, unwrapped } from '../values/types.js';
import type { Body } from './body.js';
import type { Test } from './branches.js';
import { inline } from './functions.js';
import { callLibrary } from './library.js';

/** What becomes of the callee's error. */
type Handling = 'passed on' | 'caught' | 'none';

/** For a method, `receiver` is the first argument. */
function calleeOf(body: Body, node: Node, wanted: HostType | undefined): { entity?: Entity; receiver?: Node } {
  const methodOf = (type: HostType | undefined): Entity | undefined =>
    type && memberOf(body, { kind: 'type', type }, nameOf(part(node, 'name')));
  if (node.type === 'dot_name') return { entity: methodOf(unwrapped(wanted)) };
  const entity = entityOf(body, node);
  if (entity || node.type !== 'member') return { entity };
  const receiver = part(node, 'object');
  return { receiver, entity: methodOf(body.typeOfValue(receiver)) };
}

function callFunction(
  body: Body,
  definition: ZigFunction,
  nodes: readonly Node[],
  node: Node,
  handling: Handling,
): Typed | Test {
  const unit = body.module.unitOf(definition);
  const { parameters, result, mayFail } = unit.signature;
  if (nodes.length !== parameters.length) body.refuse(node, `a call of ${unit.name} with ${nodes.length} arguments`);
  if (mayFail && handling === 'none')
    body.refuse(node, 'an error union that is kept', 'unwrap it at the call, with try or catch');
  const { mayBorrow } = body;
  body.mayBorrow =
    changedIn(node).length === 0 && !typesIn(result).some((type) => type.kind === 'array' && type.length === undefined);
  const before = body.doubts;
  const args = body
    .operands(
      nodes,
      parameters.map(({ type }) => type),
    )
    .map(({ expr }) => expr);
  [body.mayBorrow, body.doubts] = [mayBorrow, before];
  if (hasModifier(definition.node, 'inline') || body.isComptime) body.doubt();
  if (!body.isComptime && !(mayFail && handling === 'caught')) return unit.callWith(args, body.siteOf(node));
  const outcome = inline(body, definition, args);
  return mayFail ? outcome : (outcome.payload as Typed);
}

/** Gives a `Test` if the caller has to look for an error. */
export function invoke(body: Body, node: Node, handling: Handling, wanted?: HostType): Typed | Test {
  const [callee, args] = [part(node, 'callee'), parts(node, 'argument')];
  const { entity, receiver } = calleeOf(body, callee, wanted);
  if (entity?.kind === 'function')
    return callFunction(body, entity.definition, receiver ? [receiver, ...args] : args, node, handling);
  if (entity?.kind !== 'library') return body.refuse(node, `a call of ${callee.text.slice(0, 60)}`);
  const outcome = callLibrary(body, entity.path, node);
  return 'holds' in outcome && handling === 'none'
    ? body.refuse(node, 'an error union that is kept', 'unwrap it at the call, with try or catch')
    : outcome;
}

export function lowerCall(body: Body, node: Node, wanted?: HostType): Typed {
  return invoke(body, node, 'none', wanted) as Typed;
}
