import { array, assign, conditional, FALSE, literal, not, overItems, read, TRUE } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import { callBack } from '../lower/callbacks.js';
import { equals, isSameKey } from '../lower/comparisons.js';
import type { Context } from '../lower/context.js';
import { convert, shareAll, UNDEFINED, unified } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { asList, joined } from '../lower/literals.js';
import { itemOf, lengthOf } from '../lower/members.js';
import { outerMeaning } from '../lower/names.js';
import { apply, fromSmallInt, intIn, ZERO } from '../lower/numbers.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, keyOf, type Member, type Node } from '../source/syntax.js';
import { arrayOf, innerOf } from '../types/shapes.js';
import { stages } from './pipelines.js';
import { reduce } from './reduce.js';
import { elementOf, quantified, type Scan, scan, type Visited } from './scans.js';
import { itemAt, slice } from './sequences.js';

type Test = (visited: Visited) => Expr;

const when = (condition: Expr, statement: Statement): Statement[] => [
  { kind: 'if', condition, whenTrue: [statement], whenFalse: [] },
];

/** The first item that passes the test gives the result. */
function search(
  context: Context,
  list: Expr,
  node: Call,
  name: string,
  test: Test,
  found: Test,
  otherwise: Expr,
): Expr {
  const sample = read({ name: 'item', type: elementOf(list) });
  const [, result] = unified(context, [found([sample, otherwise, list]), otherwise], node) as [Expr, Expr];
  const visit = (visited: Visited): Statement[] =>
    when(test(visited), { kind: 'return', value: convert(context, found(visited), result.type, node) });
  return scan(context, list, node, {
    name,
    visit,
    result,
    hints: (over) => [over('all', (visited) => not(test(visited)))],
  });
}

function some(context: Context, list: Expr, node: Call, name: string, test: Test): Expr {
  return quantified(context, 'any', list, node, test) ?? search(context, list, node, name, test, () => TRUE, FALSE);
}

/** A new array, to which each item adds the value that `added` gives, if it passes `test`. */
export function collect(context: Context, list: Expr, node: Node, name: string, added: Test, test?: Test): Expr {
  const sample: Visited = [read({ name: 'item', type: elementOf(list) }), literal(0), list];
  const element = added(sample).type;
  const variable = { name: 'collected', type: arrayOf(element) };
  const visit = (visited: Visited): Statement[] => {
    const step = assign(variable, apply('array.concat', read(variable), array(element, [added(visited)])));
    return test ? when(test(visited), step) : [step];
  };
  const result = read(variable);
  const check = context.check(node, 'unmodelled');
  const hints: Scan['hints'] = (over) => {
    if (test)
      return [
        overItems('all', { name: 'kept', of: result, site: check.site }, (item) => test([item, literal(0), result])),
      ];
    return [over('all', (visited) => apply('same', itemOf(result, intIn(visited[1]) as Expr, check), added(visited)))];
  };
  const collected = scan(context, list, node, {
    name,
    state: { variable, start: array(element, []) },
    visit,
    hints,
    result,
  });
  if (name === 'filter' || name === 'map')
    stages.set(collected, { source: list, added, test, aliases: new Map(context.aliases) });
  return collected;
}

function withCallback(context: Context, list: Expr, name: string, callback: Node, node: Call): Expr | undefined {
  const test: Test = (visited) => callBack(context, callback, visited, true);
  switch (name) {
    case 'some':
      return some(context, list, node, name, test);
    case 'every':
      return (
        quantified(context, 'all', list, node, test) ??
        search(
          context,
          list,
          node,
          name,
          (visited) => not(test(visited)),
          () => FALSE,
          TRUE,
        )
      );
    case 'find':
      return search(context, list, node, name, test, ([item]) => item, UNDEFINED);
    case 'findIndex':
      return search(context, list, node, name, test, ([, index]) => index, literal(-1));
    case 'filter':
      return collect(context, list, node, name, ([item]) => item, test);
    case 'map':
      return collect(context, list, node, name, (visited) => callBack(context, callback, visited));
    default:
      return undefined;
  }
}

function withValue(context: Context, list: Expr, name: string, argument: Node, node: Call): Expr {
  return shareAll([list, lower(context, argument)], (shared) => {
    const [all, wanted] = shared as [Expr, Expr];
    if (name === 'includes') return some(context, all, node, name, ([item]) => isSameKey(context, item, wanted, node));
    return search(
      context,
      all,
      node,
      name,
      ([item]) => equals(context, item, wanted, node),
      ([, index]) => index,
      literal(-1),
    );
  });
}

function isOnCopy(context: Context, { callee }: Call): boolean {
  const owner = bare((bare(callee) as Member).object);
  const maker = owner.type === 'CallExpression' ? bare(owner.callee) : undefined;
  return (
    owner.type === 'ArrayExpression' ||
    (maker?.type === 'MemberExpression' && keyOf(maker) === 'slice' && !outerMeaning(context, maker))
  );
}

export function arrayMethod(context: Context, list: Expr, name: string, node: Call): Expr {
  const [first, second, third] = node.arguments;
  if (name === 'slice' && !third) return slice(context, list, node);
  if (name === 'reduce' && first && !third) return reduce(context, list, node, first, second);
  // `reverse` changes its array, which nothing else can see if it has just been copied.

  if (!first && (name === 'toReversed' || (name === 'reverse' && isOnCopy(context, node))))
    return collect(context, list, node, name, ([, index, all]) => {
      const mirrored = apply('int.sub', apply('int.sub', lengthOf(all), literal(1n)), intIn(index) as Expr);
      return itemOf(all, mirrored, context.check(node, 'unmodelled'));
    });
  if (name === 'concat') {
    const parts = node.arguments.map((arg) => {
      const value = lower(context, arg);
      const inner = innerOf(value.type);
      return inner.kind === 'array' || (inner.kind === 'record' && inner.isTuple)
        ? asList(context, value, arg)
        : array(value.type, [value]);
    });
    return joined(context, [list, ...parts], node);
  }
  if (first && !second) {
    if (name === 'at') return itemAt(context, list, node);
    if (name === 'includes' || name === 'indexOf') return withValue(context, list, name, first, node);
    const value = withCallback(context, list, name, first, node);
    if (value) return value;
  }
  const suggestion = /^(push|pop|shift|unshift|forEach)$/.test(name)
    ? 'make it a statement of its own'
    : 'write it as a loop';
  throw context.refusal(node, `this call of the array method ${name}`, suggestion);
}

/** `xs.filter(…).length`, which needs no loop. It gives nothing for any other expression. */
export function countOf(context: Context, node: Member): Expr | undefined {
  const filter = bare(node.object);
  const callee =
    filter.type === 'CallExpression' && !context.evaluated.has(node.object) ? bare(filter.callee) : undefined;
  if (keyOf(node) !== 'length' || filter.type !== 'CallExpression' || callee?.type !== 'MemberExpression')
    return undefined;
  const [callback, extra] = filter.arguments;
  if (keyOf(callee) !== 'filter' || !callback || extra || outerMeaning(context, callee)) return undefined;
  const list = lower(context, callee.object);
  if (list.type.kind !== 'array') return undefined;
  ensureBuiltIn(context.script, ['Array', 'prototype', 'filter']);
  const count = quantified(context, 'sum', list, filter, (visited) =>
    conditional(callBack(context, callback, visited, true), literal(1n), ZERO),
  );
  return count && fromSmallInt(count);
}
