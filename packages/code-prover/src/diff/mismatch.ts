import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Unit } from '../ir/program.js';
import { haveSameShape, isNumeric, type Type } from '../ir/types.js';
import { calleesOf } from '../ir/walk.js';
import type { Promises } from '../symbolic/machine.js';
import { areEqual, conforms } from '../symbolic/relations.js';
import type { CallRun } from '../symbolic/trail.js';
import { some, type Value } from '../symbolic/values.js';
import { isRecursive } from '../verify/callees.js';
import type { Run } from '../verify/goal.js';
import { anyHazard, dividesFloats } from '../verify/targets.js';
import type { Rivalry } from './pair.js';
import { type StopKinds, stopsOf } from './stops.js';

/** The recursive functions of the old version, each with one of the new version that may be taken to give the same. */
export type Twins = ReadonlyMap<Unit, Unit>;

function haveSameSignature(a: Unit, b: Unit): boolean {
  const [first, second] = [a, b].map((unit) => [
    unit.lower().result,
    ...unit.lower().parameters.map(({ type }) => type),
  ]) as [Type[], Type[]];
  return first.length === second.length && first.every((type, at) => haveSameShape(type, second[at] as Type));
}

/** The two versions are twins by induction: a call that ends makes only calls that end sooner. */
export function twinsIn({ pair }: Rivalry): Twins {
  const [old, next] = [pair.old.unit, pair.next.unit];
  const twins = new Map<Unit, Unit>();
  // Arguments that are equal but for the sign of a zero would give different quotients.
  for (const callee of [...calleesOf(old)].filter((each) => isRecursive(each) && !dividesFloats(each))) {
    const isTwin = (other: Unit): boolean =>
      haveSameSignature(callee, other) &&
      (callee === old
        ? other === next
        : other !== next && callee.name === other.name && !callee.unlike?.(other) && pair.areSame(callee, other));
    const twin = [...calleesOf(next)].find(isTwin);
    if (twin) twins.set(callee, twin);
  }
  return twins;
}

/** A twin's call gives any value, or none: it may throw, or go on for ever. */
export function promisesFor(twins: Twins): (callee: Unit) => Promises | undefined {
  const all = new Set([...twins].flat());
  return (callee) =>
    all.has(callee)
      ? { result: { name: 'result', type: callee.lower().result }, ensures: [], limits: new Map(), mayReject: true }
      : undefined;
}

/** When two calls of twins give the same. */
function areLinked({ machine, goal }: Run, twins: Twins, a: CallRun, b: CallRun): Formula {
  if (twins.get(a.callee) !== b.callee) return smt.FALSE;
  const { context } = machine;
  const [own, other] = [a, b].map(({ callee, entry }) =>
    callee.lower().parameters.map((each) => entry.bindings.get(each) as Value),
  ) as [Value[], Value[]];
  const both = smt.and(a.entry.reach, b.entry.reach);
  const isInput = (): Formula[] => [
    ...goal.inputs.map(({ type }, at) => conforms(context, own[at] as Value, type)),
    ...goal.assumes.map((claim) => machine.holds(claim, a.entry)),
  ];
  return context.under(both, () =>
    smt.and(
      both,
      ...own.map((arg, at) => areEqual(context, arg, other[at] as Value, true)),
      ...(a.callee === goal.contract.unit ? isInput() : []),
    ),
  );
}

function haveSameResult({ machine: { context }, goal, end }: Run): Formula {
  const [a, b] = goal.calls.map(({ result }) => ({ type: result.type, value: end.bindings.get(result) as Value }));
  if (!a || !b) return smt.FALSE;
  const [first, second] = [a, b].map(({ type }) => (type.kind === 'optional' ? type.inner : type)) as [Type, Type];
  // Only in JavaScript is no int equal to a float.
  if (!haveSameShape(first, second) && !(isNumeric(first) && isNumeric(second) && !context.dialect.numbersAreFloats))
    return smt.FALSE;
  const [one, other] = [a.value, b.value].map((value) =>
    value.kind !== 'optional' && a.value.kind !== b.value.kind && [a, b].some(({ type }) => type.kind === 'optional')
      ? some(value)
      : value,
  ) as [Value, Value];
  return areEqual(context, one, other, true);
}

export interface Mismatch {
  /** Both versions end, and differently. */
  differs: Formula;
  /** A loop or a recursion goes on beyond what was unrolled. */
  isCutOff: Formula;
  /** What is taken for granted of the calls of twins. */
  hypotheses: Formula[];
}

/** When the run leaves the model. JavaScript goes on after a bad index. Undefined behaviour in C is a stop. */
export function escapesOf(run: Run, { pair }: Rivalry): Formula {
  return pair.language.runtime ? anyHazard(run, 'unmodelled', 'continues') : anyHazard(run, 'unmodelled');
}

export function mismatchOf(run: Run, { pair }: Rivalry, twins: Twins, kinds: StopKinds): Mismatch {
  const { context, trail } = run.machine;
  const [first, second] = run.exits;
  const [oldReturns, newReturns] = [first?.reach ?? smt.FALSE, second?.reach ?? smt.FALSE];
  const [oldStops, newStops] = stopsOf(run, !pair.language.runtime);
  const [oldCalls = [], newCalls = []] = [trail.calls.slice(0, first?.calls), trail.calls.slice(first?.calls)].map(
    (calls) =>
      calls.flatMap((call) =>
        call.believed ? [{ call, ...call.believed, when: smt.and(call.entry.reach, call.believed.rejects) }] : [],
      ),
  );
  const links = oldCalls.flatMap((a) =>
    newCalls.map((b) => ({ a, b, isLinked: areLinked(run, twins, a.call, b.call) })),
  );
  const any = (ends: readonly { when: Formula }[]): Formula => smt.or(...ends.map(({ when }) => when));
  const bothReturn = smt.and(oldReturns, newReturns);
  return {
    differs: smt.or(
      bothReturn === smt.FALSE
        ? bothReturn
        : smt.and(bothReturn, smt.not(context.under(bothReturn, () => haveSameResult(run)))),
      smt.and(oldReturns, any([...newStops, ...newCalls])),
      smt.and(any([...oldStops, ...oldCalls]), newReturns),
      ...oldStops.map((a) => smt.and(a.when, any([...newStops.filter((b) => !kinds.areAlike(a, b)), ...newCalls]))),
      smt.and(any(oldCalls), any(newStops)),
      ...links.map(({ a, b, isLinked }) => smt.and(a.when, b.when, smt.not(isLinked))),
    ),
    isCutOff: smt.or(...trail.cutOffs.map(({ reach }) => reach)),
    hypotheses: links
      .filter(({ isLinked }) => isLinked !== smt.FALSE)
      .map(({ a, b, isLinked }) =>
        smt.implies(
          isLinked,
          smt.and(
            smt.eq(a.rejects, b.rejects),
            context.under(isLinked, () => areEqual(context, a.value, b.value, true)),
          ),
        ),
      ),
  };
}
