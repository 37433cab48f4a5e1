import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { FALSE, not } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { bare, describe, isLoop, type Node } from '../source/syntax.js';
import { spell } from '../types/shapes.js';
import { assignment, declare } from './assignments.js';
import { changeArray } from './changes.js';
import type { Context, Enclosure, Target } from './context.js';
import { convert, UNDEFINED } from './conversions.js';
import { changingCallee, withEffects } from './effects.js';
import { condition, lower } from './expressions.js';
import { forEachLoop } from './item-loops.js';
import { lowerFor } from './literals.js';
import { loop } from './loops.js';
import { logging } from './messages.js';
import { assertion, decoratedThrow, rejection } from './rejections.js';
import { switchStatement } from './switches.js';

export function branch(
  context: Context,
  test: Expr,
  whenTrue: () => Statement[],
  whenFalse: () => Statement[],
): Statement {
  const [yes, no] = context.fork(whenTrue, whenFalse);
  return { kind: 'if', condition: test, whenTrue: yes, whenFalse: no };
}

export function testOf(context: Context, node: Node): Expr {
  return context.attempt(node, () => condition(context, node), FALSE);
}

export function inside<Result>(context: Context, enclosure: Enclosure, lowerBody: () => Result): Result {
  const outer = context.enclosures;
  context.enclosures = [...outer, enclosure];
  try {
    return lowerBody();
  } finally {
    context.enclosures = outer;
  }
}

/** A block that `exit` leaves. */
export function blockUntil(context: Context, exit: Target, body: Statement[]): Statement[] {
  context.land(exit);
  return exit.arrivals ? [{ kind: 'block', label: exit.label, body }] : body;
}

/** An expression whose value is not used. */
export function effect(context: Context, expression: Node): Statement[] {
  const node = bare(expression);
  const nothing = (): Statement[] => [];
  if (node.type === 'SequenceExpression')
    return node.expressions.flatMap((part) => (context.assigned ? effect(context, part) : []));
  if (node.type === 'ConditionalExpression')
    return [
      branch(
        context,
        testOf(context, node.test),
        () => effect(context, node.consequent),
        () => effect(context, node.alternate),
      ),
    ];
  if (node.type === 'LogicalExpression' && node.operator !== '??') {
    const test = testOf(context, node.left);
    return [branch(context, node.operator === '&&' ? test : not(test), () => effect(context, node.right), nothing)];
  }
  const perform = (): Statement[] => {
    if (node.type === 'AssignmentExpression' || node.type === 'UpdateExpression') return assignment(context, node);
    const callee = changingCallee(node);
    if (node.type !== 'CallExpression') return [{ kind: 'evaluate', value: lower(context, node) }];
    if (callee) return changeArray(context, node, callee, false)[0];
    return (
      logging(context, node) ??
      assertion(context, node) ??
      forEachLoop(context, node) ?? [{ kind: 'evaluate', value: lower(context, node) }]
    );
  };
  return withEffects(context, node, perform, true);
}

export function returning(context: Context, argument: Node | null, node: Node): Statement[] {
  if (context.callbackEnd) {
    const last = argument ? effect(context, argument) : [];
    return context.assigned ? [...last, context.jump(context.callbackEnd)] : last;
  }
  const declared = context.declaredTypes.get('result');
  const finish = (): Statement[] => {
    const rejected = argument && assertion(context, bare(argument), true);
    if (rejected) return rejected;
    const value = argument ? lowerFor(context, argument, declared) : UNDEFINED;
    const type = declared ?? context.findings.widen('result', value.type);
    if (!type) {
      const types = `${spell(context.findings.types.get('result') as Type)} or ${spell(value.type)}`;
      throw context.refusal(node, `a result that may be ${types}`, 'return one type');
    }
    return [{ kind: 'return', value: convert(context, value, type, node) }];
  };
  try {
    return argument ? withEffects(context, argument, finish) : finish();
  } finally {
    context.assigned = undefined;
  }
}

function jump(context: Context, node: Syntax.BreakStatement | Syntax.ContinueStatement): Statement[] {
  const isBreak = node.type === 'BreakStatement';
  const enclosure = context.enclosures.findLast(({ names, next, needsLabel }) =>
    node.label ? names.includes(node.label.name) : !needsLabel && (isBreak || next),
  );
  return [context.jump((isBreak ? enclosure?.exit : enclosure?.next) as Target)];
}

function labelled(context: Context, node: Node, names: readonly string[]): Statement[] {
  if (node.type === 'LabeledStatement') return labelled(context, node.body, [...names, node.label.name]);
  if (isLoop(node)) return loop(context, node, names);
  const exit: Target = { label: {}, kind: 'break' };
  return blockUntil(
    context,
    exit,
    inside(context, { names, exit, needsLabel: true }, () => statements(context, [node])),
  );
}

function statement(context: Context, node: Node): Statement[] {
  if (isLoop(node) || node.type === 'LabeledStatement') return labelled(context, node, []);
  switch (node.type) {
    case 'BlockStatement':
      return statements(context, node.body);
    case 'ExpressionStatement':
      return effect(context, node.expression);
    case 'VariableDeclaration':
      return node.declarations.flatMap((one) => withEffects(context, one, () => declare(context, one, node.kind)));
    case 'IfStatement':
      return withEffects(context, node.test, () => [
        branch(
          context,
          testOf(context, node.test),
          () => statements(context, [node.consequent]),
          () => statements(context, node.alternate ? [node.alternate] : []),
        ),
      ]);
    case 'SwitchStatement':
      return switchStatement(context, node);
    case 'ReturnStatement':
      return returning(context, node.argument, node);
    case 'ThrowStatement':
      return rejection(context, node.argument, node);
    case 'BreakStatement':
    case 'ContinueStatement':
      return jump(context, node);
    case 'EmptyStatement':
    case 'DebuggerStatement':
    case 'FunctionDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSInterfaceDeclaration':
      return [];
    default:
      throw context.refusal(
        node,
        describe(node),
        node.type === 'TryStatement' ? 'catch the error in the caller' : undefined,
      );
  }
}

/** What cannot be reached is left out. */
export function statements(context: Context, nodes: readonly Node[]): Statement[] {
  return nodes.flatMap((node, at) =>
    context.assigned
      ? context.attempt(node, () => decoratedThrow(context, nodes, at) ?? statement(context, node), [])
      : [],
  );
}
