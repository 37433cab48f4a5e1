import type { Value } from '@isl-lang/input-gen/internal/values';
import type { Unit } from '../ir/program.js';
import type { Judge } from './likeness.js';
import type { Behaviour } from './runtime.js';
import { confirming, QUICK_MS, type Stage } from './stage.js';

const PROCESSES = 3;
const REPEATS = 8;

/** What the call does every time, in several new processes and with generous limits. Nothing, if that varies. */
export async function steadyBehaviour(
  stage: Stage,
  unit: Unit,
  args: readonly Value[],
  judge: Judge,
): Promise<Behaviour | undefined> {
  const seen: Behaviour[] = [];
  const isSteady = (): boolean => seen.every((each) => judge.behaviours(seen[0] as Behaviour, each) === 'same');
  for (let round = 0; round < PROCESSES && isSteady() && !seen.some((each) => !('args' in each)); round++)
    await stage.with(unit, confirming(round), async (caller) => {
      seen.push(await caller.call(args));
      const end = performance.now() + 4 * QUICK_MS;
      for (let count = 1; count < REPEATS && 'args' in (seen.at(-1) as Behaviour) && performance.now() < end; count++)
        seen.push(await caller.call(args));
    });
  return isSteady() ? seen[0] : undefined;
}
