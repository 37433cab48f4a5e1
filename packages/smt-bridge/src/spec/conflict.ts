import type { Answer } from '../solver/types.js';
import type { Claim } from './claims.js';

/** Asks whether these claims can hold together. A model has a value for every claim. */
export type AskAbout = (claims: readonly Claim[]) => Promise<Answer>;

const MAX_ROUNDS = 100;
const MAX_SEARCH_STEPS = 100_000;

/** A smallest choice of fewer than `limit` claims that has one of each set. */
function hittingSet(sets: readonly Claim[][], limit: number): Claim[] | undefined {
  let steps = 0;
  const extend = (chosen: Claim[], room: number): Claim[] | undefined => {
    const missed = sets.find((set) => !set.some((claim) => chosen.includes(claim)));
    if (!missed) return chosen;
    for (const claim of room > 0 && steps++ < MAX_SEARCH_STEPS ? missed : []) {
      const found = extend([...chosen, claim], room - 1);
      if (found) return found;
    }
    return undefined;
  };
  for (let size = 0; size < limit; size++) {
    const found = extend([], size);
    if (found) return found;
  }
  return undefined;
}

/** Halves what it tries to drop, until no claim can go. */
async function irreducible(claims: readonly Claim[], ask: AskAbout): Promise<readonly Claim[]> {
  let kept = claims;
  for (let size = Math.ceil(claims.length / 2); size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let at = 0; at < kept.length; ) {
      const rest = kept.toSpliced(at, size);
      if ((await ask(rest)).status === 'unsat') kept = rest;
      else at += size;
    }
  }
  return kept;
}

/**
 * The fewest of these contradictory claims that are contradictory. Every conflict has one of the claims that any
 * model fails, so the smallest choice that has one from each model seen is either the answer or gives a new model.
 */
export async function smallestConflict(claims: readonly Claim[], ask: AskAbout): Promise<readonly Claim[]> {
  const known = await irreducible(claims, ask);
  const failed: Claim[][] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chosen = hittingSet(failed, known.length);
    const answer = chosen && (await ask(chosen));
    if (answer?.status === 'unsat') return claims.filter((claim) => chosen?.includes(claim));
    if (answer?.status !== 'sat') break;
    failed.push(claims.filter(({ holds }) => !answer.model.get(holds)));
  }
  return known;
}
