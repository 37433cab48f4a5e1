import { availableParallelism } from 'node:os';
import type { Warning } from '@isl-lang/evidence';
import type { TestRun } from '@isl-lang/test-runner';
import { Lane, type Setting } from './lane.js';
import { limitFor } from './trial.js';

export interface Lanes {
  lanes: Lane[];
  /** For one mutant. */
  timeout: number;
  warnings: Warning[];
}

/** Each lane costs a copy of the project. */
const MAX_DEFAULT_LANES = 8;

/** A framework runs several test files side by side, and so takes more than one core itself. */
function defaultCount({ tests }: TestRun): number {
  const coresOfRun = new Set(tests.map(({ file }) => file)).size > 1 ? 2 : 1;
  return Math.min(Math.floor(availableParallelism() / coresOfRun), MAX_DEFAULT_LANES);
}

export async function passes(lane: Lane): Promise<TestRun | undefined> {
  const run = await lane.run();
  return run.errors.length === 0 && (await lane.judge(run)).summary.violated === 0 ? run : undefined;
}

/** Tests that share a port or a database fail side by side, which would make every mutant look noticed. */
export async function openLanes(setting: Setting, first: Lane, unmutated: TestRun, mutants: number): Promise<Lanes> {
  const count = Math.min(setting.jobs ?? defaultCount(unmutated), mutants);
  const alone = { lanes: [first], timeout: limitFor(unmutated), warnings: [] };
  if (count <= 1) return alone;
  const lanes = [first, ...Array.from({ length: count - 1 }, (_, at) => new Lane(setting, at + 1))];
  const passed = (await Promise.all(lanes.map(passes))).filter((run) => run !== undefined);
  if (passed.length === count) return { lanes, timeout: Math.max(...passed.map(limitFor)), warnings: [] };
  const message =
    'the tests fail when they run side by side, so the mutants ran one at a time; --jobs 1 skips this trial';
  return { ...alone, warnings: [{ code: 'not-parallel', message }] };
}
