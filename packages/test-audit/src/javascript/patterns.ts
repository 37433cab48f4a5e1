import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Literal } from '../reading/literal.js';
import { Constant, Value } from '../reading/values.js';
import { evaluate } from './expressions.js';
import { callAt, type Frame, type Node } from './frame.js';

/** `isWhole` is false for a part that is taken out of the value. */
export type Store = (name: string, value: Value, isWhole: boolean) => void;

export function keyOf(frame: Frame, key: Node, isComputed: boolean): string | undefined {
  if (!isComputed && (key.type === 'Identifier' || key.type === 'PrivateIdentifier')) return key.name;
  const value = evaluate(frame, key);
  return value instanceof Constant ? String(value.value) : undefined;
}

export function memberOf(frame: Frame, owner: Value, name: string | undefined, node: Node): Value {
  return name === undefined ? owner.item(callAt(frame, node)) : owner.get(name, frame.trail);
}

export function bind(frame: Frame, pattern: Node | null, value: Value, store: Store, isWhole = true): void {
  switch (pattern?.type) {
    case 'Identifier':
      store(pattern.name, value, isWhole);
      break;
    case 'AssignmentPattern': {
      const initial = evaluate(frame, pattern.right);
      bind(frame, pattern.left, value.spelling === 'undefined undefined' ? initial : value, store, isWhole);
      break;
    }
    case 'RestElement':
      bind(frame, pattern.argument, value instanceof Literal ? value : value.derived(), store, false);
      break;
    case 'TSParameterProperty':
      bind(frame, pattern.parameter, value, store, isWhole);
      break;
    case 'ObjectPattern':
      for (const part of pattern.properties) {
        const member =
          part.type === 'Property' ? memberOf(frame, value, keyOf(frame, part.key, part.computed), part) : value;
        bind(frame, part.type === 'Property' ? part.value : part, member, store, false);
      }
      break;
    case 'ArrayPattern':
      for (const [at, part] of pattern.elements.entries())
        bind(
          frame,
          part,
          value instanceof Literal && !value.members.has(`${at}`) ? new Value() : value.get(`${at}`, frame.trail),
          store,
          false,
        );
      break;
    case 'MemberExpression':
      assignMember(frame, pattern, value);
  }
}

function assignMember(frame: Frame, target: Syntax.MemberExpression, value: Value): void {
  const { module } = frame;
  const name = keyOf(frame, target.property, target.computed) ?? '';
  const owner = module.source.text.slice(target.object.start, target.object.end);
  if (owner === 'module' && name === 'exports') {
    module.exports.set('default', value);
    module.reexports.push(value);
  } else if (owner === 'exports' || owner === 'module.exports') module.exports.set(name, value);
  else evaluate(frame, target.object).set(name, value, callAt(frame, target));
}
