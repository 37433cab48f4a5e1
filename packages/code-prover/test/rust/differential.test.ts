import { expect, test } from 'vitest';
import { canReplay, compareWithCompiler } from '../compiled/support.js';
import { HEADER, randomPrograms } from './programs.js';

const BATCH = 100;

test.skipIf(!canReplay('random.rs'))(
  'random programs do in the model what they do when rustc builds them',
  async () => {
    const programs = randomPrograms(Number(process.env.FC_RUNS ?? 30));
    const totals: Record<string, number> = {};
    for (let at = 0; at < programs.length; at += BATCH) {
      const counts = await compareWithCompiler('random.rs', HEADER, programs.slice(at, at + BATCH), 30);
      for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
    }
    if (process.env.FC_RUNS) console.log(totals);
    expect(totals.returned).toBeGreaterThan(programs.length);
    expect(totals.unmodelled).toBe(0);
  },
  3_600_000,
);
