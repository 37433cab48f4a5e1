import { type Formula, smt } from '@isl-lang/smt-bridge';
import { isPython } from '../contract/hosts.js';
import type { Loop, Site } from '../ir/program.js';
import { isScalar, type Type } from '../ir/types.js';
import type { Unsupported } from '../ir/unsupported.js';
import { assignedIn } from '../ir/walk.js';
import { GaveUp } from '../symbolic/context.js';
import { dataOf, piecesOf, termsOf } from '../symbolic/data.js';
import type { LoopRun } from '../symbolic/trail.js';
import type { Value } from '../symbolic/values.js';
import type { Attempt } from './attempt.js';
import { type Doubt, LONG_RUN } from './findings.js';
import type { Run, Sample } from './goal.js';
import type { Silence } from './inquiry.js';
import { EXTREME, inputsWhere, ORDINARY } from './search.js';
import type { GoalProver } from './strategy.js';
import { anyHazard, breachOf, hazardsOf, type Target, unguardedDivisions } from './targets.js';
import { forInputs, jsonOf, lineText, namedText, siteText } from './wording.js';

const doubt = (reason: string, suggestion: string): Doubt => ({ category: 'smt_unknown', reason, suggestion });
const homeOf = ({ goal }: Run): Site => goal.contract.unit.site;

export function refused({ construct, site, suggestion }: Unsupported, home: Site): Doubt {
  const reason = `isl does not model ${construct}${site ? ` (${lineText(site, home)})` : ''}`;
  return {
    category: 'unsupported_expr',
    reason,
    suggestion: suggestion ?? 'rewrite that part, or move what is to be proved into a function of its own',
  };
}

export function ofSilence({ category, reason, suggestion }: Silence): Doubt {
  return { category, reason, suggestion };
}

/** For a target that fails on a sample in a way that no run of the real code can show. */
function ofFailure({ kind, isTested }: Target, sample: Sample): Doubt {
  const inputs = forInputs(sample);
  if (isTested && sample.end.reach !== smt.TRUE)
    return doubt(
      `the function may fail with an error whose code is not certain ${inputs}`,
      'throw an error with a written code',
    );
  if (isTested)
    return doubt(
      `the clause cannot be followed exactly ${inputs}`,
      'use integers for what it calculates with, and guard what may be null',
    );
  if (kind === 'invariant')
    return doubt(
      `it is false ${inputs}`,
      'correct it: it must hold before every test of the loop, the first and the last too',
    );
  if (kind === 'measure')
    return doubt(
      `it does not fall by 1 or more, or is negative, ${inputs}`,
      'write a number that falls in every round and stays at or above 0',
    );
  if (kind === 'zero divisor') {
    const where = hazardsOf(sample, 'quiet').map(({ site }) => siteText(site, homeOf(sample)))[0];
    return doubt(
      `${where} divides by zero ${inputs}, which gives Infinity or NaN and no error`,
      'check the divisor, or rule out zero with a requires',
    );
  }
  const call = kind === 'callee' && sample.machine.trail.calls.find((each) => breachOf(sample, each) === smt.TRUE);
  if (call)
    return doubt(
      `${siteText(call.site, homeOf(sample))} breaks a requires of ${call.callee.name} ${inputs}`,
      'check the arguments before the call, or add a requires that makes them right',
    );
  const ofNaN =
    isPython(sample.goal.contract.dialect) && inputs.includes('NaN') ? ', or looks for a NaN in a collection' : '';
  const reason = `the clause itself has no value ${inputs}: it divides by zero, or reads a value that is absent or out of range${ofNaN}`;
  return { category: 'evaluation_error', reason, suggestion: 'guard that part of it with implies' };
}

export function ofEscape(sample: Sample): Doubt {
  const [hazard] = hazardsOf(sample, 'unmodelled', 'continues');
  const where = hazard ? siteText(hazard.site, homeOf(sample)) : 'it';
  const reason =
    hazard?.effect === 'continues'
      ? `${where} has ${hazard.fault === 'overflow' ? 'an' : 'a'} ${hazard.fault} ${forInputs(sample)}, and what follows is not modelled`
      : `what ${where} does ${forInputs(sample)} is not modelled (${hazard?.fault})`;
  return {
    category: 'unsupported_expr',
    reason,
    suggestion: 'check for that case in the code, or rule it out with a requires',
  };
}

/** A state that the invariants allow and that leads to the failure. What rules it out is the missing invariant. */
async function allowedState(
  { inquiry }: GoalProver,
  { run, assumptions }: Attempt,
  fails: Formula,
): Promise<{ loop: Loop; state: string } | undefined> {
  const cuts = run.machine.trail.loops.filter(({ cut }) => cut);
  const shownOf = ({ loop, cut, unit }: LoopRun): { name: string; value: Value; type: Type }[] => {
    const variables = new Set([...assignedIn([loop]), ...unit.lower().parameters]);
    const nameOf = (variable: unknown): string | undefined =>
      [...loop.names].find(([, expr]) => expr.kind === 'read' && expr.variable === variable)?.[0];
    return [...variables].flatMap((variable) => {
      const [name, value] = [nameOf(variable), cut?.head.bindings.get(variable)];
      return name && value && isScalar(variable.type) ? [{ name, value, type: variable.type }] : [];
    });
  };
  const values = cuts.flatMap((each) => [
    each.cut?.isAssumed as Formula,
    ...shownOf(each).flatMap(({ value }) => piecesOf(value, 0).flatMap(termsOf)),
  ]);
  const answer = await inquiry.explore(run, [...assumptions, fails], values);
  const last =
    answer.status === 'sat' ? cuts.findLast(({ cut }) => answer.model.get(cut?.isAssumed as Formula)) : undefined;
  if (!last || answer.status !== 'sat') return undefined;
  const shown = shownOf(last).map(({ name, value, type }) => [
    name,
    jsonOf(dataOf(value, answer.model), type, run.goal.contract.dialect),
  ]);
  return { loop: last.loop, state: namedText(Object.fromEntries(shown)) };
}

