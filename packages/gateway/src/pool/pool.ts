import { availableParallelism } from 'node:os';
import type { Job } from '../checks/answer.js';
import type { CheckOptions } from '../options.js';
import type { Answer } from '../reply.js';
import { CHECKS } from '../requests.js';
import { Lane } from './lane.js';

export interface Pool {
  run(job: Job, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

const LONGEST_TIMER = 2 ** 31 - 1;

/** Checks that need no solver have a lane of their own, so that a hard query cannot hold up the firewall. */
export function createPool(options: CheckOptions): Pool {
  for (const key of ['timeout', 'deadline'] as const) {
    const value = options[key] ?? 1;
    if (!Number.isInteger(value) || value < 1 || value > LONGEST_TIMER)
      throw new RangeError(`the ${key} must be a whole number of milliseconds from 1 to ${LONGEST_TIMER}`);
  }
  const lanes = {
    solving: new Lane(Math.min(4, Math.max(2, availableParallelism())), options),
    reading: new Lane(2, options),
  };
  return {
    run: (job: Job, signal: AbortSignal): Promise<Answer> => lanes[CHECKS[job.name].lane].run(job, signal),
    close: async (): Promise<void> => void (await Promise.all(Object.values(lanes).map((lane) => lane.close()))),
  };
}
