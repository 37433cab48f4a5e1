import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import type { Outcome } from '../../src/language.js';
import { typescript } from '../../src/languages/typescript/index.js';
import { run } from '../../src/symbolic/concrete.js';
import { expectModelToAgree } from '../model.js';
import { PRELUDE, randomPrograms } from './programs.js';
import { chooser, comparable, dialect, isUnmodelled, load, refusalOf, sampleOf } from './support.js';

const BATCH = 200;
const CALLS_EACH = 6;
/** The solver is asked about one call of every so many programs. */
const SOLVER_EVERY = Number(process.env.FC_SOLVER_EVERY ?? 8);

type Program = ReturnType<typeof randomPrograms>[number];

async function compare(programs: readonly Program[], seed: number, count: (what: string) => void): Promise<void> {
  const loaded = await load({ 'random.ts': [PRELUDE, ...programs.map(({ text }) => text)].join('\n') });
  const choose = chooser(seed);
  const calls = programs.flatMap(({ name, text }, at) => {
    const unit = loaded.unit(name);
    const refusal = refusalOf(unit);
    count(refusal ? `refused: ${refusal.construct}` : 'programs accepted');
    return Array.from({ length: refusal ? 0 : CALLS_EACH }, (_, nth) => {
      const args = unit.lower().parameters.map(({ type }) => sampleOf(type, choose));
      return { text, unit, args, asksSolver: nth === 0 && at % SOLVER_EVERY === 0 };
    });
  });
  const outcomes = await typescript.replay(loaded.source, calls, 20_000);
  for (const [at, { text, unit, args, asksSolver }] of calls.entries()) {
    const [real, model] = [outcomes[at] as Outcome, run(unit, args, dialect)];
    const isOpen = model.kind === 'unfinished' || isUnmodelled(model);
    count(`calls ${isOpen ? 'not modelled' : real.kind}`);
    if (isOpen) continue;
    const shown = `${text}\n// on ${inspect(args, { depth: 4 })}\n// ${inspect([model, real], { depth: 4 })}\n`;
    const [modelled, done] = comparable(model, real);
    expect.soft(modelled, shown).toEqual(done);
    if (!asksSolver) continue;
    const verdict = await expectModelToAgree(unit, args, real, dialect).catch((thrown: Error) => {
      throw new Error(`${shown}${thrown.message}`, { cause: thrown });
    });
    count(`solver ${verdict}`);
  }
}

test('random programs do in the model what they do in Node', { timeout: 0 }, async () => {
  const programs = randomPrograms();
  const counts: Record<string, number> = {};
  for (let from = 0; from < programs.length; from += BATCH) {
    await compare(programs.slice(from, from + BATCH), from, (what) => {
      counts[what] = (counts[what] ?? 0) + 1;
    });
  }
  if (process.env.FC_RUNS) console.log(counts);
  expect(counts['programs accepted']).toBeGreaterThan(0.9 * programs.length);
  expect(counts['calls returned']).toBeGreaterThan(3 * programs.length);
});
