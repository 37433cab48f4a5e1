import { messageOf } from '@isl-lang/evidence';
import { type Decision, decide, type Problem, scriptOf } from './decide.js';
import { engineFor } from './engines.js';
import { Fault } from './faults.js';
import { Pool } from './pool.js';
import { problemOfQuery } from './query.js';
import type { Answer, Query, Solver, SolverOptions } from './types.js';

/** Throws only for options that are out of range. */
export function createSolver(options: SolverOptions = {}): Solver {
  const pool = new Pool(engineFor(options));

  async function answer<Model>(pose: () => Problem<Model>): Promise<Decision<Model> & { script: string }> {
    let script = '';
    try {
      const problem = pose();
      script = scriptOf(problem);
      return { ...(await pool.use((session) => decide(session, problem))), script };
    } catch (thrown) {
      const fault = script
        ? new Fault('distrusted', `the solver's answer could not be read: ${messageOf(thrown)}`)
        : new Fault('query', `the query is not valid: ${messageOf(thrown)}`);
      return { ...fault.toAnswer(), script };
    }
  }

  return {
    check: (query: Query): Promise<Answer> => answer(() => problemOfQuery(query)),
    close: (): Promise<void> => pool.close(),
  };
}
