import type { Loop } from '../../ir/program.js';
import type { Machine } from '../../symbolic/machine.js';
import type { State } from '../../symbolic/trail.js';
import type { Sample } from '../goal.js';
import { visitsOf } from '../targets.js';

/** The variables at one test of a loop's condition, in a run on constants. */
export interface Observation {
  machine: Machine;
  state: State;
}

const MAX_OBSERVATIONS = 250;
const FIRST_ROUNDS = 6;
const FUEL = 2_000_000;

export function observe(samples: readonly Sample[], loop: Loop): Observation[] {
  const all = samples.flatMap((sample) => {
    sample.machine.context.refuel(FUEL);
    const visits = visitsOf(sample, loop);
    return visits
      .filter((_, at) => at < FIRST_ROUNDS || at === visits.length - 1)
      .map((state) => ({ machine: sample.machine, state }));
  });
  const stride = all.length / MAX_OBSERVATIONS;
  return stride <= 1
    ? all
    : Array.from({ length: MAX_OBSERVATIONS }, (_, at) => all[Math.floor(at * stride)] as Observation);
}
