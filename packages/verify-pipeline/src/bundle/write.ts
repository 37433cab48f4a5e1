import path from 'node:path';
import { createError, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import {
  BundleError,
  type BundleOptions,
  updateManifest as update,
  type WrittenBundle,
  writeToProofBundle as write,
} from '@isl-lang/proof-bundle';
import type { QueryRecord } from '@isl-lang/smt-bridge/internal';
import type { Run } from '../run.js';
import type { OnCall } from '../trace-source.js';
import { secretFromEnvironment } from './secret.js';

/** A result holds neither specs nor calls, so that printing one leaks nothing. */
const runs = new WeakMap<VerificationResult, Run>();
/** The queries behind a result that no run made. */
const queries = new WeakMap<VerificationResult, readonly QueryRecord[]>();

export function rememberQueries(result: VerificationResult, records: readonly QueryRecord[]): VerificationResult {
  queries.set(result, records);
  return result;
}

export function rememberRun<Result extends VerificationResult>(result: Result, run: Run | undefined): Result {
  if (run) runs.set(result, run);
  return result;
}

export function runOf(result: VerificationResult): Run | undefined {
  return runs.get(result);
}

async function streamRedacted({ traces, redactor, isClosed }: Run, onCall: OnCall): Promise<void> {
  if (!traces.isAvailable) {
    throw new BundleError(
      'the calls of this run were too many to keep once it had ended',
      "set 'proofBundle' in the config, so that the run itself writes the bundle",
    );
  }
  try {
    // A secret that a later call names may stand unmarked in an earlier one.
    await traces.read((call) => redactor.learnCall(call));
    await traces.read((call, origin) => onCall(redactor.call(call), redactor.origin(origin)));
  } finally {
    if (isClosed) traces.close();
  }
}

function contentsOf(run: Run): Omit<BundleOptions, 'bundleDir'> {
  const { specs, config, functions } = run;
  return {
    specs: {
      roots: specs.flatMap(({ sources: [root] }) => root?.file ?? []),
      sources: specs.flatMap(({ sources }) => sources),
    },
    settings: { waivers: config.waivers, functions: Object.keys(functions), timeoutPerClause: config.timeoutPerClause },
    calls: (onCall: OnCall): Promise<void> => streamRedacted(run, onCall),
  };
}

/** For a result of `verify`, `runVerification` or `prove`, the bundle gets its specs, queries and redacted calls. */
export async function writeToProofBundle(result: VerificationResult, options: BundleOptions): Promise<WrittenBundle> {
  const run = runOf(result);
  const contents = run && contentsOf(run);
  const records = run?.records ?? queries.get(result) ?? [];
  const proofs = records.length > 0 ? (await import('@isl-lang/smt-bridge/internal')).filesOfRecords(records) : {};
  const attachments = { ...proofs, ...options.attachments };
  return write(result, { ...contents, ...options, attachments, sign: options.sign ?? secretFromEnvironment() });
}

/** Writes the bundle that a config asks for. A folder or key that will not do is an error of that config. */
export async function writeConfiguredBundle(
  result: VerificationResult,
  cwd: string,
  { outputDir, ...options }: Pick<BundleOptions, 'includeFullTraces' | 'sign'> & { outputDir: string },
): Promise<{ output?: WrittenBundle; errors?: PipelineError[] }> {
  const bundleDir = path.resolve(cwd, outputDir);
  try {
    return { output: await writeToProofBundle(result, { ...options, bundleDir }) };
  } catch (thrown) {
    if (!(thrown instanceof BundleError)) throw thrown;
    const message = `no bundle was written: ${thrown.message.replaceAll(bundleDir, (): string => outputDir)}`;
    return { errors: [createError('config_error', message, { suggestion: thrown.suggestion })] };
  }
}

export function updateManifest(
  bundleDir: string,
  result: VerificationResult,
  { sign = secretFromEnvironment() }: Pick<BundleOptions, 'sign'> = {},
): ReturnType<typeof update> {
  return update(bundleDir, result, { sign });
}
