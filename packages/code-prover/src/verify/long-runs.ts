import { smt } from '@isl-lang/smt-bridge';
import type { Outcome } from '../language.js';
import { piecesOf } from '../symbolic/data.js';
import { around, isWithin } from '../symbolic/numbers/ranges.js';
import { fromData } from '../symbolic/values.js';
import type { Findings } from './findings.js';
import type { Run, Sample } from './goal.js';

const SMALL = 20;
/** A real program takes about this many steps in its time. */
const FEASIBLE = 2 ** 27;

export function sizeOf({ data }: Sample): number {
  return Math.max(0, ...data.map((each) => (typeof each === 'object' ? 0 : Math.abs(Number(each)) || 0)));
}

/** Whether an input may have more items than a loop is ever unrolled for. */
export function hasLongInput({ inputs }: Run): boolean {
  return inputs
    .flatMap((input) => piecesOf(input, 1))
    .some((piece) => piece.kind === 'array' && !isWithin(piece.length, around(66n)));
}

/** Inputs that took the evaluator too long, and that the real code may finish: the solver's last, and the largest. */
export function longRunsIn({ samples, goal }: Findings): Sample[] {
  const unfinished = samples.filter(({ isUnfinished, args }) => isUnfinished && args.length === 1);
  // What is stuck on a small input would only use up the time of each replay.
  if (goal.calls.length > 1 || unfinished.some((sample) => sizeOf(sample) <= SMALL)) return [];
  const feasible = unfinished.filter((sample) => sizeOf(sample) <= FEASIBLE);
  const chosen = [...feasible.slice(-1), ...feasible.toSorted((a, b) => sizeOf(a) - sizeOf(b)).slice(-1)];
  return [...new Map(chosen.map((sample) => [sizeOf(sample), sample])).values()];
}

/** The sample as the real code ended it. */
export function finishedBy(sample: Sample, outcome: Outcome | undefined): Sample | undefined {
  const { machine, end, goal } = sample;
  const { unit, result } = goal.contract;
  if (outcome?.kind === 'faulted') {
    machine.trail.hazards.push({ fault: outcome.fault, site: unit.site, effect: 'traps', happens: smt.TRUE });
    return sample;
  }
  if (outcome?.kind !== 'returned' || (typeof outcome.value === 'object' && outcome.value !== null)) return undefined;
  const kind = { boolean: 'bool', bigint: 'int', number: 'float', string: 'string' }[typeof outcome.value as 'string'];
  if (kind !== result.type.kind) return undefined;
  const bindings = new Map(end.bindings).set(result, fromData(machine.context, result.type, outcome.value));
  return { ...sample, end: { reach: smt.TRUE, bindings } };
}
