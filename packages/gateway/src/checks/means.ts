import type { ScriptSolver } from '@isl-lang/smt-bridge';

/** What the requests of one process share. */
export interface Means {
  solver: ScriptSolver;
  allowExec: boolean;
}
