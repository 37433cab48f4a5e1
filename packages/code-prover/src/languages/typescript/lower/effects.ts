import { childNodes } from '@isl-lang/source-syntax/javascript';
import type { Expr, Statement } from '../../../ir/program.js';
import { bare, isFunction, keyOf, type Member, type Node, nodesIn } from '../source/syntax.js';
import { assignment, keep } from './assignments.js';
import { CHANGING_METHODS, changeArray } from './changes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { operand } from './numbers.js';

export function changingCallee(node: Node): Member | undefined {
  const callee = node.type === 'CallExpression' ? bare(node.callee) : undefined;
  return callee?.type === 'MemberExpression' && CHANGING_METHODS.test(keyOf(callee) ?? '') ? callee : undefined;
}

function targetOf(node: Node): Node | undefined {
  if (node.type === 'UpdateExpression') return bare(node.argument);
  if (node.type === 'AssignmentExpression') return bare(node.left);
  const callee = changingCallee(node);
  return callee && bare(callee.object);
}

/** The changes inside an expression that happen whenever it is evaluated. */
export function effectsIn(node: Node): Node[] {
  if (isFunction(node) || node.type === 'ChainExpression' || node.type === 'AssignmentPattern') return [];
  if (targetOf(node)?.type === 'Identifier') return [node];
  if (node.type === 'ConditionalExpression') return effectsIn(node.test);
  if (node.type === 'AssignmentExpression' && node.operator.length === 3 && /^(\?\?|\|\||&&)/.test(node.operator))
    return effectsIn(node.left);
  return node.type === 'LogicalExpression' ? effectsIn(node.left) : childNodes(node).flatMap(effectsIn);
}

/** Moving a change ahead of the rest of its statement is safe if the rest cannot see it, and cannot be overtaken. */
function isMovable({ script }: Context, effect: Node, whole: Node): boolean {
  const isIn = (inner: Node, outer: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;
  const owner = script.scopes.enclosing(effect, isFunction);
  const isSeen = (other: Node): boolean =>
    (isIn(other, whole) && !isIn(other, effect)) || script.scopes.enclosing(other, isFunction) !== owner;
  const parts = nodesIn(effect, false);
  const targets = parts.map(targetOf).filter((target) => target?.type === 'Identifier');
  if (targets.some((target) => script.scopes.bindingOf(target).references.some(isSeen))) return false;
  const cannotFail =
    effect.type === 'UpdateExpression' || (effect.type === 'CallExpression' && effect.arguments.length === 0);
  const risky = parts.some(({ type }) => type === 'CallExpression') ? /^(Call|Member|Binary)/ : /^Call/;
  return cannotFail || !nodesIn(whole, false).some((node) => node.end <= effect.start && risky.test(node.type));
}

function perform(context: Context, effect: Node): [Statement[], Expr] {
  const callee = changingCallee(effect);
  if (callee && effect.type === 'CallExpression') return changeArray(context, effect, callee, true);
  if (effect.type !== 'UpdateExpression' && effect.type !== 'AssignmentExpression') throw new TypeError('no effect');
  const target = targetOf(effect) as Node;
  if (effect.type === 'AssignmentExpression' || effect.prefix)
    return [withEffects(context, effect, () => assignment(context, effect), true), lower(context, target)];
  const [kept, old] = keep(operand(context, lower(context, target), target), 'old');
  return [[...kept, ...assignment(context, effect)], old];
}

/** Lowers a statement after the `i++`, `x = …` and `xs.pop()` inside its expression `whole`. */
export function withEffects(
  context: Context,
  whole: Node,
  lowerRest: () => Statement[],
  isItself = false,
): Statement[] {
  const isConditional = whole.type === 'AssignmentExpression' && /^(\?\?|\|\||&&)/.test(whole.operator);
  const inner = isItself && targetOf(whole) && !isConditional ? childNodes(whole).flatMap(effectsIn) : effectsIn(whole);
  const run = ([effect, ...others]: Node[]): Statement[] => {
    if (!effect) return lowerRest();
    const [statements, value] = perform(context, effect);
    return [...statements, ...context.given(effect, value, () => run(others))];
  };
  return run(inner.filter((effect) => !(isItself && effect === whole) && isMovable(context, effect, whole)));
}
