import { CodeProver, type ProverOptions } from '@isl-lang/code-prover';
import { createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { messageOf, plural } from '@isl-lang/evidence/internal';
import type { Spec } from '@isl-lang/isl-parser';
import { createSolver } from '@isl-lang/smt-bridge';
import type { ResolvedProveConfig } from '../config/schema.js';
import { programIn } from '../config/solver-path.js';
import { checkSeals } from './check-seals.js';
import { emitTests, faultsOfTestFile } from './emit-tests.js';
import { type FoundInput, findInputs } from './find-inputs.js';
import { type Finding, type InputReport, type Provers, unread } from './input-kind.js';
import { linkedSpecs } from './linked-specs.js';
import { type Outcome, withUniqueIds } from './result.js';
import { cachedSolver } from './solver-cache.js';

export interface ProveHooks extends Pick<ProverOptions, 'onProgress'> {
  /** Says, a sentence at a time, what `emitTest` wrote and what it left out. */
  onNote?(note: string): void;
}

/** One report for each input, in their order. */
async function proveAll(inputs: readonly FoundInput[], provers: Provers): Promise<InputReport[]> {
  const reports: InputReport[] = [];
  const work = async (queue: Iterable<[number, FoundInput]>): Promise<void> => {
    for (const [at, input] of queue) {
      reports[at] = await input.kind.prove(input, provers).catch((thrown: unknown): InputReport => {
        const details = { suggestion: 'this is a bug in isl; please report it' };
        return {
          findings: [],
          errors: [createError('internal_error', `${input.file}: ${messageOf(thrown)}`, details)],
        };
      });
    }
  };
  const workers = [...new Set(inputs.map(({ kind }) => kind))].flatMap((kind) => {
    const own = [...inputs.entries()].filter(([, input]) => input.kind === kind);
    const queue = own.values();
    return own.slice(0, kind.filesAtOnce).map(() => work(queue));
  });
  await Promise.all(workers);
  return reports;
}

function noContract(inputs: readonly FoundInput[]): Finding {
  const [place, where] = inputs.length === 1 ? [inputs[0]?.file, 'this file'] : [undefined, `${inputs.length} files`];
  const suggestion = 'write one in a comment above a function, such as @isl:ensures result >= 0';
  return unread(place ?? '.', `no contract was found in ${where}`, suggestion);
}

function warnOfBare([first, ...others]: readonly FoundInput[]): Warning[] {
  if (!first) return [];
  const files = others.length > 0 ? `${first.file} and ${plural(others.length, 'other file')}` : first.file;
  return [{ code: 'no-contract', message: `no contract was found in ${files}` }];
}

/** With `loaded` specs, a clause that several functions implement keeps its id, for the caller to join. */
export async function proveInputs(
  config: ResolvedProveConfig & Pick<ProverOptions, 'marksVacuous'>,
  { onProgress, onNote }: ProveHooks,
  loaded?: readonly Spec[],
): Promise<Outcome> {
  const { cwd, smt, emitTest, search, seed, runs, marksVacuous } = config;
  const { inputs, gaps, errors: unfound } = findInputs([config.paths].flat(), cwd);
  const { specs, errors: ofSpecs } = loaded ? { specs: [...loaded], errors: [] } : await linkedSpecs(inputs, config);
  const refusals = [...ofSpecs, ...(emitTest === undefined ? [] : faultsOfTestFile(emitTest))];
  if (refusals.length > 0) return { findings: [], errors: [...unfound, ...refusals], warnings: [] };

  // Before any replay, which runs code that could change the lock. A run that loads specs has a stage for it.
  const seals = loaded ? { findings: [], warnings: [] } : await checkSeals(inputs, specs, config);
  const options = { ...smt, solverPath: programIn(cwd, smt.solverPath) };
  const solver = createSolver(options);
  const cached = cachedSolver(solver, options, config);
  const code = new CodeProver({ solver: cached, cwd, specs, onProgress, search, seed, runs, marksVacuous });
  const reports = await proveAll(inputs, { solver, code });
  await cached.close();

  const errors: PipelineError[] = [...unfound, ...reports.flatMap((report) => report.errors)];
  if (emitTest !== undefined) errors.push(...(await emitTests(code, 'prove', emitTest, cwd, onNote)));
  const bare = inputs.filter((_, at) => reports[at]?.findings.length === 0 && reports[at].errors.length === 0);
  const isEmpty = inputs.length > 0 && bare.length === inputs.length;
  const findings = [...reports.flatMap((report) => report.findings), ...(isEmpty ? [noContract(inputs)] : []), ...gaps];
  const warnings = isEmpty ? [] : warnOfBare(bare.filter(({ isNamed }) => isNamed));
  return {
    findings: withUniqueIds([...findings, ...seals.findings], loaded !== undefined),
    errors,
    warnings: [...warnings, ...seals.warnings],
  };
}
