import { expect, it } from 'vitest';
import { engineFor } from '../../src/solver/engines.js';
import { Session } from '../../src/solver/session.js';
import { pigeons, SOLVERS } from './solvers.js';

const EASY = `(declare-const x Int) (declare-const y Int)
  (assert (and (or (< x y) (> x (+ y 9))) (< y (+ x 1)) (< x (+ y 5)))) (check-sat)`;

for (const { name, options, isMissing } of SOLVERS.filter((one) => one.options.solver !== 'cvc5')) {
  it.skipIf(isMissing).each(['direct', 'brief', 'full'] as const)(
    `${name} allows each %s search its own work, and no more`,
    async (search) => {
      // The work of 20 ms, without its clock.
      const session = new Session({ ...engineFor({ ...options, timeout: 20 }), timeout: 60_000, startTimeout: 60_000 });
      const replies: string[] = [];
      for (const commands of [...Array(120).fill(EASY), pigeons(), EASY]) {
        await session.begin({ logic: 'ALL', search, proof: false });
        replies.push((await session.ask(commands)).trim());
      }
      await session.close();
      expect(replies).toEqual([...Array(120).fill('unsat'), 'unknown', 'unsat']);
    },
  );
}