function ofEndless(run: Run, loop: Loop | undefined, { samples }: GoalProver['findings']): Doubt {
  const what = loop ? `the loop at ${lineText(loop.site, homeOf(run))}` : 'the recursion';
  const stuck = samples.find(
    ({ isUnfinished, data }) =>
      isUnfinished && data.every((each) => typeof each !== 'object' && !(Math.abs(Number(each)) > 20)),
  );
  const reason = `${what} may not end${stuck ? `: it was still running ${forInputs(stuck)}` : ''}`;
  return doubt(
    reason,
    `write @isl:decreases with a number that falls in every ${loop ? 'round' : 'call'}, or rule out the inputs on which it goes on`,
  );
}

async function ofModel(prover: GoalProver, attempt: Attempt, target: Target): Promise<Doubt> {
  const { run } = attempt;
  const { inquiry, findings } = prover;
  const { calls } = run.machine.trail;
  for await (const data of inputsWhere(
    inquiry,
    run,
    [...attempt.assumptions, smt.or(target.fails(run), anyHazard(run, 'unmodelled', 'continues'))],
    [...ORDINARY.slice(0, 2), ...EXTREME.slice(2, 3)],
  )) {
    findings.observe(data, LONG_RUN);
    const failed = findings.failed.get(target);
    if (failed || findings.escaped) return failed ? ofFailure(target, failed) : ofEscape(findings.escaped as Sample);
  }
  for (const call of calls.filter(({ isByContract }) => isByContract)) {
    if ((await inquiry.explore(run, [...attempt.assumptions, breachOf(run, call)])).status === 'unsat') continue;
    return doubt(
      `${siteText(call.site, homeOf(run))} may break a requires of ${call.callee.name}`,
      'add a requires or an invariant that makes the arguments right',
    );
  }
  const divider = target.kind === 'zero divisor' ? unguardedDivisions(run)[0]?.callee.name : undefined;
  if (divider) return doubt(`${divider} may divide by zero`, `add @isl:safe to ${divider}`);
  const allowed = await allowedState(
    prover,
    attempt,
    smt.or(target.fails(run), anyHazard(run, 'unmodelled', 'continues')),
  );
  if (allowed) {
    const loop = `the loop at ${lineText(allowed.loop.site, homeOf(run))}`;
    const reason = `the invariants of ${loop} are too weak, and unrolling it found no bug`;
    return doubt(reason, `write an @isl:invariant above it${allowed.state && ` that rules out ${allowed.state}`}`);
  }
  const [leaned] = calls.filter(({ isByContract }) => isByContract);
  if (leaned)
    return doubt(
      `what ${leaned.callee.name} ensures is too weak to show it`,
      `make the ensures of ${leaned.callee.name} say more`,
    );
  const silence = inquiry.silences.at(-1);
  const reason = `no counterexample was found, and no proof: it depends on details of rounding, bits, powers or sums${silence ? `, and ${silence.reason}` : ''}`;
  return {
    ...doubt(reason, 'bound the inputs with a requires, use integers, or raise --timeout'),
    category: silence?.category ?? 'smt_unknown',
  };
}

/** Why a target is neither proved nor broken, and what to do about it. */
export async function explain(prover: GoalProver, target: Target): Promise<Doubt> {
  const { findings, best, obstacle } = prover;
  if (target.obstacle) return refused(target.obstacle, findings.goal.contract.unit.site);
  const failed = findings.failed.get(target);
  if (failed) return ofFailure(target, failed);
  if (findings.escaped) return ofEscape(findings.escaped);
  if (typeof obstacle === 'object')
    return doubt(
      `it leans on the recursive function ${obstacle.name}, which is not proven`,
      `give ${obstacle.name} a contract that isl can prove`,
    );
  const setback = best?.setbacks.get(target);
  if (!best || !setback)
    return {
      ...doubt(
        `it could not be put to the solver: ${obstacle}`,
        'split it into smaller functions with contracts of their own',
      ),
      category: 'unsupported_expr',
    };
  if (setback === 'leans')
    return doubt(
      'its recursive calls lean on an ensures that is not proven',
      'get every ensures of this function proven',
    );
  if (setback !== 'sat')
    return 'status' in setback ? ofSilence(setback) : ofEndless(best.run, setback.endless, findings);
  try {
    return await ofModel(prover, best, target);
  } catch (thrown) {
    if (!(thrown instanceof GaveUp)) throw thrown;
    return doubt(`no counterexample was found, and no proof: ${thrown.message}`, 'bound the inputs with a requires');
  }
}

/** Why no input was found on which the function returns. */
export async function ofVacuity({ best, inquiry }: GoalProver): Promise<Doubt> {
  const cannot = async (formula: Formula): Promise<boolean> =>
    best !== undefined && (await inquiry.explore(best.run, [...best.assumptions, formula])).status === 'unsat';
  if (best && (await cannot(best.run.isAdmitted)))
    return doubt('no input meets its requires, so it would hold of any code', 'correct the requires');
  if (best && (await cannot(best.run.end.reach)))
    return doubt(
      'the function never returns, so it would hold of any claim',
      'finish the function, or loosen its requires',
    );
  return doubt(
    'no input was found that meets its requires and on which it returns',
    'loosen the requires, so that a small input meets them',
  );
}
