import path from 'node:path';
import { type Call, type CallOrigin, createError } from '@isl-lang/evidence';
import { NO_TESTS } from '@isl-lang/evidence/internal';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { type BundleContents, type Rechecker, type RecheckReport, verifyBundle } from '../src/index.js';
import { edit, rehash } from './forge.js';
import {
  bundleOf,
  CALLS,
  clause,
  contentsOf,
  EVERYTHING,
  FAILED,
  newPath,
  PROVEN,
  reasonOf,
  resultOf,
  warningsOf,
} from './support.js';

const UNPROVEN = [clause({ status: 'not_proven' })];

describe('the recorded verdict', () => {
  it.each([
    ['a violated clause', FAILED],
    ['an unproven clause', resultOf({ clauses: UNPROVEN })],
    ['failOnIncomplete', resultOf({ clauses: UNPROVEN, failOnIncomplete: true })],
    ['no test', resultOf({ tests: NO_TESTS })],
    ['a broken spec', resultOf({ clauses: [], errors: [createError('spec_error', 'no domain')] })],
  ])('of a run with %s is reported, and counts with requireProven', async (_, recorded) => {
    const folder = await bundleOf(recorded);
    const intact = await verifyBundle(folder);
    expect(intact.verdict).toBe('PROVEN');
    expect(intact.verdictReason).toContain(`records ${recorded.verdict} (${recorded.verdictReason})`);
    expect(warningsOf(intact)).toContain('bundle-not-proven');
    expect((await verifyBundle(folder, { requireProven: true })).verdict).toBe(recorded.verdict);
  });

  it('passes requireProven if it is PROVEN', async () => {
    expect((await verifyBundle(await bundleOf(PROVEN), { requireProven: true })).verdict).toBe('PROVEN');
  });

  it.each([
    ['the verdict is "PROVEN" where "FAILED" follows', { ...FAILED, verdict: 'PROVEN' as const }],
    ['the score is 100 where 0 follows', { ...FAILED, score: 100 }],
    ['the verdict is "FAILED" where "PROVEN" follows', { ...PROVEN, verdict: 'FAILED' as const }],
    ['is proven but not true', resultOf({ clauses: [{ ...clause(), triStateResult: false }] })],
  ])('fails when %s', async (reason, recorded) => {
    const result = await verifyBundle(await bundleOf(recorded), { requireProven: true });
    expect(result.verdict).toBe('FAILED');
    expect(reasonOf(result, 'bundle_verdict')).toContain(reason);
  });

  it('must be the one in the manifest', async () => {
    const folder = await bundleOf(FAILED);
    await rehash(folder, { verdict: 'PROVEN' });
    expect(reasonOf(await verifyBundle(folder), 'bundle_verdict')).toBe('manifest.json names another verdict or run');
  });
});

describe('what is no bundle', () => {
  it.each([
    ['no name', ''],
    ['a missing folder', newPath()],
    ['a file', path.join(folderWith({ file: '' }), 'file')],
    ['an empty folder', folderWith({})],
    ["another tool's manifest", folderWith({ 'manifest.json': '{"name": "app"}' })],
    ['a manifest that is null', folderWith({ 'manifest.json': 'null' })],
  ])('fails with a next step: %s', async (_, folder) => {
    const { verdict, errors, clauseResults } = await verifyBundle(folder);
    expect(verdict).toBe('FAILED');
    expect([...errors, ...clauseResults]).toMatchObject([{ suggestion: expect.any(String) }]);
  });

  it('asks for an upgrade if the format is newer', async () => {
    const folder = await bundleOf(PROVEN);
    edit(folder, 'manifest.json', (text) => text.replace('"formatVersion": 1', '"formatVersion": 2'));
    expect(await verifyBundle(folder)).toMatchObject({
      verdict: 'FAILED',
      clauseResults: [{ suggestion: 'upgrade isl' }],
    });
  });
});

describe('a rechecker', () => {
  const using = (run: Rechecker['run']): { recheckers: Rechecker[] } => ({ recheckers: [{ name: 'probe', run }] });

  it('gets back what was written', async () => {
    const { contents, calls } = await contentsOf(await bundleOf(PROVEN, EVERYTHING));
    const { specs, settings } = EVERYTHING;
    expect(contents).toMatchObject({ result: PROVEN, specs, settings, hasFullTraces: true });
    expect(calls).toEqual<[Call, CallOrigin][]>(CALLS);
    expect(await contents.readAttachment('proofs/withdraw.smt2')).toBe('(check-sat)\n');
    expect(await contents.readAttachment('../bundle/settings.json')).toBeUndefined();
  });

  it('gets no call unless full traces were asked for', async () => {
    const { contents, calls } = await contentsOf(await bundleOf(PROVEN, { ...EVERYTHING, includeFullTraces: false }));
    expect([contents.hasFullTraces, calls]).toEqual([false, []]);
  });

  it.each([
    ['FAILED', { clauses: [clause({ status: 'violated' })] }],
    ['INCOMPLETE_PROOF', { clauses: UNPROVEN }],
    ['INCOMPLETE_PROOF', { errors: [createError('trace_error', 'unreadable')] }],
    ['PROVEN', { warnings: [{ code: 'note', message: 'noted' }] }],
  ])('can make the verdict %s', async (verdict, report) => {
    expect(
      (
        await verifyBundle(
          await bundleOf(PROVEN),
          using((): RecheckReport => report),
        )
      ).verdict,
    ).toBe(verdict);
  });

  it('fails the bundle if it throws', async () => {
    const result = await verifyBundle(
      await bundleOf(PROVEN),
      using(() => Promise.reject(new Error('oops'))),
    );
    expect(result).toMatchObject({ verdict: 'FAILED', errors: [{ message: 'the re-check probe threw: oops' }] });
    expect(result.unknownReasons).toMatchObject([{ details: { suggestion: expect.any(String) } }]);
  });

  it('is not run on a damaged bundle', async () => {
    const folder = await bundleOf(PROVEN, EVERYTHING);
    edit(folder, 'traces/0001-bank.json', (text) => text.replace('70', '71'));
    const { clauseResults } = await verifyBundle(
      folder,
      using((): RecheckReport => ({ clauses: [clause()] })),
    );
    expect(clauseResults.map(({ clauseId }) => clauseId)).toEqual(['bundle_files']);
  });

  it('cannot hide a file that changed after its hash was compared', async () => {
    const folder = await bundleOf(PROVEN, EVERYTHING);
    const seen: Call[] = [];
    const result = await verifyBundle(
      folder,
      using(async ({ readCalls }: BundleContents): Promise<RecheckReport> => {
        edit(folder, 'traces/0001-bank.json', (text) => text.replace('70', '71'));
        await readCalls((call) => seen.push(call)).catch((): undefined => undefined);
        return {};
      }),
    );
    expect([result.verdict, seen]).toEqual(['FAILED', []]);
    expect(reasonOf(result, 'bundle_files')).toBe('traces/0001-bank.json was changed');
  });
});
