import type { Json } from '@isl-lang/evidence';
import type { Behavior, BoundExpression } from '@isl-lang/isl-parser';
import type { Answer, Solver } from '../solver/types.js';
import * as smt from '../terms/index.js';
import type { Formula } from '../terms/term.js';
import { declaredClaims, requireFields } from './claims.js';
import { Encoder } from './encoding/encoder.js';
import { is, isQuantity } from './encoding/value.js';
import { World } from './encoding/world.js';
import { findWitness } from './witness.js';

/** Conditions on the input of a behavior. */
export interface InputGoal {
  holds: readonly BoundExpression[];
  fails: readonly BoundExpression[];
  /** Also gives the required fields that no condition reads, down to this depth. Default: 0. */
  requiredDepth?: number;
}

function formulasOf({ holds, fails }: InputGoal, encoder: Encoder): Formula[] {
  return [
    ...holds.map((condition) => is(encoder.claim(condition, 'before'), 'true')),
    ...fails.map((condition) => is(encoder.claim(condition, 'before'), 'false')),
  ];
}

/** `unsat` means that no input of the declared types meets the goal. `sat` does not mean that one does. */
export function canInputsMeet(behavior: Behavior, goal: InputGoal, solver: Solver): Promise<Answer> {
  const world = new World(behavior, 'success');
  const encoder = new Encoder(world, 'open');
  const claims = [...formulasOf(goal, encoder), ...declaredClaims(encoder, ['input']).map(({ holds }) => holds)];
  return solver.check({ assertions: [...claims, ...world.facts], values: [] });
}

/**
 * Up to `count` inputs for the goal, with only the fields that it reads. A part that the solver does not follow
 * may be anything, so an input is a proposal.
 */
export async function findInputs(behavior: Behavior, goal: InputGoal, count: number, solver: Solver): Promise<Json[]> {
  const world = new World(behavior, 'success');
  const assertions = formulasOf(goal, new Encoder(world, 'open'));
  requireFields(world.input, goal.requiredDepth ?? 0);
  const numbers = world.atoms
    .filter(({ place }) => place.origin === 'input')
    .flatMap(({ value }) => value.flatMap(({ shape }) => (isQuantity(shape) ? [shape.term] : [])));
  const inputs: Json[] = [];
  while (inputs.length < count) {
    const found = await findWitness(world, { assertions }, solver);
    if (found?.witness.input === undefined) break;
    inputs.push(found.witness.input);
    const differences = numbers.flatMap((term): Formula[] => {
      const value = found.model.get(term);
      if ('smtlib' in value) return [];
      return [smt.not(smt.eq(smt.mul(smt.real(value.denominator), term), smt.real(value.numerator)))];
    });
    if (differences.length === 0) break;
    assertions.push(smt.or(...differences));
  }
  return inputs;
}
