import { conditional, literal } from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Expr } from '../../../ir/program.js';
import type { Context } from '../lower/context.js';
import { shareAll } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { isInside, itemOf } from '../lower/members.js';
import { apply, numberIn } from '../lower/numbers.js';
import { asText, concatenate } from '../lower/operators.js';
import type { Call } from '../source/syntax.js';
import { itemAt, slice, wholeArgument } from './sequences.js';

const TESTS = new Map<string, Operator>([
  ['includes', 'string.contains'],
  ['startsWith', 'string.startsWith'],
  ['endsWith', 'string.endsWith'],
]);

export function stringMethod(context: Context, text: Expr, name: string, node: Call): Expr {
  const count = node.arguments.length;
  const texts = (): Expr[] => node.arguments.map((arg) => asText(context, { value: lower(context, arg), node: arg }));
  const test = TESTS.get(name);
  if (test && count === 1) return apply(test, text, ...texts());
  if (name === 'concat') return texts().reduce(concatenate, text);
  if ((name === 'slice' || name === 'substring') && count <= 2) return slice(context, text, node, name === 'substring');
  if ((name === 'toString' || name === 'valueOf') && count === 0) return text;
  if (/^(trim(Start|End)?|to(Lower|Upper)Case)$/.test(name) && count === 0)
    return apply('string.derive', literal(name), text);
  if (name === 'at' && count === 1) return itemAt(context, text, node);
  if (name === 'charAt' && count === 1)
    return shareAll([text, wholeArgument(context, node)], (shared) => {
      const [whole, index] = shared as [Expr, Expr];
      return conditional(isInside(whole, index), itemOf(whole, index, context.check(node, 'unmodelled')), literal(''));
    });
  const suggestion = 'do this in the caller, or use length, +, includes, startsWith, endsWith, slice or charAt';
  throw context.refusal(node, `this call of the string method ${name}`, suggestion);
}

/** `toString()` or `toFixed(2)`. */
export function numberMethod(context: Context, value: Expr, name: string, node: Call): Expr {
  const [argument, extra] = node.arguments;
  const digits = argument ? (numberIn(lower(context, argument)) ?? -1) : 0;
  if (name === 'toString' && !argument) return asText(context, { value, node });
  if (
    name === 'toFixed' &&
    value.type.kind === 'float' &&
    !extra &&
    Number.isInteger(digits) &&
    digits >= 0 &&
    digits <= 100
  )
    return apply('string.derive', literal(`toFixed ${digits}`), value);
  throw context.refusal(
    node,
    `this call of the number method ${name}`,
    'return the number, and format it in the caller',
  );
}
