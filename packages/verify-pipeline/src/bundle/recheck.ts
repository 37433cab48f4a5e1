import { type ClauseResult, createClauseResult, type VerificationResult } from '@isl-lang/evidence';
import { parseSpec, type Spec } from '@isl-lang/isl-parser';
import {
  type BundleContents,
  type BundleSpecs,
  verifyBundle as check,
  type RecheckReport,
  type VerifyBundleOptions,
} from '@isl-lang/proof-bundle';
import { Checker } from '@isl-lang/tristate-eval';
import { compareWithRecord } from '@isl-lang/tristate-eval/internal';
import { specHashOf } from '../spec-hash.js';
import { secretFromEnvironment } from './secret.js';
import { bundleSettingsSchema } from './settings.js';

const NO_CALLS = {
  code: 'no-full-traces',
  message: 'the bundle holds no calls, so the spec was not evaluated again; --full-traces stores them',
};

function notEvaluated(why: string): RecheckReport {
  const message = `${why}, so no clause was evaluated again; isl verify --bundle stores a readable spec with its hash`;
  return { warnings: [{ code: 'no-spec', message }] };
}

function parseStored({ roots, sources }: BundleSpecs, functions: string[]): Spec[] {
  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const read = (file: string): string | undefined => texts.get(file);
  return roots.flatMap((file) => parseSpec(read(file) ?? '', { file, read, functions }).spec ?? []);
}

function specClause(isSame: boolean): ClauseResult {
  return createClauseResult({
    ...{ clauseId: 'bundle_spec', type: 'seal', behavior: 'spec', basis: 'inspected' },
    expression: 'the stored spec is the one that the run checked',
    status: isSame ? 'proven' : 'violated',
    reason: isSame ? 'its hash is the recorded one' : 'its hash is not the recorded one',
  });
}

/** Such a result, as `prove` gives, needs no spec and no calls. */
function restsOnProofs({ specHash, clauseResults }: VerificationResult): boolean {
  return (
    specHash === undefined && clauseResults.every(({ status, basis }) => status !== 'proven' || basis === 'proved')
  );
}

async function recheckTraces(contents: BundleContents): Promise<RecheckReport> {
  const { result, specs: stored, hasFullTraces } = contents;
  if (stored.roots.length === 0) return restsOnProofs(result) ? {} : notEvaluated('the bundle holds no spec');
  if (result.specHash === undefined) return notEvaluated('the recorded result does not say which spec it is of');
  const ofSpec = specClause(specHashOf(stored.sources) === result.specHash);
  if (ofSpec.status !== 'proven') return { clauses: [ofSpec] };
  if (!hasFullTraces) return { clauses: [ofSpec], warnings: [NO_CALLS] };

  const settings = bundleSettingsSchema.parse(contents.settings);
  const specs = parseStored(stored, settings.functions);
  if (specs.length < stored.roots.length) {
    const reason = 'the stored spec has an error, so it could not be evaluated again';
    const suggestion = 'verify the bundle with the version of isl that wrote it';
    return { clauses: [createClauseResult({ ...ofSpec, status: 'not_proven', reason, suggestion })] };
  }
  const checker = new Checker(specs, { timeoutPerClause: settings.timeoutPerClause });
  await contents.readCalls((call, origin) => checker.add(call, origin));
  const { clauses, warnings } = compareWithRecord(result.clauseResults, checker.summary(), settings);
  return { clauses: [ofSpec, ...clauses], warnings };
}

async function recheckProofs({ result, readAttachment }: BundleContents): Promise<RecheckReport> {
  return (await import('@isl-lang/smt-bridge/internal')).recheckRecords(result.clauseResults, readAttachment);
}

/** Checks a bundle's files, signature and proofs, and evaluates its spec again if it holds the calls. */
export async function verifyBundle(bundleDir: string, options: VerifyBundleOptions = {}): Promise<VerificationResult> {
  const recheckers = [
    { name: 'traces', run: recheckTraces },
    { name: 'proofs', run: recheckProofs },
    ...(options.recheckers ?? []),
  ];
  const key = options.secret === undefined && options.publicKey === undefined && secretFromEnvironment();
  return check(bundleDir, { ...options, ...key, recheckers });
}
