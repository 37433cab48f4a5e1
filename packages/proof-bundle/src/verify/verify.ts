import { readFile } from 'node:fs/promises';
import path from 'node:path';
import {
  buildResult,
  type ClauseResult,
  createError,
  type PipelineError,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { BundleError, systemCodeOf } from '../error.js';
import { listFolder, resolveFolder } from '../folder.js';
import { type Verifier, verifierOf } from '../format/keys.js';
import { MANIFEST } from '../format/layout.js';
import { StoredBundle } from '../stored-bundle.js';
import { checkFiles, warnOfOrigins } from './files.js';
import { type Rechecker, readContents, runRechecker } from './recheck.js';
import { checkIsProven, checkRecordedVerdict } from './recorded-verdict.js';
import { sealClause } from './seal-clause.js';
import { checkSignature } from './signature.js';

export interface VerifyBundleOptions {
  secret?: string;
  /** The PEM text of an Ed25519 public key. */
  publicKey?: string;
  /** Without it, an intact bundle passes whatever verdict it records. */
  requireProven?: boolean;
  recheckers?: readonly Rechecker[];
  /** That of the returned result. Defaults to now. */
  timestamp?: string;
}

interface Findings {
  clauses: ClauseResult[];
  errors: PipelineError[];
  warnings: Warning[];
  /** Why files could not be read as what the manifest says they are. */
  faults: BundleError[];
  recorded?: VerificationResult;
}

const UNSIGNED: Warning = {
  code: 'unsigned-bundle',
  message: 'the bundle is unsigned: its hashes show damage, but whoever edits it can also compute them anew',
};

function isViolated({ status }: ClauseResult): boolean {
  return status === 'violated';
}

async function openBundle(folder: string): Promise<StoredBundle> {
  const listing = await listFolder(folder);
  if (listing.get(MANIFEST) !== 'file')
    throw new BundleError(`${MANIFEST} is missing`, 'name the folder of a proof bundle');
  return new StoredBundle(folder, listing, await readFile(path.join(folder, MANIFEST)));
}

async function examine(
  bundle: StoredBundle,
  verifier: Verifier | undefined,
  options: VerifyBundleOptions,
  found: Findings,
): Promise<void> {
  found.clauses.push(await checkFiles(bundle));
  const signature = await checkSignature(bundle, verifier);
  if (signature) found.clauses.push(sealClause('signature', signature));
  else found.warnings.push(UNSIGNED);
  if (found.clauses.some(isViolated)) {
    found.recorded = await bundle.readResult().catch((): undefined => undefined);
    return;
  }

  const contents = await readContents(bundle, found.faults);
  const recorded = structuredClone(contents.result);
  found.recorded = recorded;
  found.warnings.push(...warnOfOrigins(bundle));
  found.clauses.push(checkRecordedVerdict(recorded, bundle.manifest));
  if (options.requireProven) found.clauses.push(checkIsProven(recorded));
  for (const rechecker of options.recheckers ?? []) {
    const { clauses = [], errors = [], warnings = [] } = await runRechecker(rechecker, contents);
    found.clauses = found.clauses.concat(clauses);
    found.errors = found.errors.concat(errors);
    found.warnings = found.warnings.concat(warnings);
  }
}

function errorOf(thrown: unknown, bundleDir: string): PipelineError {
  if (thrown instanceof BundleError)
    return createError('config_error', thrown.message, { suggestion: thrown.suggestion });
  const code = systemCodeOf(thrown);
  if (code === undefined) return createError('internal_error', messageOf(thrown));
  const suggestion = 'name the folder of a proof bundle that you can read';
  return createError('config_error', `cannot read the bundle ${bundleDir} (${code})`, { suggestion });
}

function conclude(
  { clauses, errors, warnings, faults: [fault], recorded }: Findings,
  timestamp?: string,
): VerificationResult {
  // The clause on the files is always the first.
  if (fault)
    clauses[0] = sealClause('files', { status: 'violated', reason: fault.message, suggestion: fault.suggestion });
  const record = recorded && `${recorded.verdict} (${recorded.verdictReason})`;
  if (recorded && recorded.verdict !== 'PROVEN') {
    warnings.push({ code: 'bundle-not-proven', message: `the run in this bundle did not pass: it ended ${record}` });
  }
  const { domain, version, specHash } = recorded ?? {};
  const result = buildResult({ clauses, errors, warnings, domain, version, specHash, timestamp });
  // Also in the reason, since some formats show no warnings.
  const unsigned = warnings.includes(UNSIGNED) ? '; it is unsigned' : '';
  const verdictReason =
    result.verdict === 'PROVEN'
      ? `the bundle is intact, and records ${record}${unsigned}`
      : `${result.verdictReason}; ${record ? `the bundle claims ${record}` : 'no recorded verdict could be read'}`;
  return { ...result, verdictReason };
}

/** The verdict is about the bundle's integrity, not about the run that it records. Never throws. */
export async function verifyBundle(bundleDir: string, options: VerifyBundleOptions = {}): Promise<VerificationResult> {
  const found: Findings = { clauses: [], errors: [], warnings: [], faults: [] };
  try {
    const folder = resolveFolder(bundleDir);
    const verifier = verifierOf(options);
    try {
      await examine(await openBundle(folder), verifier, options, found);
    } catch (thrown) {
      // From here on, the mistake is the bundle's and not the caller's.
      if (!(thrown instanceof BundleError)) throw thrown;
      found.faults.push(thrown);
    }
  } catch (thrown) {
    found.errors.push(errorOf(thrown, bundleDir));
  }
  return conclude(found, options.timestamp);
}
