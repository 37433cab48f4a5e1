import type { ClauseResult, PipelineError } from '@isl-lang/evidence';
import { parseJavaScript } from '@isl-lang/source-syntax/javascript';
import type { TestRun } from '@isl-lang/test-runner';
import { withFault } from './faults/find.js';
import type { Lane } from './lane.js';
import type { Mutant } from './mutants.js';

/** What became of a mutant. */
export type Fate =
  | { kind: 'ran'; failsTests: boolean; clauses: readonly ClauseResult[] }
  | { kind: 'hung' | 'crashed' | 'unreached' | 'invalid' | 'late' }
  | { kind: 'undecided'; error: PipelineError };

export type Trial = readonly [Mutant, Fate];

const SLOWDOWN = 3;
const GRACE_MS = 3000;
/** These are about the machine or about isl, whatever the mutant did. */
const NOT_ITS_DOING = ['config_error', 'spec_error', 'internal_error'];

/** How long a changed program may take, if the unchanged one takes this long. */
export function limitFor({ durationMs }: TestRun): number {
  return SLOWDOWN * durationMs + GRACE_MS;
}

function hangs({ errors }: TestRun): boolean {
  return errors.some(({ category }) => category === 'timeout');
}

/** A file's own failure is named after the file. */
function crashes({ tests, errors, summary }: TestRun): boolean {
  const failsToLoad = tests.some(({ status, name, file }) => status === 'failed' && name === file);
  return failsToLoad || (errors.length > 0 && summary.failed === 0);
}

/** Runs the tests and the spec on one mutant. `deadline` ends the run early. */
export async function tryMutant(lane: Lane, mutant: Mutant, timeout: number, deadline: AbortSignal): Promise<Fate> {
  const { location, text } = mutant.source;
  const mutated = withFault(text, mutant);
  if (parseJavaScript(location, mutated).error) return { kind: 'invalid' };
  const attempt = { edits: new Map([[location, mutated]]), signal: deadline };
  let run = await lane.run({ ...attempt, timeout });
  if (hangs(run)) {
    // A machine that has become busy must not make a harmless mutant look noticed.
    const control = await lane.run({ signal: deadline });
    if (control.durationMs > timeout / 2) run = await lane.run({ ...attempt, timeout: limitFor(control) });
  }
  if (deadline.aborted) return { kind: 'late' };
  if (hangs(run)) return { kind: 'hung' };
  const { clauseResults, errors } = await lane.judge(run);
  const error = errors.find(({ category }) => NOT_ITS_DOING.includes(category));
  if (error) return { kind: 'undecided', error };
  return crashes(run)
    ? { kind: 'crashed' }
    : { kind: 'ran', failsTests: run.errors.length > 0, clauses: clauseResults };
}

export function violationsIn(fate: Fate): ClauseResult[] {
  return fate.kind === 'ran' ? fate.clauses.filter(({ status }) => status === 'violated') : [];
}
