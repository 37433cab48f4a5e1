import type { VerificationResult } from '@isl-lang/evidence';
import {
  BundleError,
  type BundleOptions,
  updateManifest as update,
  type WrittenBundle,
  writeToProofBundle as write,
} from '@isl-lang/proof-bundle';
import type { Run } from '../run.js';
import type { OnCall } from '../trace-source.js';
import { secretFromEnvironment } from './secret.js';

/** A result holds neither specs nor calls, so that printing one leaks nothing. */
const runs = new WeakMap<VerificationResult, Run>();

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

async function contentsOf(run: Run): Promise<Omit<BundleOptions, 'bundleDir'>> {
  const { specs, config, functions, records } = run;
  return {
    attachments: records.length > 0 ? (await import('@isl-lang/smt-bridge')).filesOfRecords(records) : {},
    specs: {
      roots: specs.flatMap(({ sources: [root] }) => root?.file ?? []),
      sources: specs.flatMap(({ sources }) => sources),
    },
    settings: { waivers: config.waivers, functions: Object.keys(functions), timeoutPerClause: config.timeoutPerClause },
    calls: (onCall: OnCall): Promise<void> => streamRedacted(run, onCall),
  };
}

/** For a result of `verify` or `runVerification`, the bundle gets the run's own specs, and its calls redacted. */
export async function writeToProofBundle(result: VerificationResult, options: BundleOptions): Promise<WrittenBundle> {
  const run = runOf(result);
  const contents = run && (await contentsOf(run));
  const attachments = { ...contents?.attachments, ...options.attachments };
  return write(result, { ...contents, ...options, attachments, sign: options.sign ?? secretFromEnvironment() });
}

export function updateManifest(
  bundleDir: string,
  result: VerificationResult,
  { sign = secretFromEnvironment() }: Pick<BundleOptions, 'sign'> = {},
): ReturnType<typeof update> {
  return update(bundleDir, result, { sign });
}
