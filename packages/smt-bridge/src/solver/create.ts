import { messageOf } from '@isl-lang/evidence/internal';
import { decide, type Problem, scriptOf } from './decide.js';
import { engineFor } from './engines.js';
import { Fault } from './faults.js';
import { Pool } from './pool.js';
import { problemOfQuery } from './query.js';
import { checkScript } from './script.js';
import type { Answer, Model, Query, ScriptAnswer, ScriptSolver, SolverOptions } from './types.js';

async function check(pool: Pool, query: Query): Promise<Answer> {
  let problem: Problem<Model>;
  try {
    problem = problemOfQuery(query);
  } catch (thrown) {
    return { ...new Fault('query', `the query is not valid: ${messageOf(thrown)}`).toAnswer(), script: '' };
  }
  const found = await pool.use((session) => decide(session, problem));
  return { ...(found instanceof Fault ? found.toAnswer() : found), script: scriptOf(problem) };
}

/** Throws only for options that are out of range. */
export function createSolver(options: SolverOptions = {}): ScriptSolver {
  const pool = new Pool(engineFor(options));
  return {
    check: (query: Query): Promise<Answer> => check(pool, query),
    checkScript: (source: string, { proof = false }: Pick<Query, 'proof'> = {}): Promise<ScriptAnswer> =>
      checkScript(pool, source, proof),
    close: (): Promise<void> => pool.close(),
  };
}
