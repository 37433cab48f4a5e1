import type { Span, SpecClause } from '@isl-lang/isl-parser';
import type { Answer, Query } from '../solver/types.js';
import type { Claim } from './claims.js';
import { smallestConflict } from './conflict.js';
import { Encoder } from './encoding/encoder.js';
import { claimsOf, type Group, worldOf } from './groups.js';
import type { Inquiry } from './inquiry.js';

export interface Contradiction {
  group: Group;
  /** A smallest set that cannot hold together. */
  conflict: { text: string; span?: Span; clause?: SpecClause }[];
}

function clauseIdsIn(claims: Contradiction['conflict']): string[] {
  return [...new Set(claims.flatMap(({ clause }) => clause?.id ?? []))];
}

export async function findContradiction(group: Group, inquiry: Inquiry): Promise<Contradiction | undefined> {
  const world = worldOf(group);
  const claims = claimsOf(group, new Encoder(world, 'open'), inquiry.isWaived);
  const queryOf = (chosen: readonly Claim[]): Query => ({
    assertions: [...world.facts, ...chosen.map(({ holds }) => holds)],
    values: [],
  });
  const question = `whether ${group.title} can hold together`;
  const answer = await inquiry.decide(
    question,
    queryOf(claims),
    group.behavior?.span ?? claims.find(({ span }) => span)?.span,
  );
  if (answer.status !== 'unsat') {
    inquiry.keep(question, answer, clauseIdsIn(claims));
    return undefined;
  }
  const values = claims.map(({ holds }) => holds);
  const ask = (chosen: readonly Claim[]): Promise<Answer> => inquiry.solver.check({ ...queryOf(chosen), values });
  const conflict = [...(await smallestConflict(claims, ask))];
  const proved = await inquiry.solver.check({ ...queryOf(conflict), proof: true });
  inquiry.keep(question, proved.status === 'unsat' ? proved : answer, clauseIdsIn(conflict));
  return { group, conflict };
}
