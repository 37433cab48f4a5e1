import { afterAll, describe, expect, it } from 'vitest';
import { lacks } from '../../../../tooling/support/tools.js';
import { checkProof } from '../../src/kernel/check-proof.js';
import { provedQueries, startZ3 } from './z3.js';

describe.for([
  { name: 'the built-in Z3', path: undefined },
  { name: 'native z3', path: 'z3' },
])('proofs by $name', ({ path }) => {
  if (path && lacks(path)) return void it.skip('needs z3');
  const z3 = startZ3(path);
  afterAll(() => z3.close());

  it.for([
    { family: 'branches', count: 40 },
    { family: 'functions', count: 40 },
    { family: 'reals', count: 20 },
    { family: 'long', count: 10 },
    { family: 'merged', count: 2 },
  ] as const)('are accepted for $family, 95% with no trusted step', async ({ family, count }) => {
    const checks = (await provedQueries(z3, family, 1, count)).map(({ script, proof }) => checkProof(script, proof));
    expect(checks.filter(({ status }) => status !== 'accepted')).toEqual([]);
    const whole = checks.filter((check) => check.status === 'accepted' && check.trusted === 0);
    expect(whole.length).toBeGreaterThanOrEqual(0.95 * count);
  });
});
