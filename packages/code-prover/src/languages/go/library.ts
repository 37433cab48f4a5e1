import { compare, conditional, literal, operation, or, share } from '../../ir/build.js';
import type { Operator } from '../../ir/operators.js';
import type { Expr } from '../../ir/program.js';
import { intType, rangeOf, UNTYPED } from '../compiled/types.js';
import { constant, folded, isUntyped, predeclaredType, typed, type Value } from './numbers.js';

export const DURATION = intType('time.Duration', 64, true);
const NANOSECONDS = new Map(
  Object.entries({ Nanosecond: 1, Microsecond: 1e3, Millisecond: 1e6, Second: 1e9, Minute: 6e10, Hour: 36e11 }).map(
    ([name, count]) => [`time.${name}`, BigInt(count)],
  ),
);

/** `math.MaxInt32`, `time.Second` and their kin. */
export function libraryConstant(name: string): Value | undefined {
  const count = NANOSECONDS.get(name);
  if (count) return { type: DURATION, expr: literal(count) };
  const [, end, stem = ''] = /^math\.(Min|Max)(U?[iI]nt\d*)$/.exec(name) ?? [];
  const type = predeclaredType(stem.toLowerCase());
  return type?.kind === 'int' ? constant(rangeOf(type)[end === 'Max' ? 'max' : 'min']) : undefined;
}

const unary =
  (operator: Operator) =>
  (it: Expr): Expr =>
    operation(operator, [it]);
const [negated, halfUp] = [unary('float.neg'), unary('float.roundHalfUp')];

/** Unlike with `min` and `max`, an infinity wins over NaN. */
const extreme =
  (operator: Operator, end: Expr) =>
  (a: Expr, b: Expr): Expr =>
    share(a, (x) =>
      share(b, (y) => conditional(or(compare('==', x, end), compare('==', y, end)), end, operation(operator, [x, y]))),
    );

export const ON_FLOATS = new Map<string, (a: Expr, b: Expr) => Expr>(
  Object.entries({
    'math.Abs': unary('float.abs'),
    'math.Floor': unary('float.floor'),
    'math.Ceil': unary('float.ceil'),
    'math.Trunc': unary('float.trunc'),
    'math.Sqrt': unary('float.sqrt'),
    'math.IsNaN': unary('float.isNaN'),
    'math.Round': (a: Expr): Expr =>
      share(a, (it) => conditional(compare('<', it, literal(0)), negated(halfUp(negated(it))), halfUp(it))),
    'math.Min': extreme('float.min', literal(Number.NEGATIVE_INFINITY)),
    'math.Max': extreme('float.max', literal(Number.POSITIVE_INFINITY)),
  }),
);

/** `min` or `max`. */
export function extremeOf(name: string, values: Value[]): Value {
  const extreme = values.reduce((a, b): Value => {
    const { type } = a.type === UNTYPED || !isUntyped(b) ? b : a;
    const [x, y] = (type === UNTYPED && !(a.at ?? b.at) ? [a, b] : [a, b].map((each) => typed(each, type))).map(
      ({ expr }) => expr,
    ) as [Expr, Expr];
    if (type.kind === 'float') return { type, expr: operation(name === 'min' ? 'float.min' : 'float.max', [x, y]) };
    return {
      type,
      expr: share(x, (first) =>
        share(y, (second) => conditional(compare(name === 'min' ? '<' : '>', second, first), second, first)),
      ),
    };
  });
  return { ...folded(extreme, values), isRune: values.some(({ isRune }) => isRune) };
}
