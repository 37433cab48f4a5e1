import { describe, expect, it } from 'vitest';
import { verifyBundle } from '../src/index.js';
import { bundleOf, EVERYTHING, filesOf, PROVEN, SECRET } from './support.js';

describe('a new bundle', () => {
  it('has the documented layout, and verifies', async () => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign: { secret: SECRET } });
    expect(Object.keys(filesOf(folder))).toEqual([
      'manifest.dsse.json',
      'manifest.json',
      'proofs/withdraw.smt2',
      'reports/evaluation-table.html',
      'results/evaluation-table.json',
      'results/pipeline-summary.json',
      'results/verification.json',
      'settings.json',
      'spec/0001-bank.isl',
      'spec/0002-money.isl',
      'spec/index.json',
      'traces/0001-bank.json',
      'traces/0002-bank.json',
      'traces/index.json',
    ]);
    expect(await verifyBundle(folder, { secret: SECRET })).toMatchObject({ verdict: 'PROVEN', warnings: [] });
  });
});
