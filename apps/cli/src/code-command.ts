import { createError, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/internal/text';
import {
  type ConfigFile,
  type DiffConfig,
  loadConfig,
  type ProveConfig,
  type ProveHooks,
} from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from './emit.js';
import { outsideBundle } from './outside-bundle.js';
import { readNamedFile } from './read-file.js';
import { type SolverFlags, solverChoice } from './solver-choice.js';
import { Progress } from './terminal.js';

export interface CodeFlags extends OutputFlags, SolverFlags {
  emitTest?: string;
  base?: string;
  seed?: number;
  runs?: number;
  cache: boolean;
  recheckCache?: boolean;
  timeout?: number;
  failOnIncomplete?: boolean;
  bundle?: string;
  signKey?: string;
}

type Shared = Omit<DiffConfig, 'old' | 'new' | 'traceDir'>;

/** The config's folder is that of `isl verify`, whose bundle must not be replaced. Only its key is used. */
function bundleConfig(
  { bundle, signKey }: CodeFlags,
  { proofBundle }: ConfigFile,
  errors: PipelineError[],
): ProveConfig['proofBundle'] {
  if (bundle === undefined) {
    if (signKey !== undefined)
      errors.push(createError('config_error', '--sign-key is about a bundle', { suggestion: 'add --bundle DIR' }));
    return undefined;
  }
  const privateKey = signKey === undefined ? undefined : readNamedFile(signKey, errors);
  return { outputDir: bundle, sign: privateKey === undefined ? proofBundle?.sign : { privateKey } };
}

/** What `isl prove` and `isl diff` both do around their run. */
export async function runOnCode(
  activity: string,
  flags: CodeFlags,
  check: (shared: Shared, config: ConfigFile, hooks: ProveHooks) => Promise<VerificationResult>,
): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const proofBundle = bundleConfig(flags, config, errors);
  const destination = outsideBundle(flags.bundle, destinationOf(flags, config), errors);
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const progress = new Progress();
  progress.show(activity);
  const { emitTest, cache, recheckCache, base, seed, runs } = flags;
  const { timeout = config.smt.timeout, failOnIncomplete = config.ci.failOnIncomplete } = flags;
  const smt = { ...solverChoice(flags, config.smt), timeout };
  const notes: string[] = [];
  const result = await check(
    { smt, waivers: config.waivers, emitTest, cache, recheckCache, base, seed, runs, failOnIncomplete, proofBundle },
    config,
    {
      onProgress: ({ done, total }): void => progress.count(done, total, 'functions'),
      onNote: (note: string): void => void notes.push(note),
    },
  );
  progress.end();
  emit(result, destination);
  for (const note of notes) process.stderr.write(`${printable(note)}\n`);
}
