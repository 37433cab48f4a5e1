import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { not, TRUE } from '../../../ir/build.js';
import type { Expr, Loop, Statement } from '../../../ir/program.js';
import { loopComments } from '../source/comments.js';
import { isForEach, isLoop, type Node, nodesIn } from '../source/syntax.js';
import type { Context, Target } from './context.js';
import { effectsIn, withEffects } from './effects.js';
import { forOfLoop } from './item-loops.js';
import { localValue } from './names.js';
import { blockUntil, branch, effect, inside, statements, testOf } from './statements.js';

export type LoopNode = Node & { body: Node };

interface Parts {
  condition: Expr;
  body(exit: Target, next: Target): Statement[];
  step?(): Statement[];
  /** The hidden counter of a loop over items. */
  index?: Expr;
}

function namesAt(context: Context, node: LoopNode, index?: Expr): Map<string, Expr> {
  const names = new Map<string, Expr>(index && [['index', { ...index, type: { kind: 'int', isPlain: true } }]]);
  for (const binding of context.assigned ?? []) {
    const value = localValue(context, binding);
    if (value && context.script.scopes.lookUp(binding.name, node.body) === binding) names.set(binding.name, value);
  }
  return names;
}

function headOf(context: Context, node: Node): Loop['site'] {
  const end = node.start + (/^.*/.exec(context.script.text(node))?.[0].length ?? 0);
  const body = 'body' in node && node.type !== 'DoWhileStatement' ? (node.body as Node).start : end;
  const text = context.script.text({ start: node.start, end: Math.min(end, body) }).replace(/[\s{]+$/, '');
  return context.script.site({ start: node.start, end: node.start + text.length });
}

export function buildLoop(
  context: Context,
  node: LoopNode,
  labels: readonly string[],
  parts: Parts,
  statement: Node = node,
): Loop {
  const label = {};
  const [exit, next]: [Target, Target] = [
    { label, kind: 'break' },
    { label, kind: 'continue' },
  ];
  const names = namesAt(context, node, parts.index);
  const isEndless = parts.condition.kind === 'literal' && parts.condition.value === true;
  if (!isEndless) exit.arrivals = new Set(context.assigned);
  const body = inside(context, { names: labels, exit, next }, () => parts.body(exit, next));
  context.land(next);
  const step = context.assigned ? (parts.step?.() ?? []) : [];
  context.assigned = exit.arrivals;
  const comments = loopComments(context.script, statement, node.body);
  return {
    kind: 'loop',
    label,
    condition: parts.condition,
    body,
    step,
    site: headOf(context, statement),
    comments,
    names,
  };
}

function leaveUnless(context: Context, test: Node, exit: Target): Statement[] {
  return withEffects(context, test, () => [
    branch(
      context,
      not(testOf(context, test)),
      () => [context.jump(exit)],
      () => [],
    ),
  ]);
}

function whileLoop(
  context: Context,
  node: LoopNode,
  labels: readonly string[],
  test: Node | null,
  update?: Node | null,
): Loop {
  const hasEffects = test !== null && effectsIn(test).length > 0;
  return buildLoop(context, node, labels, {
    condition: test && !hasEffects ? testOf(context, test) : TRUE,
    body: (exit) => [...(hasEffects ? leaveUnless(context, test, exit) : []), ...statements(context, [node.body])],
    step: () => (update ? context.attempt(update, () => effect(context, update), []) : []),
  });
}

/** The body runs once ahead of a `while` loop, unless that would double a loop inside it. */
function doWhileLoop(context: Context, node: Syntax.DoWhileStatement, names: readonly string[]): Statement[] {
  const once = (exit: Target): Statement[] => {
    const next: Target = { label: {}, kind: 'break' };
    return blockUntil(
      context,
      next,
      inside(context, { names, exit, next }, () => statements(context, [node.body])),
    );
  };
  if (nodesIn(node.body, true).some((inner) => isLoop(inner) || isForEach(inner))) {
    const body = (exit: Target): Statement[] => [
      ...once(exit),
      ...(context.assigned ? leaveUnless(context, node.test, exit) : []),
    ];
    return [buildLoop(context, node, names, { condition: TRUE, body })];
  }
  const exit: Target = { label: {}, kind: 'break' };
  const first = once(exit);
  return blockUntil(context, exit, context.assigned ? [...first, whileLoop(context, node, names, node.test)] : first);
}

export function loop(context: Context, node: Node, labels: readonly string[]): Statement[] {
  switch (node.type) {
    case 'WhileStatement':
      return [whileLoop(context, node, labels, node.test)];
    case 'DoWhileStatement':
      return doWhileLoop(context, node, labels);
    case 'ForOfStatement':
      return forOfLoop(context, node, labels);
    case 'ForStatement': {
      const { init } = node;
      const start =
        init?.type === 'VariableDeclaration' ? statements(context, [init]) : init ? effect(context, init) : [];
      return context.assigned ? [...start, whileLoop(context, node, labels, node.test, node.update)] : start;
    }
    default:
      throw context.refusal(node, 'a for…in loop', 'loop over an array with for…of');
  }
}
