// The process that does the checking, one request at a time, with a solver that stays warm.
import { createSolver } from '@isl-lang/smt-bridge';
import type { CheckOptions } from '../options.js';
import { answer, type Job } from './answer.js';

const { allowExec = false, timeout } = JSON.parse(process.argv[2] ?? '{}') as CheckOptions;
const means = { allowExec, solver: createSolver({ timeout }) };

process.on('message', async (job: Job): Promise<void> => void process.send?.(await answer(job, means)));
process.on('disconnect', (): void => process.exit());
