import path from 'node:path';
import { createError, messageOf, type PipelineError } from '@isl-lang/evidence';
import { createSolver, type SolverOptions } from '@isl-lang/smt-bridge';
import { findInputs } from './find-inputs.js';
import type { Finding } from './input-kind.js';

/** Enough to keep every solver busy, without holding all the files in memory. */
const FILES_AT_ONCE = 8;

function withUniqueIds(findings: readonly Finding[]): Finding[] {
  const taken = new Set<string>();
  return findings.map((finding: Finding): Finding => {
    let { clauseId } = finding.clause;
    for (let count = 2; taken.has(clauseId); count++) clauseId = `${finding.clause.clauseId}_${count}`;
    taken.add(clauseId);
    return { ...finding, clause: { ...finding.clause, clauseId } };
  });
}

/** A bare name is left for the PATH. */
function programIn(cwd: string, program: string | undefined): string | undefined {
  return program && path.basename(program) !== program ? path.resolve(cwd, program) : program;
}

export async function proveInputs(
  paths: readonly string[],
  cwd: string,
  smt: SolverOptions,
): Promise<{ findings: Finding[]; errors: PipelineError[] }> {
  const { inputs, gaps, errors } = findInputs(paths, cwd);
  const solver = createSolver({ ...smt, solverPath: programIn(cwd, smt.solverPath) });
  const byInput: Finding[][] = [];
  const queue = inputs.entries();
  const work = async (): Promise<void> => {
    for (const [at, input] of queue) {
      byInput[at] = await input.kind.prove(input, solver).catch((thrown: unknown): Finding[] => {
        const details = { suggestion: 'this is a bug in isl; please report it' };
        errors.push(createError('internal_error', `${input.file}: ${messageOf(thrown)}`, details));
        return [];
      });
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));
  await solver.close();
  return { findings: withUniqueIds([...byInput.flat(), ...gaps]), errors };
}
