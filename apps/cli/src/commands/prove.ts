import { type ConfigFile, loadConfig, type ProveConfig, prove } from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { Progress } from '../terminal.js';

export interface ProveFlags extends OutputFlags {
  solver?: 'z3' | 'cvc5';
  solverPath?: string;
  timeout?: number;
  require?: 'checked';
  failOnIncomplete?: boolean;
}

/** The config's program is that of the config's solver, so it is dropped when a flag names the other one. */
function solverOptions(flags: ProveFlags, { smt }: ConfigFile): ProveConfig['smt'] {
  const configured = smt.solver ?? 'z3';
  const { solver = configured, timeout = smt.timeout } = flags;
  return { solver, timeout, solverPath: flags.solverPath ?? (solver === configured ? smt.solverPath : undefined) };
}

export async function run(paths: string[], flags: ProveFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const destination = destinationOf(flags, config);
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const progress = new Progress();
  progress.show('Proving');
  const { require, failOnIncomplete = config.ci.failOnIncomplete } = flags;
  const result = await prove({ paths, smt: solverOptions(flags, config), require, failOnIncomplete });
  progress.end();
  emit(result, destination);
}
