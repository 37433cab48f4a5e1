import type { ClauseResult } from '@isl-lang/evidence';
import { type Formula, smt } from '@isl-lang/smt-bridge';
import { type Claim, type Contract, contractOf, type Measure } from '../contract/contract.js';
import type { Directive } from '../contract/directives.js';
import type { Expr, Loop, Unit } from '../ir/program.js';
import type { Unsupported } from '../ir/unsupported.js';
import { expressionsIn, freeVariablesOf, statementsUnder } from '../ir/walk.js';
import { conforms } from '../symbolic/relations.js';
import type { CallRun, Hazard, State } from '../symbolic/trail.js';
import type { Bool, Value } from '../symbolic/values.js';
import type { Run, Sample } from './goal.js';
import { descends, roundsOf } from './termination.js';

export type TargetKind = 'claim' | 'safety' | 'zero divisor' | 'callee' | 'invariant' | 'measure' | 'termination';

/** One thing to be proved of a goal. */
export interface Target {
  kind: TargetKind;
  directive?: Directive;
  /** For a claim. */
  expr?: Expr;
  /** An `ensures`, which a recursive call may be taken to meet. */
  isPromise?: boolean;
  /** If this cannot hold, the target is proved. On a sample it is true or false. */
  fails(run: Run): Formula;
  /** Where it fails in a way that the real code can be shown to. */
  breaks?(run: Run): Formula;
  /** If this is set, it is proved only once some sample has put it to the test. */
  isTested?(run: Run): Formula;
  /** For a clause of a spec, what the evaluator says of it. */
  resultOn?(sample: Sample): ClauseResult | undefined;
  /** Why it can only be broken by samples, and never proved. */
  obstacle?: Unsupported;
}

export function claimTarget({ directive, expr }: Claim): Target {
  return {
    ...{ kind: 'claim', directive, expr },
    fails: ({ machine, end }: Run): Formula =>
      end.reach === smt.FALSE ? smt.FALSE : smt.and(end.reach, smt.not(machine.holds(expr, end))),
    breaks({ machine, end, goal }: Run): Formula {
      if (end.reach === smt.FALSE) return smt.FALSE;
      const { isDefined, value } = machine.read(expr, end);
      // A claim that needs the result is broken by a function that gives none.
      const result = end.bindings.get(goal.contract.result);
      const isMissing =
        result?.kind === 'optional' && freeVariablesOf(expr).includes(goal.contract.result)
          ? smt.not(result.isPresent)
          : smt.FALSE;
      return smt.and(end.reach, smt.ite(isDefined, smt.not((value as Bool).holds), isMissing));
    },
  };
}

export function hazardsOf({ machine }: Run, ...effects: Hazard['effect'][]): Hazard[] {
  return machine.trail.hazards.filter(({ effect }) => effects.includes(effect));
}

export function anyHazard(run: Run, ...effects: Hazard['effect'][]): Formula {
  return smt.or(...hazardsOf(run, ...effects).map(({ happens }) => happens));
}

export function safetyTarget(directive?: Directive): Target {
  const fails = (run: Run): Formula => anyHazard(run, 'traps', 'continues');
  return { kind: 'safety', directive, fails, breaks: fails };
}

export function dividesFloats(unit: Unit): boolean {
  return expressionsIn(statementsUnder(unit)).some(
    (expr) => expr.kind === 'operation' && (expr.operator === 'float.div' || expr.operator === 'float.rem'),
  );
}

/** A contract says nothing of a float divided by zero, unless it has `safe`. */
export function unguardedDivisions({ machine, goal }: Run): CallRun[] {
  return machine.trail.calls.filter(
    ({ callee, isByContract }) =>
      isByContract && !contractOf(callee, goal.contract.dialect).safe && dividesFloats(callee),
  );
}

export function zeroDivisorTarget(directive: Directive): Target {
  return { kind: 'zero divisor', directive, fails: (run: Run): Formula => anyHazard(run, 'quiet') };
}

/** A contract was proved only for arguments of the declared types, so a call that leans on it must pass such. */
export function breachOf({ machine, goal }: Run, { callee, entry, isByContract }: CallRun): Formula {
  const { requires, procedure } =
    callee === goal.contract.unit ? goal.contract : contractOf(callee, goal.contract.dialect);
  const types = isByContract
    ? procedure.parameters.map((each) =>
        machine.context.under(entry.reach, () =>
          conforms(machine.context, entry.bindings.get(each) as Value, each.type),
        ),
      )
    : [];
  return smt.and(entry.reach, smt.not(smt.and(...types, ...requires.map(({ expr }) => machine.holds(expr, entry)))));
}

export const calleeTarget: Target = {
  kind: 'callee',
  fails: (run: Run): Formula => smt.or(...run.machine.trail.calls.map((call) => breachOf(run, call))),
};

export function visitsOf({ machine }: Run, loop: Loop): State[] {
  return machine.trail.loops.filter((each) => each.loop === loop).flatMap(({ visits }) => visits);
}

export function failsAt({ machine }: Run, expr: Expr, states: readonly State[]): Formula {
  return smt.or(...states.map((state) => smt.and(state.reach, smt.not(machine.holds(expr, state)))));
}

export function invariantTarget({ directive, expr, loop }: Contract['invariants'][number]): Target {
  return { kind: 'invariant', directive, fails: (run: Run): Formula => failsAt(run, expr, visitsOf(run, loop)) };
}

export function measureTarget({ directive, parts, loop }: Measure): Target {
  const gaps = parts.map((upper) => ({ upper }));
  const fails = (run: Run): Formula =>
    smt.or(...roundsOf(run, loop).map((round) => smt.and(round.end.reach, smt.not(descends(run, gaps, round)))));
  return { kind: 'measure', directive, fails };
}

/** It is proved by finding measures, so its own formula is never asked. */
export const terminationTarget: Target = { kind: 'termination', fails: (): Formula => smt.FALSE };

/** Where the run leaves the model: nothing about it is proved unless this cannot happen. */
export function escapes(run: Run, target: Target): Formula {
  const { calls, cutOffs } = run.machine.trail;
  return smt.or(
    target.kind === 'safety' ? anyHazard(run, 'unmodelled') : anyHazard(run, 'unmodelled', 'continues'),
    ...calls.filter(({ isByContract }) => isByContract).map((call) => breachOf(run, call)),
    ...(target.kind === 'zero divisor' ? unguardedDivisions(run) : []).map(({ entry }) => entry.reach),
    ...cutOffs.map(({ reach }) => reach),
  );
}
