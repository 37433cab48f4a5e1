import { and, compare, conditional, literal, not, or, overItems, share, TRUE } from '../ir/build.js';
import type { Operator } from '../ir/operators.js';
import type { Expr, Site } from '../ir/program.js';
import type { Scalar } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { itemEquality } from './comparisons.js';
import type { Numbers } from './numbers.js';
import { asSequence } from './tuples.js';

export interface Tools {
  numbers: Numbers;
  dialect: Dialect;
  site: Site;
}

/** A method gets its receiver first. */
type BuiltIn = (tools: Tools, args: Expr[]) => Expr;

const taking =
  (count: number, build: (tools: Tools, first: Expr, second: Expr) => Expr): BuiltIn =>
  (tools: Tools, args: Expr[]): Expr => {
    if (args.length !== count)
      throw new Unsupported(
        `a built-in function with ${args.length} arguments in place of ${count}`,
        undefined,
        'put it in a function, and call that from the contract',
      );
    const [first, second = first] = args.map((arg) => tools.numbers.unwrapped(arg)) as [Expr, Expr?];
    return build(tools, first, second);
  };

function length({ numbers }: Tools, value: Expr): Expr {
  const { type } = value;
  if (type.kind === 'record' && type.isTuple) return share(value, () => numbers.written(`${type.fields.size}`));
  return numbers.asPlain(numbers.apply(type.kind === 'string' ? 'string.length' : 'array.length', value));
}

const mayBeNaN = ({ type }: Expr): boolean => (type.kind === 'optional' ? type.inner : type).kind === 'float';

export function contains(tools: Tools, whole: Expr, part: Expr): Expr {
  const { numbers, dialect, site } = tools;
  if (whole.type.kind === 'string') return numbers.apply('string.contains', whole, numbers.unwrapped(part));
  return share(part, (sought) =>
    overItems('any', { name: 'item', of: asSequence(numbers, whole), site }, (item): Expr => {
      const isEqual = itemEquality(numbers, item, sought, true);
      // JavaScript's `includes` finds NaN.
      const findsNaN = dialect.numbersAreFloats && [item, sought].every(mayBeNaN);
      const areNaN = (): Expr => and(...[item, sought].map((each) => isNotANumber(tools, [each])));
      return findsNaN ? or(isEqual, areNaN()) : isEqual;
    }),
  );
}

/** Python's `xs.count(x)`. */
function occurrences({ numbers, site }: Tools, whole: Expr, part: Expr): Expr {
  if (whole.type.kind === 'string' || mayBeNaN(part))
    throw new Unsupported('count of a text or a float in a contract', undefined, 'write count(x in xs: x == value)');
  const count = share(part, (sought) =>
    overItems('sum', { name: 'item', of: asSequence(numbers, whole), site }, (item) =>
      conditional(itemEquality(numbers, item, sought, true), literal(1n), literal(0n)),
    ),
  );
  return numbers.asPlain(count);
}

/** A zero or NaN is its own sign. */
function sign({ numbers }: Tools, value: Expr): Expr {
  const [one, minusOne] = value.type.kind === 'int' ? [literal(1n), literal(-1n)] : [literal(1), literal(-1)];
  const chosen = share(value, (it) =>
    conditional(compare('>', it, literal(0n)), one, conditional(compare('<', it, literal(0n)), minusOne, it)),
  );
  return numbers.derived(chosen, value);
}

function classify(operator: Operator, ofInt: (value: Expr) => Expr): BuiltIn {
  return (tools: Tools, args: Expr[]): Expr => {
    const [value] = args;
    const test = taking(1, ({ numbers }, number) =>
      number.type.kind === 'int' ? share(number, ofInt) : numbers.apply(operator, number),
    )(tools, args);
    return value?.type.kind === 'optional' ? and(not(tools.numbers.apply('optional.isAbsent', value)), test) : test;
  };
}

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const isSafe = (value: Expr): Expr => and(compare('>=', value, literal(-SAFE)), compare('<=', value, literal(SAFE)));
const isFiniteNumber = classify('float.isFinite', () => TRUE);
const isNotANumber = classify('float.isNaN', () => not(TRUE));

function integral(operatorIn: (dialect: Dialect) => Operator): BuiltIn {
  return taking(1, ({ numbers, dialect }, value): Expr => {
    if (value.type.kind === 'int') return value;
    const rounded = numbers.apply(operatorIn(dialect), value);
    return dialect.numbersAreFloats ? rounded : numbers.toInt(rounded);
  });
}

function halves({ numbersAreFloats, division }: Dialect): Operator {
  if (!numbersAreFloats && division === 'truncates') throw new Unsupported('round in a contract');
  return numbersAreFloats ? 'float.roundHalfUp' : 'float.roundHalfEven';
}

function extreme(name: 'min' | 'max'): BuiltIn {
  return ({ numbers, dialect }: Tools, args: Expr[]): Expr => {
    if (args.length < 2)
      throw new Unsupported(`${name} of an array outside a comparison`, undefined, `write result == ${name}(xs)`);
    return numbers.merged(...args).reduce((best, next): Expr => {
      if (best.type.kind === 'float' && dialect.numbersAreFloats) return numbers.apply(`float.${name}`, best, next);
      const chosen = share(best, (a) =>
        share(next, (b) => conditional(compare(name === 'min' ? '<' : '>', b, a), b, a)),
      );
      return numbers.derived(chosen, best, next);
    });
  };
}

