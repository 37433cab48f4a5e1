import type { ConfigFile } from '@isl-lang/verify-pipeline';

export type SolverFlags = Pick<ConfigFile['smt'], 'solver' | 'solverPath'>;

/** The config's program is that of the config's solver, so it is dropped when a flag names the other one. */
export function solverChoice({ solver, solverPath }: SolverFlags, smt: SolverFlags): SolverFlags {
  const isOther = solver !== undefined && solver !== (smt.solver ?? 'z3');
  return { solver: solver ?? smt.solver, solverPath: solverPath ?? (isOther ? undefined : smt.solverPath) };
}
