import {
  array,
  assign,
  compare,
  conditional,
  FALSE,
  guard,
  literal,
  not,
  operation,
  overItems,
  read,
  share,
  TRUE,
} from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import { isScalar, type Type } from '../../../ir/types.js';
import { callBack } from '../lower/callbacks.js';
import { equals, isSameKey } from '../lower/comparisons.js';
import type { Context } from '../lower/context.js';
import { convert, shareAll, UNDEFINED, unified } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { asList, joined } from '../lower/literals.js';
import { itemOf, lengthOf } from '../lower/members.js';
import { outerMeaning } from '../lower/names.js';
import { apply, asNumber, exactInt, fromSmallInt, intIn, ZERO } from '../lower/numbers.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, keyOf, type Member, type Node } from '../source/syntax.js';
import { arrayOf, innerOf } from '../types/shapes.js';
import { reduce } from './reduce.js';
import { elementOf, quantified, type Scan, scan, type Visited } from './scans.js';
import { itemAt, slice } from './sequences.js';

type Test = (visited: Visited) => Expr;

const MAX_LENGTH = literal(2n ** 32n - 1n);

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
function collect(context: Context, list: Expr, node: Node, name: string, added: Test, test?: Test): Expr {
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
  return scan(context, list, node, { name, state: { variable, start: array(element, []) }, visit, hints, result });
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

function filled(context: Context, size: Expr, item: Expr, node: Node, effect: 'traps' | 'unmodelled'): Expr {
  const check = context.check(node, effect);
  return share(exactInt(size, 'bad argument', check), (count) =>
    guard(
      compare('<=', count, MAX_LENGTH),
      'bad argument',
      check,
      operation('array.filled', [count, item], { check, target: arrayOf(item.type) }),
    ),
  );
}

/** `new Array(n).fill(value)`. */
export function filledArray(context: Context, node: Call, callee: Member, hint?: Type): Expr | undefined {
  const made = bare(callee.object);
  if (keyOf(callee) !== 'fill' || (made.type !== 'NewExpression' && made.type !== 'CallExpression')) return undefined;
  const [[size, ...sizes], [value, ...range]] = [made.arguments, node.arguments];
  if (context.script.globalName(made.callee) !== 'Array' || !size || !value || sizes.length + range.length > 0)
    return undefined;
  ensureBuiltIn(context.script, ['Array', 'prototype', 'fill']);
  const [count, given] = [lower(context, size), lower(context, value)];
  if (count.type.kind !== 'float' || !isScalar(given.type))
    throw context.refusal(node, 'an array that is filled with one object, or sized by no number');
  const wanted = hint && innerOf(hint);
  return filled(
    context,
    count,
    wanted?.kind === 'array' ? convert(context, given, wanted.element, value) : given,
    made,
    'traps',
  );
}

/** `Array.from({ length }, (_, i) => …)`. */
export function generatedArray(context: Context, source: Node, callback: Node, node: Call): Expr | undefined {
  const [only, other] = source.type === 'ObjectExpression' ? source.properties : [];
  if (only?.type !== 'Property' || other || keyOf(only) !== 'length') return undefined;
  const blanks = filled(
    context,
    asNumber(context, lower(context, only.value), only.value),
    UNDEFINED,
    only,
    'unmodelled',
  );
  return collect(context, blanks, node, 'Array.from', ([item, index]) => callBack(context, callback, [item, index]));
}
