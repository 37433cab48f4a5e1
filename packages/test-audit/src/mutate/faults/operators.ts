import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { type Fault, inContext, replaceExpression, type Site } from './fault.js';
import { nameOf } from './nodes.js';

const OTHER_OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '+': ['-'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
  '%': ['*'],
  '**': ['*'],
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
  '&': ['|'],
  '|': ['&'],
  '^': ['|'],
  '<<': ['>>'],
  '>>': ['<<'],
  '>>>': ['<<'],
  '+=': ['-='],
  '-=': ['+='],
  '*=': ['/='],
  '/=': ['*='],
  '%=': ['*='],
  '??=': ['&&='],
  '||=': ['&&='],
  '&&=': ['||='],
};

const OPPOSITE_METHODS = new Map(
  [
    ['min', 'max'],
    ['floor', 'ceil'],
    ['some', 'every'],
    ['startsWith', 'endsWith'],
    ['toLowerCase', 'toUpperCase'],
  ].flatMap(([one, other]) => [[one, other] as const, [other, one] as const]),
);
/** Each gives a value like the one that it is called on. */
const DROPPABLE_METHOD = /^(filter|slice|substring|trim(Start|End)?|sort|toSorted|reverse|toReversed|replace(All)?)$/;
/** What may stand between an operand and its operator. */
const FILLER = /^(?:[\s)]|\/\*[\s\S]*?\*\/|\/\/.*)*/;

export function changeOperator({ node, textOf }: Site): Fault[] {
  if (node.type === 'UpdateExpression') {
    const [other, target] = [node.operator === '++' ? '--' : '++', textOf(node.argument)];
    const written = (operand: string): string => (node.prefix ? other + operand : operand + other);
    return [replaceExpression(node, written(target), written(`(${target})`))];
  }
  if (node.type !== 'BinaryExpression' && node.type !== 'AssignmentExpression') return [];
  const { start, end, left, right, operator } = node;
  const at = left.end + (FILLER.exec(textOf({ start: left.end, end: right.start }))?.[0].length ?? 0);
  return (OTHER_OPERATORS[operator] ?? []).map((other) =>
    replaceExpression(
      node,
      textOf({ start, end: at }) + other + textOf({ start: at + operator.length, end }),
      `(${textOf(left)}) ${other} (${textOf(right)})`,
    ),
  );
}

/** Forgets one side of `&&`, `||` or `??`, or a negation. */
export function dropOperand({ node, textOf }: Site): Fault[] {
  const keep = (operand: Syntax.Node): Fault => replaceExpression(node, textOf(operand));
  if (node.type === 'LogicalExpression') return [keep(node.left), keep(node.right)];
  return node.type === 'UnaryExpression' && ['!', '-', '~'].includes(node.operator) ? [keep(node.argument)] : [];
}

export function changeMethod(site: Site): Fault[] {
  const { node, textOf } = site;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression' || node.callee.computed) return [];
  const { object, property } = node.callee;
  const [name = '', { start, end }] = [nameOf(property), property];
  if (property.type !== 'Identifier' || object.type === 'Super') return [];
  if (name === 'abs' && node.arguments[0] && node.arguments[0].type !== 'SpreadElement')
    return [replaceExpression(node, textOf(node.arguments[0]))];
  if (DROPPABLE_METHOD.test(name)) return [replaceExpression(node, textOf(object))];
  const other = OPPOSITE_METHODS.get(name);
  // No brackets, which would end an optional chain.
  return other ? [inContext({ start, end, shown: other, code: other }, node, site)] : [];
}
