import { afterAll, beforeAll, expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { MUTATIONS, mutate, weaken } from './mutate.js';
import { seeded } from './queries.js';
import { type Proved, provedQueries, startZ3 } from './z3.js';

const z3 = startZ3();
const valid: Proved[] = [];
/** Satisfiable scripts, each with the valid proof of the script that it was made from. */
const weakened: Proved[] = [];

beforeAll(async () => {
  const random = seeded(2);
  for (const family of ['branches', 'functions', 'reals'] as const)
    valid.push(...(await provedQueries(z3, family, 2, 20)));
  for (const { script, proof } of valid)
    for (const weaker of new Set(Array.from({ length: 6 }, () => weaken(script, random))))
      if ((await z3.decide(weaker)) === 'sat') weakened.push({ script: weaker, proof });
});
afterAll(() => z3.close());

function isCertified({ script, proof }: Proved): boolean {
  const check = checkProof(script, proof);
  return check.status === 'accepted' && check.trusted === 0;
}

it('rejects a valid proof that is offered for a weakened, satisfiable query', () => {
  expect(weakened.length).toBeGreaterThan(50);
  expect(weakened.filter(({ script, proof }) => checkProof(script, proof).status !== 'rejected')).toEqual([]);
});

it.for(MUTATIONS)('certifies no satisfiable query by a proof with a changed %s', (mutation) => {
  const random = seeded(3);
  const forged = weakened.flatMap(({ script, proof }) =>
    Array.from({ length: 3 }, () => ({ script, proof: mutate(proof, mutation, random) })),
  );
  expect(forged.filter(isCertified)).toEqual([]);
});

it.for(MUTATIONS)('notices a changed %s in the proof of an unsatisfiable query', (mutation) => {
  const random = seeded(4);
  const statuses = valid.flatMap(({ script, proof }) => {
    const changed = mutate(proof, mutation, random);
    return changed === proof ? [] : [checkProof(script, changed).status];
  });
  // Some edits leave a valid proof: a rule's name and a Farkas coefficient are only hints.
  expect(statuses.filter((status) => status === 'rejected').length).toBeGreaterThan(statuses.length / 4);
});

it('certifies no satisfiable query when the proof is edited to match, so that a step past the premises must fail', async () => {
  const forged: Proved[] = [];
  for (const { script, proof } of valid)
    for (const [from, to] of [
      [/ 1(?=[ )])/g, ' 6'],
      [/ 0(?=[ )])/g, ' 9'],
      [/\(<= /g, '(>= '],
      [/\(< /g, '(<= '],
      [/\(\+ /g, '(- '],
    ] as const) {
      const changed = script.replace(from, to);
      if ((await z3.decide(changed)) === 'sat') forged.push({ script: changed, proof: proof.replace(from, to) });
    }
  expect(forged.length).toBeGreaterThan(20);
  expect(forged.filter(isCertified)).toEqual([]);
});
