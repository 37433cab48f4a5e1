import { generateKeyPairSync } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  buildResult,
  type Call,
  type CallOrigin,
  type ClauseResult,
  createClauseResult,
  type ResultParts,
  type VerificationResult,
} from '@isl-lang/evidence';
import { BANK_SPEC, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import {
  type BundleContents,
  type BundleOptions,
  type OnCall,
  type RecheckReport,
  type VerifyBundleOptions,
  verifyBundle,
  writeToProofBundle,
} from '../src/index.js';

export const SECRET = 'a secret for tests only';

export function keyPair(): { privateKey: string; publicKey: string } {
  return generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
}

export function clause(fields: Partial<ClauseResult> = {}): ClauseResult {
  return createClauseResult({
    clauseId: 'Withdraw_post_success_12',
    type: 'postcondition',
    behavior: 'Withdraw',
    outcome: 'success',
    expression: 'result == old(Account.lookup(id).balance) - amount',
    status: 'proven',
    ...(fields.status === undefined && { basis: 'observed', reason: 'held on 1 call' }),
    traceId: 'bank.jsonl:1',
    sourceLocation: { file: 'bank.isl', line: 12, column: 20 },
    ...fields,
  });
}

export function resultOf(parts: Partial<ResultParts> = {}): VerificationResult {
  const heading = {
    domain: 'Bank',
    version: '1.0.0',
    specHash: 'ab'.repeat(32),
    timestamp: '2026-01-01T00:00:00.000Z',
  };
  return buildResult({ ...heading, clauses: [clause()], ...parts });
}

export const PROVEN = resultOf();
export const FAILED = resultOf({ clauses: [clause({ status: 'violated', reason: 'violated by 1 of 1 call' })] });

export const CALLS: [Call, CallOrigin][] = [
  [withdrawal(30), { file: 'bank.jsonl', position: 1 }],
  [refusal, { file: 'bank.jsonl', position: 2 }],
  [withdrawal(5), { file: 'more/bank.jsonl', position: 1 }],
];

export function streamOf(calls: readonly [Call, CallOrigin][]): (onCall: OnCall) => Promise<void> {
  return async (onCall: OnCall): Promise<void> => {
    for (const [call, origin] of calls) onCall(call, origin);
  };
}

/** Options that put a file of every kind in a bundle. */
export const EVERYTHING = {
  specs: {
    roots: ['bank.isl'],
    sources: [
      { file: 'bank.isl', text: BANK_SPEC },
      { file: '../shared/money.isl', text: 'type Cents = Int { min: 0 }\n' },
    ],
  },
  includeFullTraces: true,
  calls: streamOf(CALLS),
  settings: { redactPii: true },
  attachments: { 'proofs/withdraw.smt2': '(check-sat)\n' },
} satisfies Partial<BundleOptions>;

/** A path that does not exist, in a folder of its own. */
export function newPath(): string {
  return path.join(folderWith({}), 'bundle');
}

export async function bundleOf(result: VerificationResult, options: Partial<BundleOptions> = {}): Promise<string> {
  return (await writeToProofBundle(result, { bundleDir: newPath(), ...options })).bundlePath;
}

export function copyOf(folder: string): string {
  const copy = newPath();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export function textOf(folder: string, file: string): string {
  return readFileSync(path.join(folder, file), 'utf8');
}

/** The text of every file, by its path with forward slashes. */
export function filesOf(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(path.join(folder, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'));
  return Object.fromEntries(files.sort().map((file) => [file, textOf(folder, file)]));
}

export function reasonOf({ clauseResults }: VerificationResult, clauseId: string): string | undefined {
  return clauseResults.find((found) => found.clauseId === clauseId)?.reason;
}

export function warningsOf({ warnings }: VerificationResult): string[] {
  return warnings.map(({ code }) => code);
}

/** What a rechecker is handed. Throws unless the bundle passes. */
export async function contentsOf(
  folder: string,
  key: VerifyBundleOptions = {},
): Promise<{ contents: BundleContents; calls: [Call, CallOrigin][] }> {
  const calls: [Call, CallOrigin][] = [];
  const seen: BundleContents[] = [];
  const run = async (contents: BundleContents): Promise<RecheckReport> => {
    seen.push(contents);
    await contents.readCalls((call, origin) => calls.push([call, origin]));
    return {};
  };
  const result = await verifyBundle(folder, { ...key, recheckers: [{ name: 'reader', run }] });
  if (result.verdict !== 'PROVEN') throw new Error(JSON.stringify([result.clauseResults, result.errors]));
  return { contents: seen[0], calls };
}
