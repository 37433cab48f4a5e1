import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { type Fault, inContext, replaceExpression, type Site } from './fault.js';

/** No test should have to pin the wording of an error. A single word may be its code. */
function isErrorProse(text: string, { ancestors, textOf }: Site): boolean {
  const makesError = (node: Syntax.Node): boolean =>
    (node.type === 'NewExpression' || node.type === 'CallExpression') && /(Error|Exception)$/.test(textOf(node.callee));
  return /\s/.test(text) && ancestors.some(makesError);
}

export function changeLiteral(site: Site): Fault[] {
  const { node, ancestors, textOf } = site;
  const to = (shown: string): Fault[] => [inContext(replaceExpression(node, shown), ancestors[0] ?? node, site)];
  if (node.type === 'ArrayExpression') return node.elements.length > 0 ? to('[]') : [];
  if (node.type === 'TemplateLiteral')
    return ancestors[0]?.type === 'TaggedTemplateExpression' || isErrorProse(textOf(node), site)
      ? []
      : to(textOf(node) === '``' ? "'mutant'" : "''");
  if (node.type !== 'Literal' || ancestors[0]?.type === 'JSXAttribute') return [];
  const { value } = node;
  if (typeof value === 'boolean') return to(String(!value));
  if (typeof value === 'bigint') return to(`${value + 1n}n`);
  if (typeof value === 'number') return to(String(value + 1 === value ? 0 : value + 1));
  return typeof value === 'string' && !isErrorProse(value, site) ? to(value === '' ? "'mutant'" : "''") : [];
}
