import { afterAll, expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { query, seeded } from './queries.js';
import { startZ3 } from './z3.js';

const z3 = startZ3();
afterAll(() => z3.close());

/** Claims `false` in one step, which leaves the kernel to decide the whole query. */
function leap(script: string): string {
  const premises = [...script.matchAll(/^\(assert (.*)\)$/gm)].map(([, assertion]) => `(asserted ${assertion})`);
  return `((proof ((_ th-lemma arith) ${premises.join(' ')} false)))`;
}

it.for(['branches', 'functions', 'reals'] as const)('decides a step as Z3 does, for %s', async (family) => {
  const random = seeded(5);
  const decided = { sat: 0, unsat: 0 };
  for (let count = 0; count < 100; count++) {
    const script = query(family, random);
    const check = checkProof(script, leap(script));
    if (check.status === 'accepted' && check.trusted > 0) continue;
    expect(check.status, script).not.toBe('unchecked');
    const answer = check.status === 'accepted' ? 'unsat' : 'sat';
    expect(await z3.decide(script), script).toBe(answer);
    decided[answer]++;
  }
  expect(Math.min(decided.sat, decided.unsat)).toBeGreaterThan(20);
});
