import { createSolver, smt } from '@isl-lang/smt-bridge';
import { afterAll, expect } from 'vitest';
import { Context, GaveUp } from '../src/symbolic/context.js';
import { Machine } from '../src/symbolic/machine.js';
import { withFacts } from '../src/symbolic/query.js';
import { areEqual } from '../src/symbolic/relations.js';
import { unknownValue } from '../src/symbolic/unknowns.js';
import { fromData } from '../src/symbolic/values.js';

export const solver = createSolver({ timeout: 5000 });
afterAll(() => solver.close());

/** Tells the model what a `requires` could: which floats are integers, and that numbers are near these. */
function limitsOf(data, path = '', limits = new Map()) {
  if (data instanceof Map) for (const [name, field] of data) limitsOf(field, `${path}.${name}`, limits);
  else if (Array.isArray(data)) for (const item of data) limitsOf(item, `${path}[]`, limits);
  else if (typeof data === 'number' || typeof data === 'bigint') {
    const isSafe = Number.isSafeInteger(Number(data)) && limits.get(path)?.isWhole !== false;
    const size = [data, -data, limits.get(path)?.hi ?? 0].reduce((a, b) => (a > b ? a : b));
    const range = isSafe && { lo: -BigInt(size) - 1n, hi: BigInt(size) + 1n };
    limits.set(path, { isWhole: isSafe, isNotNaN: isSafe, ...range });
  }
  return limits;
}

/**
 * Asks the solver about the encoding of `unit` with its inputs pinned to `args`. What the real code did must be
 * possible, or a proof could be false. Gives `exact` if nothing else is, `loose` if more is, and `skipped` if the
 * theory cannot express the function or the solver cannot tell.
 */
export async function expectModelToAgree(
  unit,
  args,
  real,
  dialect,
  { theory = 'arithmetic', withLimits = true, unroll = 12 } = {},
) {
  const context = new Context(dialect, theory, 200_000);
  const machine = new Machine(context, { unroll });
  const { parameters, result } = unit.lower();
  let [pinned, does, escapes] = [];
  try {
    const inputs = parameters.map(({ type }, at) =>
      unknownValue(context, type, {
        name: `input${at}`,
        isInput: true,
        limits: withLimits ? limitsOf(args[at]) : undefined,
      }),
    );
    const same = (value, type, data) => areEqual(context, value, fromData(context, type, data), true);
    pinned = inputs.map((input, at) => same(input, parameters[at].type, args[at]));
    const value = machine.enter(unit, inputs);
    const { hazards, rejections, cutOffs } = machine.trail;
    const happens = (...effects) =>
      smt.or(...hazards.filter(({ effect }) => effects.includes(effect)).map((each) => each.happens));
    escapes = smt.or(happens('unmodelled', 'continues'), ...cutOffs.map(({ reach }) => reach));
    does = {
      returned: () => smt.and(context.reach, same(value, result, real.value)),
      threw: () => smt.or(...rejections.map(({ reach }) => reach)),
      faulted: () => happens('traps', 'continues'),
    }[real.kind]();
  } catch (thrown) {
    if (thrown instanceof GaveUp) return 'skipped';
    throw thrown;
  }
  const ask = async (formula) =>
    (await solver.check({ assertions: withFacts(context, [...pinned, formula]), values: [] })).status;
  const possible = await ask(smt.or(does, escapes));
  if (possible === 'unknown' || (possible === 'unsat' && context.isRestricted)) return 'skipped';
  expect(possible, 'the model rules out what the real code did').toBe('sat');
  return { unsat: 'exact', sat: 'loose', unknown: 'skipped' }[await ask(smt.not(does))];
}
