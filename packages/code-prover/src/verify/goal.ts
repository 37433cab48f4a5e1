import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Contract } from '../contract/contract.js';
import type { Property, Step } from '../contract/properties.js';
import { read } from '../ir/build.js';
import type { Expr, Variable } from '../ir/program.js';
import type { Data } from '../ir/types.js';
import { freeVariablesOf, substitute } from '../ir/walk.js';
import type { Dialect } from '../language.js';
import { concreteMachine } from '../symbolic/concrete.js';
import { Context, GaveUp, type Theory } from '../symbolic/context.js';
import { dataOf } from '../symbolic/data.js';
import { Machine, StartAgain, type Strategy } from '../symbolic/machine.js';
import type { Bindings, State } from '../symbolic/trail.js';
import { unknownValue } from '../symbolic/unknowns.js';
import { fromData, type Value } from '../symbolic/values.js';
import { guardsOf } from './guards.js';
import { type LimitsByPath, limitsFrom } from './limits.js';

/** For all inputs that meet `assumes`, make these calls of one function. */
export interface Goal {
  contract: Contract;
  inputs: readonly Variable[];
  assumes: readonly Expr[];
  /** Inputs that do not meet these are rejected at once, so a proof may leave them out. */
  guards?: readonly Expr[];
  /** Claims besides the `ensures` from which invariants are guessed. */
  aims?: readonly Expr[];
  calls: readonly Step[];
}

/** One run of a goal, on unknowns or on constants. */
export interface Run {
  goal: Goal;
  machine: Machine;
  inputs: readonly Value[];
  isAdmitted: Formula;
  /** All calls have returned. */
  end: State;
  /** The arguments of each call that was reached. */
  args: Value[][];
  /** For each of them: when it returned, and how long the trail was by then. */
  exits: { reach: Formula; hazards: number; rejections: number; loops: number; calls: number }[];
}

export interface Setting extends Strategy {
  theory: Theory;
  maxItems?: bigint;
  fuel?: number;
}

const SYMBOLIC_FUEL = 200_000;
/** For the claims that are read of a finished run. */
const READING_FUEL = 2_000_000;

export function mainGoal(contract: Contract): Goal {
  const { procedure, requires, result } = contract;
  const inputs = procedure.parameters;
  const [assumes, guards] = [requires.map(({ expr }) => expr), guardsOf(contract.unit, contract.dialect)];
  return { contract, inputs, assumes, guards, calls: [{ result, args: inputs.map(read) }] };
}

export function propertyGoal(contract: Contract, property: Property): Goal {
  const { parameters } = contract.procedure;
  const inputs = [...parameters, ...property.inputs];
  const ofEachCall = (claims: readonly Expr[]): Expr[] =>
    property.calls
      .filter(({ args }) => args.flatMap(freeVariablesOf).every((variable) => inputs.includes(variable)))
      .flatMap(({ args }) =>
        claims.map((claim) => substitute(claim, new Map(parameters.map((each, at) => [each, args[at] as Expr])))),
      );
  const { assumes, guards = [] } = mainGoal(contract);
  return {
    ...{ contract, inputs, calls: property.calls },
    assumes: [...ofEachCall(assumes), ...property.assumes],
    guards: ofEachCall(guards),
  };
}

export function limitsOf(claims: readonly Expr[], dialect: Dialect): Map<Variable, LimitsByPath> {
  return limitsFrom(claims, (expr: Expr): Data => {
    const { isDefined, value } = concreteMachine(dialect).read(expr, { reach: smt.TRUE, bindings: new Map() });
    return isDefined === smt.TRUE ? dataOf(value) : undefined;
  });
}

function admit(goal: Goal, machine: Machine, inputs: readonly Value[]): Run {
  const bindings: Bindings = new Map(goal.inputs.map((variable, at) => [variable, inputs[at] as Value]));
  const isAdmitted = goal.assumes.reduce(
    (reach, claim) => smt.and(reach, machine.holds(claim, { reach, bindings })),
    smt.TRUE,
  );
  return { goal, machine, inputs, isAdmitted, end: { reach: smt.FALSE, bindings }, args: [], exits: [] };
}

function makeCalls({ goal, machine, isAdmitted, end, args, exits }: Run): void {
  const { context } = machine;
  context.reach = isAdmitted;
  for (const step of goal.calls) {
    if (step.rival) context.reach = isAdmitted;
    if (context.reach === smt.FALSE) return;
    args.push(step.args.map((arg) => machine.evaluate(arg, end.bindings)));
    end.bindings.set(step.result, machine.enter(step.rival ?? goal.contract.unit, args.at(-1) as Value[]));
    const { hazards, rejections, loops, calls } = machine.trail;
    exits.push({
      reach: context.reach,
      hazards: hazards.length,
      rejections: rejections.length,
      loops: loops.length,
      calls: calls.length,
    });
  }
  end.reach = context.reach;
}

/** Throws `GaveUp` or `Unsupported`. */
export function runOnUnknowns(goal: Goal, setting: Setting): Run {
  const { dialect } = goal.contract;
  const limits = limitsOf([...goal.assumes, ...(goal.guards ?? [])], dialect);
  const fractional = new Map<Variable, Set<string>>();
  for (;;) {
    const context = new Context(dialect, setting.theory, setting.fuel ?? SYMBOLIC_FUEL);
    const inputs = goal.inputs.map((variable) =>
      unknownValue(context, variable.type, {
        name: context.uniqueName(variable.name),
        isInput: true,
        limits: limits.get(variable),
        maxItems: setting.maxItems,
      }),
    );
    try {
      const run = admit(goal, new Machine(context, setting, fractional), inputs);
      makeCalls(run);
      context.refuel(READING_FUEL);
      return run;
    } catch (thrown) {
      if (!(thrown instanceof StartAgain)) throw thrown;
    }
  }
}

export function isAdmitted(goal: Goal, data: readonly Data[]): boolean {
  return goal.assumes.length === 0 || runOnData({ ...goal, calls: [] }, data, SYMBOLIC_FUEL) !== undefined;
}

/** A run on constants that meet the goal's assumptions. */
export interface Sample extends Run {
  data: readonly Data[];
  isUnfinished: boolean;
}

export function runOnData(goal: Goal, data: readonly Data[], fuel: number): Sample | undefined {
  const machine = concreteMachine(goal.contract.dialect, fuel);
  let run: Run | undefined;
  let isUnfinished = false;
  try {
    run = admit(
      goal,
      machine,
      goal.inputs.map(({ type }, at) => fromData(machine.context, type, data[at])),
    );
    if (run.isAdmitted === smt.TRUE) makeCalls(run);
  } catch (thrown) {
    if (!(thrown instanceof GaveUp)) throw thrown;
    isUnfinished = true;
  }
  machine.context.refuel(Math.max(fuel, SYMBOLIC_FUEL));
  return run?.isAdmitted === smt.TRUE ? { ...run, data, isUnfinished } : undefined;
}
