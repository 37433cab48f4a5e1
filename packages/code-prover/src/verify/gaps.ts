import { type Formula, type Solver, smt } from '@isl-lang/smt-bridge';
import type { Claim, Contract } from '../contract/contract.js';
import { cannotFail, conjunctsOf } from '../ir/walk.js';
import { GaveUp } from '../symbolic/context.js';
import type { Reading } from '../symbolic/evaluator.js';
import type { Bool } from '../symbolic/values.js';
import type { Doubt } from './findings.js';
import { mainGoal, type Run, runOnUnknowns } from './goal.js';
import { Inquiry } from './inquiry.js';
import { EXTREME, inputsWhere, ORDINARY } from './search.js';
import { inputsOf, namedText } from './wording.js';

const SUGGESTION =
  'say first whether such input is let in, with a test of the length, the absent value, the divisor, the size or NaN';

/** The inputs that the proof leaves out, although no `requires` rules them out and the host gives `suspect` a value that isl cannot. */
function gapOf({ machine, isAdmitted, end: { bindings } }: Run, requires: readonly Claim[], suspect: Claim): Formula {
  machine.seeksGaps = true;
  const readingsOf = ({ expr, inHost }: Claim): Reading[] =>
    conjunctsOf(inHost ?? expr).map((part) => machine.read(part, { reach: smt.TRUE, bindings }));
  const own = readingsOf(suspect);
  const isBeyond = smt.or(...own.map(({ isBeyondModel }) => isBeyondModel));
  if (isBeyond === smt.FALSE) return isBeyond;
  const all = requires.flatMap((claim) => (claim === suspect ? own : readingsOf(claim)));
  return smt.and(
    isBeyond,
    smt.not(isAdmitted),
    ...all.map(({ isDefined, value, isBeyondModel }) =>
      smt.or(smt.and(isDefined, (value as Bool).holds), isBeyondModel),
    ),
  );
}

/** `undefined` if there is no gap, and otherwise an input in it, if one is found. */
async function gapIn(contract: Contract, suspect: Claim, solver: Solver): Promise<string | undefined> {
  const goal = { ...mainGoal(contract), guards: [], calls: [] };
  const inquiry = new Inquiry(solver);
  try {
    const run = runOnUnknowns(goal, { theory: 'arithmetic' });
    const gap = gapOf(run, contract.requires, suspect);
    if ((await inquiry.explore(run, [gap])).status === 'unsat') return undefined;
    for await (const data of inputsWhere(inquiry, run, [gap], [...ORDINARY, ...EXTREME]))
      return namedText(inputsOf({ goal, data }));
  } catch (thrown) {
    if (!(thrown instanceof GaveUp)) throw thrown;
  }
  return 'some input';
}

/** A proof leaves out the inputs for which a `requires` has no value. It counts only if the host rules them out too. */
export async function findGap(contract: Contract, solver: Solver): Promise<Doubt | undefined> {
  for (const suspect of contract.requires.filter(({ inHost }) => inHost && !cannotFail(inHost))) {
    const input = await gapIn(contract, suspect, solver);
    if (input)
      return {
        category: 'evaluation_error',
        reason: `isl cannot tell whether the requires on line ${suspect.directive.site.line} lets in ${input}, and the proof leaves that out`,
        suggestion: SUGGESTION,
      };
  }
  return undefined;
}
