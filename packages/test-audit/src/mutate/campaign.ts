import type { ClauseResult } from '@isl-lang/evidence';
import type { Lane } from './lane.js';
import { type Mutant, spread } from './mutants.js';
import type { MutateOptions } from './options.js';
import { type Fate, tryMutant, violationsIn } from './trial.js';

export interface Campaign extends Pick<MutateOptions, 'onProgress'> {
  lanes: readonly Lane[];
  /** The results of the unmutated run. */
  clauses: readonly ClauseResult[];
  /** For one mutant. */
  timeout: number;
  deadline: AbortSignal;
}

const ABOUT_LOGS = /\b(never_logged|logs)\b/;

/** Tries every plain mutant, and then aimed ones for as long as a written clause has never been violated. */
export async function runCampaign(mutants: readonly Mutant[], campaign: Campaign): Promise<Map<Mutant, Fate>> {
  const { lanes, clauses, timeout, deadline, onProgress } = campaign;
  const fates = new Map<Mutant, Fate>();
  const open = new Map(
    clauses.filter(({ status, derived }) => status === 'proven' && !derived).map((clause) => [clause.clauseId, clause]),
  );
  const isWanted = ({ kind }: Mutant): boolean =>
    kind === 'plain' || [...open.values()].some(({ expression }) => ABOUT_LOGS.test(expression) === (kind === 'leak'));

  const tryAll = async (batch: readonly Mutant[]): Promise<void> => {
    const queue = spread(batch.filter(isWanted));
    const waiting = queue.values();
    let total = fates.size + queue.length;
    const work = async (lane: Lane): Promise<void> => {
      for (const mutant of waiting) {
        if (isWanted(mutant)) {
          const fate: Fate = deadline.aborted ? { kind: 'late' } : await tryMutant(lane, mutant, timeout, deadline);
          fates.set(mutant, fate);
          for (const { clauseId } of violationsIn(fate)) open.delete(clauseId);
        } else total -= 1;
        if (!deadline.aborted) onProgress?.({ done: fates.size, total });
      }
    };
    // No lane may still be running when the copies are removed.
    for (const lane of await Promise.allSettled(lanes.map(work))) if (lane.status === 'rejected') throw lane.reason;
  };
  await tryAll(mutants.filter(({ kind }) => kind === 'plain'));
  await tryAll(mutants.filter(({ kind }) => kind !== 'plain'));
  return fates;
}
