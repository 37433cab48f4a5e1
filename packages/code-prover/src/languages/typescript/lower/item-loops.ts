import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { assign, compare, literal, read } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import { INT } from '../../../ir/types.js';
import { assignedIn, freeVariablesOf } from '../../../ir/walk.js';
import { codePointAt, isPairAt } from '../built-ins/strings.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, isForEach, keyOf, type Node } from '../source/syntax.js';
import { bindPattern, keep } from './assignments.js';
import { localFunction } from './callbacks.js';
import type { Context, Target } from './context.js';
import { unwrap } from './conversions.js';
import { lower } from './expressions.js';
import { asList, tuple } from './literals.js';
import { buildLoop, type LoopNode } from './loops.js';
import { itemOf, lengthOf } from './members.js';
import { apply, fromSmallInt, ZERO } from './numbers.js';
import { branch, effect, statements } from './statements.js';

type Visit = (item: Expr, index: Expr, list: Expr, next: Target) => Statement[];

function overItems(
  context: Context,
  node: LoopNode,
  labels: readonly string[],
  source: Node,
  visit: Visit,
  statement?: Node,
): Statement[] {
  const value = unwrap(lower(context, source), context.check(source, 'traps'));
  const isText = value.type.kind === 'string' && node.type === 'ForOfStatement' && node.right === source;
  const items = isText ? value : asList(context, value, source);
  const isFixed = (value: Expr): boolean => {
    if (value.kind === 'field')
      return isFixed(value.record) && value.record.kind === 'read' && !isChanged(value.record);
    const [binding] =
      [...context.variables].find(([, variable]) => value.kind === 'read' && value.variable === variable) ?? [];
    return binding !== undefined && !context.script.isReassigned(binding);
  };
  const isChanged = (owner: Expr): boolean =>
    [...context.variables].some(
      ([{ references }, variable]) =>
        freeVariablesOf(owner).includes(variable) &&
        references.some((one) => context.script.isWritten(context.script.placeOf(one).parent)),
    );
  const [kept, list] = isFixed(items) ? [[], items] : keep(items, 'items');
  const counter = { name: 'index', type: INT };
  const index = read(counter);
  const check = context.check(source, 'unmodelled');
  const item = (isText ? codePointAt : itemOf)(list, index, check);
  // The counter goes up by one also over a string, so the second half of a pair of surrogates is skipped.
  const skip = (next: Target): Statement =>
    branch(
      context,
      isPairAt(list, apply('int.sub', index, literal(1n)), check),
      () => [context.jump(next)],
      () => [],
    );
  const loop = buildLoop(
    context,
    node,
    labels,
    {
      condition: compare('<', index, lengthOf(list)),
      body: (_, next) => [...(isText ? [skip(next)] : []), ...visit(item, fromSmallInt(index), list, next)],
      step: () => [assign(counter, apply('int.add', index, literal(1n)))],
      index,
    },
    statement,
  );
  // Unlike `for…of`, `forEach` does not visit the items that are added meanwhile.
  if (statement && freeVariablesOf(list).some((variable) => assignedIn(loop.body).includes(variable)))
    throw context.refusal(source, 'a change to the array that forEach goes through', 'write a for loop');
  return [...kept, assign(counter, ZERO), loop];
}

export function forOfLoop(context: Context, node: Syntax.ForOfStatement, labels: readonly string[]): Statement[] {
  if (node.await) throw context.refusal(node, "'for await'");
  const source = bare(node.right);
  const callee = source.type === 'CallExpression' && source.arguments.length === 0 ? bare(source.callee) : undefined;
  const entriesOf = callee?.type === 'MemberExpression' && keyOf(callee) === 'entries' ? callee.object : undefined;
  if (entriesOf) ensureBuiltIn(context.script, ['Array', 'prototype', 'entries']);
  const target = node.left.type === 'VariableDeclaration' ? (node.left.declarations[0]?.id as Node) : node.left;
  return overItems(context, node, labels, entriesOf ?? node.right, (item, index) => [
    ...context.attempt(target, () => bindPattern(context, target, entriesOf ? tuple([index, item]) : item), []),
    ...statements(context, [node.body]),
  ]);
}

/** `xs.forEach((x) => { … })` as a statement is a loop, whose body may assign the variables around it. */
export function forEachLoop(context: Context, node: Call): Statement[] | undefined {
  const [argument, extra] = node.arguments;
  const callback = isForEach(node) && argument && !extra ? localFunction(context, argument) : undefined;
  if (!callback?.body || context.expanding.has(callback)) return undefined;
  ensureBuiltIn(context.script, ['Array', 'prototype', 'forEach']);
  const { body, params } = callback;
  if (context.script.scopes.declaredIn(body).some(({ kind }) => kind === 'var'))
    throw context.refusal(body, "a 'var' in a callback", "use 'let'");
  const visit: Visit = (item, index, list, next) => {
    const outer = context.callbackEnd;
    context.callbackEnd = next;
    context.expanding.add(callback);
    const bind = (): Statement[] =>
      params.flatMap((parameter, at) => bindPattern(context, parameter, [item, index][at] ?? list));
    const bound = context.attempt(callback, () => (params.length <= 3 ? bind() : tooMany()), []);
    const main =
      body.type === 'BlockStatement'
        ? statements(context, body.body)
        : context.attempt(body, () => effect(context, body), []);
    context.expanding.delete(callback);
    context.callbackEnd = outer;
    return [...bound, ...main];
  };
  const tooMany = (): never => {
    throw context.refusal(callback, 'a callback with more than three parameters');
  };
  const { object } = bare(node.callee) as Syntax.MemberExpression;
  return overItems(context, { ...callback, body } as LoopNode, [], object, visit, node);
}