/** An end below zero counts from the back, and one out of range is moved into it. */
function slice(tools: Tools, args: Expr[]): Expr {
  const { numbers } = tools;
  const [owner, start, end, ...others] = args.map((arg, at) =>
    at === 0 ? numbers.unwrapped(arg) : numbers.passedOn(arg),
  );
  if (!owner || !start || others.length > 0) throw new Unsupported('a slice without one or two ends');
  const zero = literal(0n);
  const pick = (relation: '<' | '>', a: Expr, b: Expr): Expr =>
    share(a, (it) => conditional(compare(relation, it, b), it, b));
  return share(owner, (whole): Expr => {
    const size = length(tools, whole);
    const placeOf = (value: Expr): Expr => {
      const within = (at: Expr): Expr =>
        conditional(compare('<', at, zero), pick('>', numbers.apply('int.add', at, size), zero), pick('<', at, size));
      return share(value, (it): Expr => {
        const place = share(numbers.toInt(it), within);
        if (it.type.kind === 'int') return place;
        return conditional(numbers.apply('float.isFinite', it), place, conditional(compare('>', it, zero), size, zero));
      });
    };
    const operator = whole.type.kind === 'string' ? 'string.slice' : 'array.slice';
    return share(placeOf(start), (from) =>
      numbers.apply(operator, whole, from, end ? pick('>', placeOf(end), from) : size),
    );
  });
}

const BUILT_INS: Record<string, BuiltIn> = {
  'len length': taking(1, length),
  'isEmpty is_empty': taking(1, (tools, value) => compare('==', length(tools, value), literal(0n))),
  is_not_empty: taking(1, (tools, value) => compare('>', length(tools, value), literal(0n))),
  'contains includes': (tools, args) => taking(2, (_, whole) => contains(tools, whole, args[1] as Expr))(tools, args),
  'startsWith startswith starts_with': taking(2, ({ numbers }, a, b) => numbers.apply('string.startsWith', a, b)),
  'endsWith endswith ends_with': taking(2, ({ numbers }, a, b) => numbers.apply('string.endsWith', a, b)),
  'abs fabs': taking(1, ({ numbers }, value) =>
    value.type.kind === 'float'
      ? numbers.apply('float.abs', value)
      : numbers.derived(
          share(value, (it) => conditional(compare('<', it, literal(0n)), numbers.negated(it), it)),
          value,
        ),
  ),
  is_some: ({ numbers }, args) => not(numbers.apply('optional.isAbsent', ...args)),
  is_none: ({ numbers }, args) => numbers.apply('optional.isAbsent', ...args),
  'Some unwrap': taking(1, (_, value) => value),
  slice,
  min: extreme('min'),
  max: extreme('max'),
  sum: taking(1, ({ numbers, site }, items): Expr => {
    const of = asSequence(numbers, items);
    const total = overItems('sum', { name: 'item', of, site }, (item) => numbers.numeric(item));
    return numbers.derived(total, numbers.apply('array.get', of, literal(0n)));
  }),
  count: (tools, args) => taking(2, (_, whole) => occurrences(tools, whole, args[1] as Expr))(tools, args),
  sign: taking(1, sign),
  floor: integral(() => 'float.floor'),
  ceil: integral(() => 'float.ceil'),
  trunc: integral(() => 'float.trunc'),
  round: integral(halves),
  sqrt: taking(1, ({ numbers }, value) => numbers.squareRoot(value)),
  pow: taking(2, ({ numbers }, a, b) => numbers.calculate('**', a, b)),
  divTrunc: taking(2, ({ numbers }, a, b) => numbers.apply('int.truncDiv', a, b)),
  divFloor: taking(2, ({ numbers }, a, b) => numbers.apply('int.floorDiv', a, b)),
  rem: taking(2, ({ numbers }, a, b) => numbers.apply('int.truncRem', a, b)),
  mod: taking(2, ({ numbers }, a, b) => numbers.apply('int.floorRem', a, b)),
  'int BigInt': taking(1, ({ numbers }, value) => numbers.toInt(value)),
  'float Number': taking(1, ({ numbers }, value) => numbers.toFloat(value)),
  'isNaN isNan isnan is_nan': isNotANumber,
  'isFinite isfinite is_finite': isFiniteNumber,
  'isInf isinf is_infinite': (tools, args) => and(not(isFiniteNumber(tools, args)), not(isNotANumber(tools, args))),
  'isInteger is_integer': classify('float.isInteger', () => TRUE),
  isSafeInteger: classify('float.isSafeInteger', isSafe),
};

const BY_NAME = new Map(
  Object.entries(BUILT_INS).flatMap(([names, build]) => names.split(' ').map((name) => [name, build] as const)),
);

export const NAMESPACES = ['Math', 'math', 'Number', 'builtin'];

export function builtIn(name: string): BuiltIn | undefined {
  return BY_NAME.get(name);
}

export const CONSTANTS = new Map<string, Scalar>(
  Object.entries({
    ...{ True: true, False: false, NaN: Number.NaN, Infinity: Number.POSITIVE_INFINITY },
    ...{ 'math.inf': Number.POSITIVE_INFINITY, 'math.nan': Number.NaN, 'math.pi': Math.PI, 'Math.PI': Math.PI },
    ...{ 'Number.MAX_SAFE_INTEGER': Number.MAX_SAFE_INTEGER, 'Number.MIN_SAFE_INTEGER': Number.MIN_SAFE_INTEGER },
    ...{ 'Number.MAX_VALUE': Number.MAX_VALUE, 'Number.MIN_VALUE': Number.MIN_VALUE, 'Number.EPSILON': Number.EPSILON },
    ...{ 'Number.POSITIVE_INFINITY': Number.POSITIVE_INFINITY, 'Number.NEGATIVE_INFINITY': Number.NEGATIVE_INFINITY },
  }),
);
