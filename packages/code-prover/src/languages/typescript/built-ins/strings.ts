import { and, compare, conditional, literal, operation, or, share } from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Check, Expr } from '../../../ir/program.js';
import type { Context } from '../lower/context.js';
import { shareAll } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { isInside, itemOf } from '../lower/members.js';
import { apply, fromSmallInt, numberIn } from '../lower/numbers.js';
import { asText, concatenate } from '../lower/operators.js';
import type { Call } from '../source/syntax.js';
import { itemAt, slice, wholeArgument } from './sequences.js';

const TESTS = new Map<string, Operator>([
  ['includes', 'string.contains'],
  ['startsWith', 'string.startsWith'],
  ['endsWith', 'string.endsWith'],
]);

const SHORT = 12;

/** `'aeiou'.includes(part)`. Solvers settle equations at once, and may take minutes over containment. */
function isPartOf(whole: string, part: Expr): Expr {
  const ends = Array.from({ length: whole.length + 1 }, (_, at) => at);
  const parts = new Set(ends.flatMap((start) => ends.map((end) => whole.slice(start, end))));
  return share(part, (it) => or(...[...parts].map((each) => compare('==', it, literal(each)))));
}

/** Whether a pair of surrogates begins at `index`. Both are evaluated more than once. */
export function isPairAt(text: Expr, index: Expr, check: Check): Expr {
  const isBetween = (at: Expr, low: bigint): Expr =>
    share(apply('string.code', itemOf(text, at, check)), (code) =>
      and(compare('>=', code, literal(low)), compare('<', code, literal(low + 0x400n))),
    );
  const next = apply('int.add', index, literal(1n));
  return and(isInside(text, index), isInside(text, next), isBetween(index, 0xd800n), isBetween(next, 0xdc00n));
}

/** The code point that begins at `index`, as `for…of` gives it. */
export function codePointAt(text: Expr, index: Expr, check: Check): Expr {
  const end = apply('int.add', index, conditional(isPairAt(text, index, check), literal(2n), literal(1n)));
  return operation('string.slice', [text, index, end], { check });
}

export function stringMethod(context: Context, text: Expr, name: string, node: Call): Expr {
  const count = node.arguments.length;
  const texts = (): Expr[] => node.arguments.map((arg) => asText(context, { value: lower(context, arg), node: arg }));
  const test = TESTS.get(name);
  const short =
    text.kind === 'literal' && typeof text.value === 'string' && text.value.length <= SHORT ? text.value : undefined;
  if (name === 'includes' && count === 1 && short !== undefined) return isPartOf(short, texts()[0] as Expr);
  if (test && count === 1) return apply(test, text, ...texts());
  if (name === 'concat') return texts().reduce(concatenate, text);
  if ((name === 'slice' || name === 'substring') && count <= 2) return slice(context, text, node, name === 'substring');
  if ((name === 'toString' || name === 'valueOf') && count === 0) return text;
  if (/^(trim(Start|End)?|to(Lower|Upper)Case)$/.test(name) && count === 0)
    return apply('string.derive', literal(name), text);
  if (name === 'at' && count === 1) return itemAt(context, text, node);
  if ((name === 'charAt' || name === 'charCodeAt') && count === 1)
    return shareAll([text, wholeArgument(context, node)], (shared) => {
      const [whole, index] = shared as [Expr, Expr];
      const unit = itemOf(whole, index, context.check(node, 'unmodelled'));
      if (name === 'charAt') return conditional(isInside(whole, index), unit, literal(''));
      return conditional(isInside(whole, index), fromSmallInt(apply('string.code', unit)), literal(Number.NaN));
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
