import { type Solver, smt } from '@isl-lang/smt-bridge';
import type { Expr } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import { GaveUp } from '../symbolic/context.js';
import { unknownValue } from '../symbolic/unknowns.js';
import { type Goal, runOnUnknowns } from './goal.js';
import { Inquiry } from './inquiry.js';

/** Whether the solver finds results, of the right types, that would break the claim. No code can break any other. */
export async function rulesOutSomeResult(goal: Goal, claim: Expr, solver: Solver): Promise<boolean> {
  try {
    const run = runOnUnknowns({ ...goal, calls: [] }, { theory: 'arithmetic' });
    const { machine, isAdmitted, end } = run;
    const { context } = machine;
    for (const { result } of goal.calls)
      end.bindings.set(result, unknownValue(context, result.type, { name: context.uniqueName('any result') }));
    const holds = machine.holds(claim, { reach: isAdmitted, bindings: end.bindings });
    return (await new Inquiry(solver).explore(run, [isAdmitted, smt.not(holds)])).status === 'sat';
  } catch (thrown) {
    if (thrown instanceof GaveUp || thrown instanceof Unsupported) return false;
    throw thrown;
  }
}
