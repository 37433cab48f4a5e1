import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import type { CodeOptions } from '@isl-lang/input-gen';
import { type ResolvedConfig, SIGN_SECRET_VARIABLE } from '../config/schema.js';
import { programIn } from '../config/solver-path.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

function faultsOf({ impl, traces, shard }: ResolvedConfig): PipelineError[] {
  const faults: [boolean, string, string][] = [
    [impl === undefined, 'there is no code to call with generated inputs', 'name its file with --impl'],
    [
      traces.dir !== undefined || traces.calls !== undefined,
      'generated calls cannot be checked together with existing traces',
      'check them in a run of their own',
    ],
    [!traces.enabled, 'generated calls are checked as traces', "set 'traces.enabled' to true"],
    [shard !== undefined, 'generated calls have no shards', 'leave out --shard'],
  ];
  return faults.flatMap(([applies, message, suggestion]) =>
    applies ? [createError('config_error', message, { suggestion })] : [],
  );
}

/** The prover runs beside generated calls only if a proof is required. */
function warnOfContracts({ impl = [], cwd, require }: ResolvedConfig): Warning[] {
  const hasContract = (file: string): boolean => /@(isl|kern):/.test(readFileSync(path.resolve(cwd, file), 'utf8'));
  return (require ? [] : [impl].flat().filter(hasContract)).map((file) => ({
    code: 'not-proved',
    message: `the contracts in ${file} were not proved; add --require proved, or leave out --generate`,
  }));
}

/** How input-gen is to run the code of a project. */
export function codeOptionsOf({
  impl = [],
  cwd,
  generate,
  tests,
  traces,
  smt,
  functions,
}: ResolvedConfig): CodeOptions {
  return {
    ...{ cwd, impl: [impl].flat(), timeout: generate.timeout, redactPii: traces.redactPii },
    // The code under test must not be able to sign its own bundle.
    env: { ...tests.env, [SIGN_SECRET_VARIABLE]: undefined },
    functionsModule: typeof functions === 'string' ? functions : undefined,
    solver: { solver: smt.solver, timeout: smt.timeout, solverPath: programIn(cwd, smt.solverPath) },
  };
}

/** Makes the calls that the tests otherwise would. */
export const generator: Stage = {
  name: 'generator',
  isNeeded: ({ generate }: ResolvedConfig): boolean => generate.enabled,
  async run(context: StageContext): Promise<StageReport> {
    const { config, specs, functions } = context;
    const errors = faultsOf(config);
    if (errors.length > 0) return { errors };
    const { generateCalls } = await import('@isl-lang/input-gen');
    const { seed, ...report } = await generateCalls(specs, {
      ...codeOptionsOf(config),
      ...{ functions, traceDir: context.traceDir, seed: config.generate.seed, runs: config.generate.runs },
    });
    const warnings = [...report.warnings, ...(report.errors.length > 0 ? [] : warnOfContracts(config))];
    return { ...report, warnings, output: { seed } };
  },
};
