import { smt } from '@isl-lang/smt-bridge';
import type { Effect, Fault, Site, Unit } from '../ir/program.js';
import type { Data } from '../ir/types.js';
import type { Dialect } from '../language.js';
import { Context, GaveUp } from './context.js';
import { dataOf } from './data.js';
import { Machine } from './machine.js';
import type { Trail } from './trail.js';
import { fromData } from './values.js';

/** What the intermediate language says that a call does. */
export type Ending =
  | { kind: 'returned'; value: Data }
  | { kind: 'threw'; exception: string; code?: string }
  | { kind: 'faulted'; fault: Fault; effect: Effect; site: Site }
  | { kind: 'unfinished'; reason: string };

const DEFAULT_FUEL = 300_000;

export function concreteMachine(dialect: Dialect, fuel = DEFAULT_FUEL): Machine {
  return new Machine(new Context(dialect, 'arithmetic', fuel), { unroll: 0 });
}

/** How a concrete run that did not return ended. */
function stopIn({ hazards, rejections }: Trail): Ending {
  const statement = rejections.at(-1)?.statement;
  if (statement) return { kind: 'threw', exception: statement.exception, code: statement.code };
  const { fault, effect, site } = hazards.findLast(({ happens }) => happens === smt.TRUE) as Trail['hazards'][number];
  return { kind: 'faulted', fault, effect: effect as Effect, site };
}

/** Runs a function on concrete arguments, with the very evaluator that builds its obligations. */
export function run(unit: Unit, args: readonly Data[], dialect: Dialect, fuel = DEFAULT_FUEL): Ending {
  const machine = concreteMachine(dialect, fuel);
  const { context, trail } = machine;
  try {
    const value = machine.enter(
      unit,
      unit.lower().parameters.map(({ type }, at) => fromData(context, type, args[at])),
    );
    return context.reach === smt.TRUE ? { kind: 'returned', value: dataOf(value) } : stopIn(trail);
  } catch (thrown) {
    if (thrown instanceof GaveUp) return { kind: 'unfinished', reason: thrown.message };
    throw thrown;
  }
}
