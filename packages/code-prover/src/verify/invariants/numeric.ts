import { smt } from '@isl-lang/smt-bridge';
import { compare, literal, not, operation, or, read } from '../../ir/build.js';
import type { Expr, Loop, Variable } from '../../ir/program.js';
import { substitute } from '../../ir/walk.js';
import { knownValue, type Num } from '../../symbolic/numbers/exact.js';
import { magnitude } from '../../symbolic/numbers/ranges.js';
import { atLoop } from '../../symbolic/trail.js';
import { numbersIn } from '../termination.js';
import { equationsOf } from './equations.js';
import type { Observation } from './observations.js';

/** The variables that a loop's invariants may be about. */
export interface Vocabulary {
  loop: Loop;
  changing: Variable[];
  steady: Variable[];
  constants: bigint[];
}

const MAX_CHANGING = 6;
const MAX_STEADY = 8;
const MAX_FACTOR = 100_000n;
const MAX_QUADRATIC_TERMS = 5;

export function asInt(value: Expr, { site }: Loop): Expr {
  return value.type.kind === 'int'
    ? value
    : operation('float.toInt', [value], { check: { site, effect: 'unmodelled' } });
}

export const plus = (a: Expr, b: Expr): Expr => operation('int.add', [a, b]);
const times = (a: Expr, b: Expr): Expr => operation('int.mul', [a, b]);

function termsOf({ loop, changing, steady }: Vocabulary): { moving: Expr[]; firsts: Expr[]; still: Expr[] } {
  const moving = changing.flatMap((variable) => numbersIn(read(variable))).slice(0, MAX_CHANGING);
  const onEntry = new Map(changing.map((variable) => [variable, read(atLoop(loop, variable))]));
  const still = steady.flatMap((variable) => numbersIn(read(variable))).slice(0, MAX_STEADY);
  return { moving, firsts: moving.map((term) => substitute(term, onEntry)), still };
}

/** How each number that changes may compare with the others. */
export function bounds(vocabulary: Vocabulary): Expr[] {
  const { loop, changing, constants } = vocabulary;
  const { moving, firsts, still } = termsOf(vocabulary);
  const int = (value: Expr): Expr => asInt(value, loop);
  const ofNumbers = moving.flatMap((term, at): Expr[] => {
    const first = firsts[at] as Expr;
    const [others, fixed] = [moving.filter((other) => other !== term), [...still, ...constants.map(literal)]];
    const near = [...others, ...fixed].flatMap((other) => [compare('<=', term, other), compare('>=', term, other)]);
    const past = [...others, ...still].flatMap((other) => [
      ...[compare('<', term, other), compare('>', term, other)],
      ...[
        compare('<=', int(term), plus(int(other), literal(1n))),
        compare('>=', plus(int(term), literal(1n)), int(other)),
      ],
    ]);
    // A loop that is never entered leaves its counter beyond the bound.
    const unlessFirst = fixed.flatMap((other) =>
      (['<=', '>='] as const).map((relation) => or(compare(relation, term, other), compare('==', term, first))),
    );
    const scaled = others.flatMap((other) =>
      constants
        .filter((each) => magnitude(each) > 1n)
        .flatMap((each) =>
          (['<=', '>='] as const).map((relation) => compare(relation, int(term), times(literal(each), int(other)))),
        ),
    );
    const together = moving.slice(0, at).flatMap((other, place): Expr[] => {
      const [a, b, a0, b0] = [term, other, first, firsts[place] as Expr].map(int) as [Expr, Expr, Expr, Expr];
      return [
        compare('==', plus(a, b), plus(a0, b0)),
        compare('<=', plus(a, b), plus(a0, b0)),
        compare('>=', plus(a, b), plus(a0, b0)),
        compare('<=', plus(a, b0), plus(a0, b)),
        compare('>=', plus(a, b0), plus(a0, b)),
      ];
    });
    const kinds =
      term.type.kind === 'float'
        ? [
            operation('float.isSafeInteger', [term]),
            operation('float.isFinite', [term]),
            not(operation('float.isNaN', [term])),
          ]
        : [];
    return [
      ...kinds,
      compare('>=', term, first),
      compare('<=', term, first),
      ...near,
      ...past,
      ...unlessFirst,
      ...scaled,
      ...together,
    ];
  });
  const flags = changing.flatMap((variable): Expr[] => {
    const { kind } = variable.type;
    const flag =
      kind === 'bool'
        ? read(variable)
        : kind === 'optional'
          ? operation('optional.isAbsent', [read(variable)])
          : undefined;
    return flag ? [flag, not(flag)] : [];
  });
  return [...ofNumbers, ...flags];
}

function rowsOf(terms: readonly Expr[], observations: readonly Observation[]): bigint[][] {
  const rows = observations.map(({ machine, state }) =>
    terms.map((term) => {
      const { isDefined, value } = machine.read(term, state);
      return isDefined === smt.TRUE ? knownValue(value as Num) : undefined;
    }),
  );
  const exact = rows.filter((row): row is bigint[] =>
    row.every((each) => each !== undefined && magnitude(each) < 2n ** 40n),
  );
  return [...new Map(exact.map((row) => [String(row), row])).values()];
}

/** The linear and quadratic equations that held at every observed round. */
export function equations(vocabulary: Vocabulary, observations: readonly Observation[]): Expr[] {
  const { moving, firsts, still } = termsOf(vocabulary);
  const int = (value: Expr): Expr => asInt(value, vocabulary.loop);
  const solve = (terms: Expr[], rowsPerTerm: number): { found: Expr[]; free: Expr[] } => {
    const rows = rowsOf(terms, observations);
    const solved = rows.length >= terms.length * rowsPerTerm ? equationsOf(rows, terms.length) : [];
    const found = solved
      .filter(({ factors }) => factors.every((factor) => magnitude(factor) <= MAX_FACTOR))
      .map(({ factors }) =>
        compare(
          '==',
          factors
            .flatMap((factor, at) => (factor === 0n ? [] : times(literal(factor), terms[at] as Expr)))
            .reduce(plus),
          literal(0n),
        ),
      );
    return { found, free: terms.filter((_, at) => solved.every(({ column }) => column !== at)) };
  };
  const [one, changing] = [literal(1n), moving.map(int)];
  const linear = solve([one, ...still.map(int), ...firsts.map(int), ...changing], 1);
  const free = linear.free.filter((term) => term !== one);
  if (free.length > MAX_QUADRATIC_TERMS || !free.some((term) => changing.includes(term))) return linear.found;
  const products = free.flatMap((a, at) => free.slice(at).map((b) => times(a, b)));
  return [...linear.found, ...solve([one, ...free, ...products], 3).found];
}
