import { compare, conditional, literal, operation, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import type { Context } from '../lower/context.js';
import { shareAll } from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { itemOrUndefined, lengthOf } from '../lower/members.js';
import { apply, asNumber, intIn, position, ZERO } from '../lower/numbers.js';
import { withDefault } from '../lower/patterns.js';
import type { Call, Node } from '../source/syntax.js';

function numberArgument(context: Context, node: Node | undefined, fallback: number): Expr {
  return node
    ? asNumber(context, withDefault(context, lower(context, node), literal(fallback), node), node)
    : literal(fallback);
}

/** `slice` of an array or a string, or `substring`, which swaps its ends and does not count from the back. */
export function slice(context: Context, owner: Expr, node: Call, isSubstring = false): Expr {
  const [from, to] = node.arguments;
  return share(owner, (whole) => {
    const length = lengthOf(whole);
    const cut = (argument: Node | undefined, fallback: number): Expr =>
      argument
        ? position(context, numberArgument(context, argument, fallback), length, argument, !isSubstring)
        : fallback
          ? length
          : ZERO;
    return shareAll([cut(from, 0), cut(to, Infinity)], (ends) => {
      const [start, end] = ends as [Expr, Expr];
      const isOrdered = compare('<=', start, end);
      const first = isSubstring && from && to ? conditional(isOrdered, start, end) : start;
      const last = from && to ? conditional(isOrdered, end, start) : end;
      const operator = whole.type.kind === 'string' ? 'string.slice' : 'array.slice';
      return operation(operator, [whole, first, last], { check: context.check(node, 'unmodelled') });
    });
  });
}

/** The argument of `at` or `charAt`, truncated. An infinity is some position outside every sequence. */
export function wholeArgument(context: Context, node: Call): Expr {
  const value = numberArgument(context, node.arguments[0], 0);
  return (
    intIn(value) ??
    share(value, (it) => {
      const whole = operation('float.toInt', [it], { check: context.check(node, 'unmodelled') });
      return conditional(
        apply('float.isFinite', it),
        whole,
        conditional(apply('float.isNaN', it), ZERO, literal(2n ** 53n)),
      );
    })
  );
}

export function itemAt(context: Context, owner: Expr, node: Call): Expr {
  return shareAll([owner, wholeArgument(context, node)], (shared) => {
    const [whole, index] = shared as [Expr, Expr];
    const fromEnd = conditional(compare('<', index, ZERO), apply('int.add', lengthOf(whole), index), index);
    return share(fromEnd, (at) => itemOrUndefined(context, whole, at, node));
  });
}
