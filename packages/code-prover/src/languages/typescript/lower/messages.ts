import { literal } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, keyOf, type Node } from '../source/syntax.js';
import { innerOf } from '../types/shapes.js';
import { omittedFrom } from '../types/unions.js';
import { calleeOf } from './calls.js';
import type { Context } from './context.js';
import { after, either, UNDEFINED } from './conversions.js';
import { condition, lower } from './expressions.js';
import { ownerOf } from './members.js';
import { numberIn } from './numbers.js';

const LOGGING = /^console\.(log|info|warn|error|debug|trace)$/;
const FORMATTING: Record<string, [string, RegExp]> = {
  float: ['Number', /^(toFixed|toString|toLocaleString|toPrecision)$/],
  int: ['BigInt', /^(toString|toLocaleString)$/],

  array: ['Array', /^(join|toString)$/],
};

function mayHoldBigInt(type: Type): boolean {
  const inner = innerOf(type);
  if (inner.kind === 'record') return omittedFrom(inner).size > 0 || [...inner.fields.values()].some(mayHoldBigInt);
  return inner.kind === 'array' ? mayHoldBigInt(inner.element) : inner.kind === 'int';
}

function formatted(context: Context, node: Call): Expr[] | undefined {
  const callee = bare(node.callee);
  const [first, second] = node.arguments;
  const global = context.script.globalName(callee) && calleeOf(context, node);
  if (global && global.kind === 'global' && first && !second) {
    if (global.name === 'String') return partsOfMessage(context, first);
    const value = global.name === 'JSON.stringify' ? lower(context, first) : undefined;
    return value && !mayHoldBigInt(value.type) ? [value] : undefined;
  }
  const name = callee.type === 'MemberExpression' ? (keyOf(callee) ?? '') : '';
  if (callee.type !== 'MemberExpression' || second || !Object.values(FORMATTING).some(([, names]) => names.test(name)))
    return undefined;
  const owner = ownerOf(context, callee);
  const [prototype, names] = FORMATTING[owner.type.kind] ?? [];
  const argument = first ? lower(context, first) : literal(2);
  const digits = numberIn(argument) ?? 0;
  const isSafe =
    name === 'join'
      ? argument.kind === 'literal'
      : digits <= 36 && digits >= (name === 'toFixed' ? 0 : 2) && numberIn(argument) !== undefined;
  if (!prototype || !names?.test(name) || !isSafe) return undefined;
  ensureBuiltIn(context.script, [prototype, 'prototype', name]);
  return [owner];
}

function isText(node: Node): boolean {
  if (node.type === 'BinaryExpression') return node.operator === '+' && (isText(node.left) || isText(node.right));
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

/** What has to be evaluated for a message, or the details of an error, whose text is not modelled. */
function partsOfMessage(context: Context, expression: Node): Expr[] {
  const node = bare(expression);
  const all = (parts: readonly Node[]): Expr[] => parts.flatMap((part) => partsOfMessage(context, part));
  const together = (part: Node): Expr => all([part]).reduceRight((rest, first) => after(first, rest), UNDEFINED);
  if (node.type === 'TemplateLiteral') return all(node.expressions);
  if (node.type === 'BinaryExpression' && isText(node)) return all([node.left, node.right]);
  if (node.type === 'ConditionalExpression')
    return [either(context, condition(context, node.test), together(node.consequent), together(node.alternate), node)];
  if (
    node.type === 'ObjectExpression' &&
    node.properties.every((part) => part.type === 'Property' && keyOf(part) !== undefined)
  )
    return all(node.properties.map((part) => (part as { value: Node }).value));
  const parts = node.type === 'CallExpression' ? formatted(context, node) : undefined;
  if (parts) return parts;
  try {
    return [lower(context, node)];
  } catch (thrown) {
    // Reading a field cannot fail, whatever its type.
    if (!(thrown instanceof Unsupported) || node.type !== 'MemberExpression') throw thrown;
    const owner = ownerOf(context, node);
    if (!omittedFrom(owner.type).has(keyOf(node) ?? '')) throw thrown;
    return [owner];
  }
}

export function evaluateMessages(context: Context, nodes: readonly Node[]): Statement[] {
  return nodes
    .flatMap((node) => partsOfMessage(context, node))
    .filter(({ kind }) => kind !== 'literal' && kind !== 'read')
    .map((value) => ({ kind: 'evaluate', value }));
}

export function logging(context: Context, node: Call): Statement[] | undefined {
  if (!LOGGING.test(context.script.globalName(node.callee) ?? '')) return undefined;
  calleeOf(context, node);
  return evaluateMessages(context, node.arguments);
}
