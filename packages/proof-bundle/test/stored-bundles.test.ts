import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { updateManifest, verifyBundle } from '../src/index.js';
import { contentsOf, copyOf, textOf } from './support.js';

// Never write a fixture again: users keep bundles for years. A new format version adds a folder.
const FIXTURES = path.join(import.meta.dirname, 'fixtures');

describe('a stored bundle of format version 1', () => {
  const folder = path.join(FIXTURES, 'v1');
  const publicKey = textOf(FIXTURES, 'v1.pub.pem');

  it('still verifies', async () => {
    expect(await verifyBundle(folder, { publicKey })).toMatchObject({
      verdict: 'PROVEN',
      verdictReason: 'the bundle is intact, and records FAILED (1 clause violated)',
    });
  });

  it('still gives up its result, spec and calls', async () => {
    const { contents, calls } = await contentsOf(folder, { publicKey });
    const violated = contents.result.clauseResults.filter(({ status }) => status === 'violated');
    expect(violated).toMatchObject([{ traceId: 'bank.jsonl:3', counterexample: { values: { left: 89, right: 90 } } }]);
    expect(contents.specs.sources).toEqual([{ file: 'bank.isl', text: expect.stringMatching(/^domain Bank/) }]);
    expect(calls.map(([{ input }]) => input.amount)).toEqual([30, 500, 10]);
  });

  it('can still be updated', async () => {
    const copy = copyOf(folder);
    const { contents, calls } = await contentsOf(copy, { publicKey });
    await updateManifest(copy, { ...contents.result, timestamp: 'later' });
    expect(await contentsOf(copy)).toMatchObject({ contents: { result: { timestamp: 'later' } }, calls });
  });
});
