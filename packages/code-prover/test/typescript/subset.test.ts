import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { typescript } from '../../src/languages/typescript/index.js';
import { run } from '../../src/symbolic/concrete.js';
import { chooser, comparable, dialect, isUnmodelled, load, refusalOf, sampleOf } from './support.js';

const fixture = (name: string): string => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8');

const PROJECTS = {
  'subset.ts': {
    'lib.ts': `export type Plan = 'free' | 'team';
      export enum Level { Low = 1, High }
      export const LIMIT = 10;
      export const twice = (x: number): number => x * 2;
      export default function half(x: number) { return x / 2; }`,
    'barrel/index.ts': `export { twice as renamed } from '../lib.js'; export * from '../lib.js';`,
  },
  'subset.cjs': {
    'common.js': `/** @typedef {{ a: number }} Pair */
      const STEP = 2;
      /** @param {number} x */
      function triple(x) { return x * 3; }
      module.exports = { triple, STEP };`,
    'single.js': '/** @param {number} x */\nmodule.exports = function (x) { return x; };',
  },
};

/** These are used only in ways that need no types. */
const HELPERS = /^(assertNever|invariant|inner\.|scale|shift|.*\.constructor)/;
const SAMPLES = 120;

describe.each(Object.entries(PROJECTS))('the functions of %s', async (name, others) => {
  const { source, units, syntaxError } = await load({ [name]: fixture(name), ...others });
  const wanted = units.filter(({ qualifiedName }) => !HELPERS.test(qualifiedName) && qualifiedName !== 'failure');
  const choose = chooser(1);
  const calls = wanted
    .filter((unit) => !refusalOf(unit))
    .flatMap((unit) =>
      Array.from({ length: SAMPLES }, () => ({
        unit,
        args: unit.lower().parameters.map(({ type }) => sampleOf(type, choose)),
      })),
    );
  const outcomes = await typescript.replay(source, calls, 5000);

  it('parse', () => expect(syntaxError).toBeUndefined());

  it.each(wanted.map((unit) => [unit.qualifiedName, unit] as const))('%s means what Node does', (_, unit) => {
    expect(refusalOf(unit)?.construct).toBeUndefined();
    for (const [at, call] of calls.entries()) {
      if (call.unit !== unit) continue;
      const ending = run(unit, call.args, dialect);
      expect(isUnmodelled(ending), `unmodelled for ${call.args}`).toBe(false);
      const [model, real] = comparable(ending, outcomes[at] as (typeof outcomes)[number]);
      expect({ args: call.args, does: model }).toEqual({ args: call.args, does: real });
    }
  });
});
