import type { SpecClause } from '@isl-lang/isl-parser';
import { answerOf } from './claims.js';
import { Encoder } from './encoding/encoder.js';
import { is } from './encoding/value.js';
import { World } from './encoding/world.js';
import { outcomeOf } from './groups.js';
import type { Inquiry } from './inquiry.js';

export function worldAt(clause: Pick<SpecClause, 'scope' | 'type' | 'outcome'>): World {
  return clause.scope.kind === 'behavior' ? new World(clause.scope.behavior, outcomeOf(clause)) : new World();
}

/** Assumes no declared type and no other clause, since the code may break those too. */
export async function cannotFail(clause: SpecClause, inquiry: Inquiry): Promise<boolean> {
  const world = worldAt(clause);
  const fails = is(answerOf(clause, new Encoder(world, 'open')), 'false');
  const query = { assertions: [...world.facts, fails], values: [] };
  const answer = await inquiry.solver.check(query);
  if (answer.status !== 'unsat') return false;
  const proved = await inquiry.solver.check({ ...query, proof: true });
  inquiry.keep(`whether ${clause.id} can fail`, proved.status === 'unsat' ? proved : answer, [clause.id]);
  return true;
}
