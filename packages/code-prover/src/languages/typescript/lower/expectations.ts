import type { Binding } from '../source/scopes.js';
import type { Script } from '../source/script.js';
import { bare, type Node } from '../source/syntax.js';

export function isAbsenceLiteral(script: Script, expression: Node): boolean {
  const node = bare(expression);
  return (node.type === 'Literal' && node.raw === 'null') || script.globalName(node) === 'undefined';
}

export function isTestedForAbsence(script: Script, { references }: Binding): boolean {
  return references.some((reference) => !script.isWritten(reference) && expectsUndefined(script, reference, false));
}

/** Whether the code around a read plainly reckons with `undefined`, so that reading past the end is no bug. */
export function expectsUndefined(script: Script, read: Node, followsNames = true): boolean {
  const { node, parent } = script.placeOf(read);
  const outer = (): boolean => expectsUndefined(script, parent, followsNames);
  const isTested = (target: Node): boolean =>
    followsNames && target.type === 'Identifier' && isTestedForAbsence(script, script.scopes.bindingOf(target));
  if ('test' in parent && parent.test === node) return parent.type !== 'SwitchCase';
  switch (parent.type) {
    case 'LogicalExpression':
      return parent.left === node || outer();
    case 'ConditionalExpression':
      return outer();
    case 'UnaryExpression':
      return parent.operator === '!' || parent.operator === 'typeof';
    case 'BinaryExpression':
      return (
        /^[!=]=/.test(parent.operator) && [parent.left, parent.right].some((side) => isAbsenceLiteral(script, side))
      );
    case 'MemberExpression':
      return parent.object === node && parent.optional;
    case 'CallExpression':
      return /^(Boolean|Number\.is\w+)$/.test(script.globalName(parent.callee) ?? '');
    case 'VariableDeclarator':
      return isTested(parent.id);
    case 'AssignmentExpression':
      return parent.left === node
        ? /^(\?\?|\|\||&&)=$/.test(parent.operator)
        : parent.operator === '=' && isTested(parent.left);
    default:
      return false;
  }
}
