import { createError, type PipelineError, type ShardPosition } from '@isl-lang/evidence';
import {
  type ConfigFile,
  loadConfig,
  type PipelineConfig,
  type TestFramework,
  verify,
} from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { noSpecError } from '../no-spec.js';
import { outsideBundle } from '../outside-bundle.js';
import { readNamedFile } from '../read-file.js';
import { type SolverFlags, solverChoice } from '../solver-choice.js';
import { Progress } from '../terminal.js';

export interface VerifyFlags extends OutputFlags, SolverFlags {
  spec?: string[];
  traces?: string;
  framework?: TestFramework;
  tests?: string[];
  timeout?: number;
  coverage?: boolean;
  audit?: boolean;
  strictTests?: boolean;
  failOnIncomplete?: boolean;
  base?: string;
  shard?: ShardPosition;
  bundle?: string;
  fullTraces?: boolean;
  signKey?: string;
  smt?: boolean;
  impl?: string[];
  generate?: boolean;
  seed?: number;
  runs?: number;
  require?: PipelineConfig['require'];
}

const ACTIVITIES: Record<string, string> = {
  setup: 'Reading the spec',
  seal: 'Checking the seals',
  test_runner: 'Running the tests',
  test_audit: 'Reading the tests',
  generator: 'Calling the code with generated inputs',
  trace_collector: 'Checking the recorded calls',
  code_prover: 'Proving the code',
  smt_checker: 'Examining the spec',
  proof_bundle: 'Writing the bundle',
};

/** A flag that asks for other calls wins over the config's `generate`. */
function generates(flags: VerifyFlags, { generate }: Pick<ConfigFile, 'generate'>): boolean {
  const asksForOthers = [flags.tests, flags.framework, flags.coverage, flags.traces].some((flag) => flag !== undefined);
  return flags.generate ?? (generate.enabled && !asksForOthers);
}

function pipelineConfig(
  spec: string[],
  flags: VerifyFlags,
  { tests, traces, ci, waivers, functions, timeoutPerClause, smt, impl, require, generate, audit }: ConfigFile,
): PipelineConfig {
  const {
    framework = tests.framework,
    timeout = tests.timeout,
    coverage = tests.coverage,
    failOnIncomplete = ci.failOnIncomplete,
  } = flags;
  const asksForTests = flags.tests !== undefined || flags.framework !== undefined;
  return {
    spec,
    tests: { ...tests, framework, timeout, coverage, pattern: flags.tests ?? tests.pattern },
    traces: { ...traces, dir: flags.traces ?? (asksForTests || flags.generate ? undefined : traces.dir) },
    audit: {
      ...audit,
      enabled: flags.strictTests ?? (flags.audit !== false && audit.enabled),
      strict: flags.strictTests ?? audit.strict,
    },
    ci: { failOnIncomplete },
    base: flags.base,
    shard: flags.shard,
    impl: flags.impl ?? impl,
    generate: {
      enabled: generates(flags, { generate }),
      seed: flags.seed ?? generate.seed,
      runs: flags.runs ?? generate.runs,
      timeout: flags.timeout ?? generate.timeout,
    },
    require: flags.require ?? require,
    smt: { ...smt, enabled: flags.smt ?? smt.enabled, ...solverChoice(flags, smt) },
    waivers,
    functions,
    timeoutPerClause,
  };
}

function bundleConfig(
  { bundle, fullTraces, signKey }: VerifyFlags,
  { proofBundle }: ConfigFile,
  errors: PipelineError[],
): PipelineConfig['proofBundle'] {
  if (bundle === undefined && !proofBundle) {
    const idle = fullTraces ? '--full-traces' : signKey !== undefined && '--sign-key';
    if (idle) errors.push(createError('config_error', `${idle} is about a bundle`, { suggestion: 'add --bundle DIR' }));
    return undefined;
  }
  const privateKey = signKey === undefined ? undefined : readNamedFile(signKey, errors);
  return {
    outputDir: bundle ?? proofBundle?.outputDir,
    includeFullTraces: fullTraces ?? proofBundle?.includeFullTraces,
    sign: privateKey === undefined ? proofBundle?.sign : { privateKey },
  };
}

export async function run(flags: VerifyFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const spec = flags.spec ?? [config.spec ?? []].flat();
  if (errors.length === 0 && spec.length === 0) errors.push(noSpecError('pass --spec FILE'));
  if (
    (flags.solver ?? flags.solverPath) !== undefined &&
    !(flags.smt ?? config.smt.enabled) &&
    !(flags.impl ?? config.impl)
  )
    errors.push(createError('config_error', 'a solver was chosen, but none is used', { suggestion: 'add --smt' }));
  if ((flags.seed ?? flags.runs) !== undefined && !generates(flags, config))
    errors.push(
      createError('config_error', '--seed and --runs are about generated calls', { suggestion: 'add --generate' }),
    );
  const proofBundle = bundleConfig(flags, config, errors);
  const destination = outsideBundle(proofBundle?.outputDir, destinationOf(flags, config), errors);
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const progress = new Progress();
  const result = await verify(
    { ...pipelineConfig(spec, flags, config), proofBundle },
    {
      beforeStage: (stage: string): void => progress.show(ACTIVITIES[stage] ?? 'Finishing'),
    },
  );
  progress.end();
  emit(result, destination);
}
