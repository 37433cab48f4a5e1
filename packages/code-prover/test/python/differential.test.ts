import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { lacks } from '../../../../tooling/support/tools.js';
import type { Outcome } from '../../src/language.js';
import { python } from '../../src/languages/python/index.js';
import { run } from '../../src/symbolic/concrete.js';
import { expectModelToAgree } from '../model.js';
import { PRELUDE, type Program, randomPrograms } from './programs.js';
import { essenceOf, open, refusalOf } from './project.js';

const BATCH = 200;
/** The solver is asked about one call of every so many programs. */
const SOLVER_EVERY = Number(process.env.FC_SOLVER_EVERY ?? 8);

async function compareBatch(programs: readonly Program[], count: (what: string) => void): Promise<void> {
  const { source, unit } = await open([PRELUDE, ...programs.map(({ text }) => text)].join('\n\n'));
  const calls = programs.flatMap((program, at) => {
    const refusal = refusalOf(unit(program.name));
    count(refusal ? 'programs refused' : 'programs accepted');
    const inputs = refusal ? [] : program.inputs;
    return inputs.map((args, nth) => ({
      program,
      unit: unit(program.name),
      args,
      asksSolver: nth === 0 && at % SOLVER_EVERY === 0,
    }));
  });
  const outcomes = await python.replay(source, calls, 20_000);
  for (const [at, { program, unit, args, asksSolver }] of calls.entries()) {
    const [real, model] = [outcomes[at] as Outcome, run(unit, args, python.dialect)];
    if (model.kind === 'unfinished' || (model.kind === 'faulted' && model.effect === 'unmodelled')) {
      count(`calls ${model.kind === 'unfinished' ? 'unfinished' : 'unmodelled'}`);
      continue;
    }
    const shown = `${program.text}\n# on ${inspect(args, { depth: 4 })}\n# ${inspect(real, { depth: 4 })}\n`;
    expect.soft(essenceOf(model), shown).toEqual(essenceOf(real));
    count(`calls ${real.kind}`);
    if (!asksSolver) continue;
    // The model's value is the real one, but for the sign of a zero that was an int.
    const verdict = await expectModelToAgree(
      unit,
      args,
      model.kind === 'returned' ? model : real,
      python.dialect,
    ).catch((thrown: Error) => {
      throw new Error(`${shown}${thrown.message}`, { cause: thrown });
    });
    count(`solver ${verdict}`);
  }
}

test.skipIf(lacks('python3'))('random programs do in the model what they do in Python', { timeout: 0 }, async () => {
  const programs = randomPrograms();
  const counts: Record<string, number> = {};
  for (let from = 0; from < programs.length; from += BATCH) {
    await compareBatch(programs.slice(from, from + BATCH), (what) => {
      counts[what] = (counts[what] ?? 0) + 1;
    });
  }
  if (process.env.FC_RUNS) console.log(counts);
  expect(counts['programs accepted']).toBeGreaterThan(0.8 * programs.length);
  expect(counts['calls returned']).toBeGreaterThan(programs.length);
});
