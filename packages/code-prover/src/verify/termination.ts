import { type Formula, smt } from '@isl-lang/smt-bridge';
import { contractOf } from '../contract/contract.js';
import { field, operation, read } from '../ir/build.js';
import type { Expr, Loop, Unit, Variable } from '../ir/program.js';
import { isNumeric } from '../ir/types.js';
import { assignedIn, expressionsIn, freeVariablesOf } from '../ir/walk.js';
import { GaveUp } from '../symbolic/context.js';
import type { Float } from '../symbolic/floats/float.js';
import * as exact from '../symbolic/numbers/exact.js';
import { type Num, ONE, ZERO } from '../symbolic/numbers/exact.js';
import type { State } from '../symbolic/trail.js';
import type { Run } from './goal.js';

/** The exact number `upper - lower`, or its size. */
export interface Gap {
  upper: Expr;
  lower?: Expr;
  isUnsigned?: boolean;
}

export interface Round {
  start: State;
  end: State;
}

const MAX_MEASURES = 24;

/** The rounds of a loop or, without one, the steps of the goal's recursion. */
export function roundsOf({ machine: { trail }, goal }: Run, loop: Loop | undefined): Round[] {
  if (loop) return trail.loops.filter((each) => each.loop === loop).flatMap(({ rounds }) => rounds);
  return trail.calls.flatMap(({ callee, entry, outer }) =>
    outer && callee === goal.contract.unit ? [{ start: { reach: entry.reach, bindings: outer }, end: entry }] : [],
  );
}

function sizeAt({ machine }: Run, { upper, lower, isUnsigned }: Gap, state: State): { size: Num; isDefined: Formula } {
  const [high, low] = [upper, lower].map((expr) => {
    const { isDefined, value } = expr ? machine.read(expr, state) : { isDefined: smt.TRUE, value: ZERO };
    const number = value as Num | Float;
    if (number.kind === 'int') return { size: number, isDefined };
    if (number.form === 'ieee') throw new GaveUp('a measure is a double');
    return { size: number.value, isDefined: smt.and(isDefined, smt.not(number.nan)) };
  }) as [{ size: Num; isDefined: Formula }, { size: Num; isDefined: Formula }];
  const size = exact.sub(high.size, low.size);
  // Fractions are cut off, so that all that is compared is an integer.
  return {
    size: exact.floor(isUnsigned ? exact.abs(machine.context, size) : size),
    isDefined: smt.and(high.isDefined, low.isDefined),
  };
}

/** Some part falls and was not negative, while no part before it grows. */
export function descends(run: Run, parts: readonly Gap[], { start, end }: Round): Formula {
  return parts.reduceRight((later: Formula, part): Formula => {
    const [before, after] = [sizeAt(run, part, start), sizeAt(run, part, end)];
    const falls = smt.and(exact.atMost(ZERO, before.size), exact.atMost(exact.add(after.size, ONE), before.size));
    return smt.and(
      before.isDefined,
      after.isDefined,
      smt.or(falls, smt.and(exact.atMost(after.size, before.size), later)),
    );
  }, smt.FALSE);
}

/** The numbers and lengths in a value. */
export function numbersIn(value: Expr, depth = 2): Expr[] {
  const { type } = value;
  if (type.kind === 'array' || type.kind === 'string') return [operation(`${type.kind}.length`, [value])];
  if (type.kind === 'record' && depth > 0)
    return [...type.fields.keys()].flatMap((name) => numbersIn(field(value, name), depth - 1));
  return isNumeric(type) ? [value] : [];
}

/** What might get smaller: what was written, the two sides of each comparison, and each number that changes. */
export function likelyMeasures(run: Run, unit: Unit, loop: Loop | undefined, rounds: readonly Round[]): Gap[][] {
  const { measures, procedure } = contractOf(unit, run.goal.contract.dialect);
  const isKnown = (variable: Variable): boolean =>
    rounds.every(({ start, end }) => start.bindings.has(variable) && end.bindings.has(variable));
  const changing = (loop ? assignedIn([loop]) : procedure.parameters).filter(isKnown);
  const gaps = expressionsIn(loop ? [loop] : procedure.body).flatMap((expr): Gap[] => {
    const isComparison = expr.kind === 'operation' && ['less', 'atMost', 'equal'].includes(expr.operator);
    const [a, b] = isComparison ? expr.args : [];
    const variables = isComparison ? freeVariablesOf(expr) : [];
    if (
      !a ||
      !b ||
      !isNumeric(a.type) ||
      !variables.every(isKnown) ||
      !variables.some((each) => changing.includes(each))
    )
      return [];
    return [
      { upper: b, lower: a },
      { upper: a, lower: b },
    ];
  });
  const numbers = changing.flatMap((variable) => numbersIn(read(variable))).slice(0, 6);
  const plain = numbers.flatMap((upper): Gap[] => [{ upper }, { upper, isUnsigned: true }]);
  const written = measures
    .filter((measure) => measure.loop === loop)
    .map(({ parts }) => parts.map((upper): Gap => ({ upper })));
  const simple = [...gaps.slice(0, 6), ...numbers.slice(0, 3).map((upper) => ({ upper }))];
  const pairs = simple.flatMap((first) => simple.filter((second) => second !== first).map((second) => [first, second]));
  return [...written, ...[...gaps.slice(0, MAX_MEASURES), ...plain].map((gap) => [gap]), ...pairs];
}
