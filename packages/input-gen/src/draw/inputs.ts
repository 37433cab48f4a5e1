import type { Behavior, Spec } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import type { Expressions } from '@isl-lang/tristate-eval/internal';
import * as fc from 'fast-check';
import { weighted } from '../scalars.js';
import { HITS_TO_FILTER, trial } from './draft.js';
import { type Goal, goalsOf } from './goals.js';
import { callNow, type TypeDrawer } from './types.js';

export interface Inputs {
  /** Mostly what the behavior must accept, and the rest what it must reject. */
  drafts: fc.Arbitrary<unknown>;
  /** The goals that drawing hardly ever meets. */
  starved: Goal[];
}

const TRIAL_SIZE = 400;
const HITS_TO_SPARE_SOLVER = 3;

export function inputsOf(behavior: Behavior, spec: Spec, types: TypeDrawer, expressions: Expressions): Inputs {
  if (coreOf(behavior.input).kind !== 'record') return { drafts: fc.constant({}), starved: [] };
  const [typed, broken] = [types.valid(behavior.input), types.broken(behavior.input)];
  const starved: Goal[] = [];
  const meets =
    ({ holds, fails }: Goal) =>
    (draft: unknown): boolean => {
      const call = callNow(draft);
      const answerTo = (condition: Goal['holds'][number]): unknown => expressions.evaluate(condition, call).value;
      return (
        fails.every((condition) => answerTo(condition) === false) &&
        holds.every((condition) => answerTo(condition) === true)
      );
    };
  const [sample, brokenSample] = [trial(typed, TRIAL_SIZE), broken ? trial(broken, TRIAL_SIZE / 4) : []];
  const aimedAt = (goal: Goal): fc.Arbitrary<unknown>[] => {
    const hits = sample.filter(meets(goal));
    if (hits.length >= HITS_TO_FILTER) return [typed.filter(meets(goal))];
    // A precondition that repeats a constraint is broken only together with it.
    const all = [...hits, ...(goal === accepted ? [] : brokenSample.filter(meets(goal)))];
    if (all.length < HITS_TO_SPARE_SOLVER || goal === accepted) starved.push(goal);
    return all.length > 0 ? [fc.constantFrom(...all)] : [];
  };
  const oneOf = (options: fc.Arbitrary<unknown>[]): fc.Arbitrary<unknown> | never[] =>
    options.length > 0 ? fc.oneof(...options) : [];
  const [accepted, ...others] = goalsOf(behavior, spec);
  const drafts = weighted(
    [11, oneOf(aimedAt(accepted))],
    [4, oneOf(others.flatMap(aimedAt))],
    [3, typed],
    [2, broken ?? []],
  );
  return { drafts, starved };
}
