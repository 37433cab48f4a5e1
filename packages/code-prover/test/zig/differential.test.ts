import { expect, test } from 'vitest';
import { Unsupported } from '../../src/ir/unsupported.js';
import { canReplay, compareWithCompiler, load } from '../compiled/support.js';
import { HEADER, randomPrograms } from './programs.js';

const RUNS = Number(process.env.FC_RUNS ?? 30);
const BATCH = 100;

/** The one refusal that these programs may meet. */
function isInDoubt(unit) {
  try {
    return !unit.lower();
  } catch (thrown) {
    if (thrown instanceof Unsupported && thrown.construct.includes('known at compile time')) return true;
    throw new Error(`${thrown.message} in ${thrown.site?.text}\n${unit.site.text}`, { cause: thrown });
  }
}

test.skipIf(!canReplay('random.zig'))(
  'random programs mean what they do when Zig builds them',
  { timeout: 3_600_000 },
  async () => {
    const [programs, totals] = [randomPrograms(RUNS), { refused: 0 }];
    for (let at = 0; at < RUNS; at += BATCH) {
      const batch = programs.slice(at, at + BATCH);
      const { units } = await load('random.zig', [HEADER, ...batch.map(({ text }) => text)].join('\n'));
      const accepted = batch.filter(({ name }) => !isInDoubt(units.find((unit) => unit.name === name)));
      totals.refused += batch.length - accepted.length;
      for (const [what, count] of Object.entries(await compareWithCompiler('random.zig', HEADER, accepted, 19)))
        totals[what] = (totals[what] ?? 0) + count;
    }
    if (process.env.FC_RUNS) console.log(totals);
    expect(totals.refused).toBeLessThan(RUNS / 5);
    for (const what of ['returned', 'threw', 'faulted', 'exact']) expect(totals[what], what).toBeGreaterThan(0);
  },
);
