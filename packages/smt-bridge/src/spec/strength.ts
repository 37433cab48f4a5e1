import type { BoundExpression, SpecClause } from '@isl-lang/isl-parser';
import type { Solver } from '../solver/types.js';
import * as smt from '../terms/index.js';
import type { Formula } from '../terms/term.js';
import { answerOf, declaredClaims } from './claims.js';
import { Encoder } from './encoding/encoder.js';
import { is } from './encoding/value.js';
import type { World } from './encoding/world.js';
import { worldAt } from './tautologies.js';
import { findWitness, type Witness } from './witness.js';

export type ClausePlace = Pick<SpecClause, 'scope' | 'type' | 'outcome'>;

export interface Comparison {
  /** Of the new clause. `stronger` accepts only what the old one did, and `weaker` accepts all that it did. */
  strength: 'same' | 'stronger' | 'weaker' | 'neither' | 'unknown';
  /** What the new clause accepts and the old one did not. */
  nowAccepted?: Witness;
  /** What the old clause accepted and the new one does not. */
  nowRejected?: Witness;
  /** Why the solver gave no answer. */
  problem?: string;
}

type Implication = { holds?: true; witness?: Witness; problem?: string };

async function implication(
  place: ClausePlace,
  from: BoundExpression,
  to: BoundExpression,
  solver: Solver,
): Promise<Implication> {
  const separate = (world: World, mode: 'open' | 'strict'): Formula[] => {
    const [first, second] = [new Encoder(world, mode), new Encoder(world, mode)];
    const [accepts, answer] = [answerOf({ ...place, bound: from }, first), answerOf({ ...place, bound: to }, second)];
    // Unknown is a real answer only where every part was followed.
    const isFollowed = mode === 'open' ? smt.TRUE : smt.not(smt.or(...second.gaps));
    const rejects = smt.or(is(answer, 'false'), smt.and(isFollowed, smt.not(is(answer, 'true'))));
    const origins = world.succeeds === smt.TRUE ? (['input', 'result', 'subject'] as const) : (['subject'] as const);
    const kinds = declaredClaims(first, [...origins, 'before', 'after'], { kindsOnly: true });
    return [is(accepts, 'true'), rejects, ...kinds.map(({ holds }) => holds), ...world.facts];
  };
  const answer = await solver.check({ assertions: separate(worldAt(place), 'open'), values: [] });
  if (answer.status === 'unsat') return { holds: true };
  if (answer.status === 'unknown') return { problem: answer.reason };
  const world = worldAt(place);
  return { witness: (await findWitness(world, { assertions: separate(world, 'strict') }, solver))?.witness };
}

/** Compares two wordings of one clause, for values of the declared kinds. Constraints and other clauses play no part. */
export async function compareClauses(
  place: ClausePlace,
  { before, after }: { before: BoundExpression; after: BoundExpression },
  solver: Solver,
): Promise<Comparison> {
  const keeps = await implication(place, after, before, solver);
  const allows = keeps.problem ? {} : await implication(place, before, after, solver);
  const found = { nowAccepted: keeps.witness, nowRejected: allows.witness, problem: keeps.problem ?? allows.problem };
  if (keeps.holds && allows.holds) return { strength: 'same' };
  if (keeps.holds) return { strength: 'stronger', ...found };
  if (allows.holds) return { strength: 'weaker', ...found };
  return { strength: keeps.witness && allows.witness ? 'neither' : 'unknown', ...found };
}
