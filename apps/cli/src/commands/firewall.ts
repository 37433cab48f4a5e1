import { Firewall, type FirewallReading } from '@isl-lang/agent-guard';
import { parseJson } from '@isl-lang/agent-guard/internal';
import { buildResult, type ClauseResult, type PipelineError } from '@isl-lang/evidence';
import { loadSpec } from '@isl-lang/isl-parser';
import { emit, emitErrors, type OutputFlags, ownDestination } from '../emit.js';
import { readNamedFile } from '../read-file.js';

export interface FirewallFlags extends OutputFlags {
  policy: string;
}

function open(file: string): FirewallReading {
  if (/\.isl$/i.test(file)) return Firewall.fromSpec(loadSpec(file));
  const errors: PipelineError[] = [];
  const policy = parseJson(readNamedFile(file, errors), file, errors);
  return policy === undefined ? { errors, warnings: [] } : Firewall.fromPolicy(policy);
}

function readAction(action: string, errors: PipelineError[]): unknown {
  if (/^\s*\{/.test(action)) return parseJson(action, 'the action', errors);
  const name = action === '-' ? 'standard input' : action;
  return parseJson(readNamedFile(name, errors, action === '-' ? 0 : action), name, errors);
}

async function overlapsOf(firewall: Firewall): Promise<ClauseResult[]> {
  const solver = (await import('@isl-lang/smt-bridge')).createSolver();
  try {
    return await firewall.overlaps(solver);
  } finally {
    await solver.close();
  }
}

export async function run(action: string | undefined, flags: FirewallFlags): Promise<void> {
  const { firewall, errors, warnings } = open(flags.policy);
  const call = action === undefined ? undefined : readAction(action, errors);
  if (!firewall || errors.length > 0) emitErrors(errors, ownDestination(flags));
  else if (action === undefined)
    emit(buildResult({ clauses: await overlapsOf(firewall), warnings }), ownDestination(flags));
  else emit(firewall.resultOf(call, warnings), ownDestination(flags));
}
