import { compare, guard, literal, operation, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { isScalar, type Type } from '../../../ir/types.js';
import { callBack } from '../lower/callbacks.js';
import type { Context } from '../lower/context.js';
import { convert, UNDEFINED } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { asNumber, exactInt } from '../lower/numbers.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, keyOf, type Member, type Node } from '../source/syntax.js';
import { arrayOf, innerOf } from '../types/shapes.js';
import { collect } from './arrays.js';

const MAX_LENGTH = literal(2n ** 32n - 1n);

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
