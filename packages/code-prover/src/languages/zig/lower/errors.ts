import { not } from '../../../ir/build.js';
import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { child, unbracketed } from '../syntax/nodes.js';
import { bindCapture } from './assignments.js';
import type { Body } from './body.js';
import type { Side, Test } from './branches.js';
import { invoke } from './calls.js';
import { joinArms } from './joins.js';

/** A call that gives an error union, which is looked at right away. */
export function attempt(body: Body, written: Node, wanted?: HostType): Test {
  const node = unbracketed(written);
  const outcome = node.type === 'call' ? invoke(body, node, 'caught', wanted) : undefined;
  return outcome && 'holds' in outcome ? outcome : body.refuse(node, 'a catch of what is no call that may fail');
}

/** A call whose error, if it has one, is returned. */
export function passedOn(body: Body, node: Node, wanted?: HostType): Typed {
  const outcome = invoke(body, node, body.inlined.length > 0 ? 'caught' : 'passed on', wanted);
  if (!('holds' in outcome)) return outcome;
  body.flow.branch(not(outcome.holds), () => body.returns?.fail?.(outcome.error as Typed, body.siteOf(node)));
  return outcome.payload as Typed;
}

export function lowerTry(body: Body, node: Node, wanted?: HostType): Typed {
  const operand = unbracketed(part(node, 'operand'));
  if (operand.type !== 'call' || !body.returns?.fail)
    body.refuse(node, 'a try of what is no call, or outside a function that may fail');
  return passedOn(body, operand, wanted);
}

export function catchOn(body: Body, node: Node, side: Side, wanted?: HostType): Typed {
  const { holds, payload, error } = attempt(body, part(node, 'left'), wanted);
  const recover = (): Typed => {
    bindCapture(body, child(node, 'capture'), error);
    return side(part(node, 'right'));
  };
  return joinArms(body, [{ condition: holds, lower: () => payload as Typed }, { lower: recover }], wanted);
}

export function lowerCatch(body: Body, node: Node, wanted?: HostType): Typed {
  return catchOn(body, node, (right) => body.value(right, wanted), wanted);
}
