import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { type Fault, replaceExpression, replaceStatement, type Site } from './fault.js';

const REMOVED = '(removed)';
/** Without these a module or a class only fails to load. */
const WIRING = /^(super\s*\(|module\.exports\b|exports\.|Object\.defineProperty\(exports\b)/;

function isNothing(value: Syntax.Node, { textOf }: Site): boolean {
  return /^(undefined$|void\s)/.test(textOf(value));
}

export function fixCondition({ node }: Site): Fault[] {
  const fix = (test: Syntax.Node | null, values: string[]): Fault[] =>
    test && test.type !== 'Literal' ? values.map((value) => replaceExpression(test, value)) : [];
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return fix(node.test, ['true', 'false']);
  const isLoop = node.type === 'WhileStatement' || node.type === 'DoWhileStatement' || node.type === 'ForStatement';
  return isLoop ? fix(node.test, ['false']) : [];
}

export function removeStatement(site: Site): Fault[] {
  const { node, textOf } = site;
  const removal = [replaceStatement(node, REMOVED, ';')];
  switch (node.type) {
    case 'ExpressionStatement':
      return WIRING.test(textOf(node)) ? [] : removal;
    case 'ThrowStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      return removal;
    case 'ReturnStatement':
      if (!node.argument || isNothing(node.argument, site)) return removal;
      // A literal has faults of its own, and `undefined` passes for `false` and `null`.
      return node.argument.type === 'Literal' ? [] : [replaceStatement(node, 'return;')];
    case 'ArrowFunctionExpression':
      return ['BlockStatement', 'Literal'].includes(node.body.type) || isNothing(node.body, site)
        ? []
        : [replaceExpression(node.body, 'undefined')];
    default:
      return [];
  }
}
