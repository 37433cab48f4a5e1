import { createError, type PipelineError } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/text';
import { type ConfigFile, loadConfig, type ProveConfig, prove } from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { outsideBundle } from '../outside-bundle.js';
import { readNamedFile } from '../read-file.js';
import { type SolverFlags, solverChoice } from '../solver-choice.js';
import { Progress } from '../terminal.js';

export interface ProveFlags extends OutputFlags, SolverFlags {
  spec?: string[];
  emitTest?: string;
  base?: string;
  cache: boolean;
  recheckCache?: boolean;
  timeout?: number;
  require?: 'checked';
  failOnIncomplete?: boolean;
  bundle?: string;
  signKey?: string;
}

/** The config's folder is that of `isl verify`, whose bundle must not be replaced. Only its key is used. */
function bundleConfig(
  { bundle, signKey }: ProveFlags,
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

export async function run(paths: string[], flags: ProveFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const proofBundle = bundleConfig(flags, config, errors);
  const destination = outsideBundle(flags.bundle, destinationOf(flags, config), errors);
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const progress = new Progress();
  progress.show('Proving');
  const { require, timeout = config.smt.timeout, failOnIncomplete = config.ci.failOnIncomplete } = flags;
  const smt = { ...solverChoice(flags, config.smt), timeout };
  const { spec = config.spec, emitTest, cache, recheckCache, base } = flags;
  const { waivers, functions } = config;
  const notes: string[] = [];
  const result = await prove(
    {
      paths,
      spec,
      functions,
      smt,
      waivers,
      require,
      emitTest,
      cache,
      recheckCache,
      base,
      failOnIncomplete,
      proofBundle,
    },
    {
      onProgress: ({ done, total }): void => progress.count(done, total, 'functions'),
      onNote: (note: string): void => void notes.push(note),
    },
  );
  progress.end();
  emit(result, destination);
  for (const note of notes) process.stderr.write(`${printable(note)}\n`);
}
