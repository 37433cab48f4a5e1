import type { ClauseResult, Counterexample, Json } from '@isl-lang/evidence';
import { valueText } from '@isl-lang/evidence/internal/text';
import { smt } from '@isl-lang/smt-bridge';
import { sidesOf } from '../contract/comparisons.js';
import type { Expr } from '../ir/program.js';
import type { Data } from '../ir/types.js';
import type { Invocation, Outcome } from '../language.js';
import { dataOf } from '../symbolic/data.js';
import type { Machine } from '../symbolic/machine.js';
import { areEqual } from '../symbolic/relations.js';
import type { State } from '../symbolic/trail.js';
import { fromData } from '../symbolic/values.js';
import type { Sample } from '../verify/goal.js';
import { strangeness } from '../verify/guesses.js';
import { conditionAgainst } from '../verify/mend.js';
import { hazardsOf, type Target } from '../verify/targets.js';
import { forInputs, inputsOf, jsonOf, siteText } from '../verify/wording.js';

export type Judgement = Pick<ClauseResult, 'status'> & Partial<ClauseResult>;

export function invocationsOf({ goal, args }: Sample): Invocation[] {
  return args.map((values) => ({ unit: goal.contract.unit, args: values.map((value) => dataOf(value)) }));
}

export function sidesIn(machine: Machine, claim: Expr, state: State): Record<string, Json> {
  const sides = sidesOf.get(claim);
  if (!sides) {
    const isRight = claim.kind === 'or' || (claim.kind === 'and' && machine.holds(claim.left, state) === smt.TRUE);
    return claim.kind === 'and' || claim.kind === 'or'
      ? sidesIn(machine, isRight ? claim.right : claim.left, state)
      : {};
  }
  const [left, right] = sides.map((side) =>
    jsonOf(dataOf(machine.read(side, state).value), side.type, machine.context.dialect),
  ) as [Json, Json];
  return { left, right };
}

/** Whether the real code did just what the model did. */
function isReproduced(sample: Sample, outcomes: readonly Outcome[]): boolean {
  const { goal, machine, end } = sample;
  const [hazard] = hazardsOf(sample, 'traps', 'continues');
  return outcomes.every((outcome, at): boolean => {
    const result = goal.calls[at]?.result;
    const expected = result && end.bindings.get(result);
    const isLast = at === outcomes.length - 1;
    if (isLast && hazard) return outcome.kind === 'faulted';
    const rejection = machine.trail.rejections.at(-1)?.statement;
    if (isLast && rejection)
      return (
        outcome.kind === 'threw' &&
        (outcome.code ?? outcome.exception) === (rejection.code ?? outcome.code ?? outcome.exception)
      );
    return (
      outcome.kind === 'returned' &&
      !!result &&
      !!expected &&
      fits(outcome.value, dataOf(expected)) &&
      areEqual(machine.context, fromData(machine.context, result.type, outcome.value), expected, true) === smt.TRUE
    );
  });
}

/** Whether the real value has the form that the model gave it. */
function fits(real: Data, modelled: Data): boolean {
  if (Array.isArray(modelled))
    return Array.isArray(real) && real.length === modelled.length && modelled.every((item, at) => fits(real[at], item));
  if (modelled instanceof Map)
    return real instanceof Map && [...modelled].every(([name, field]) => fits(real.get(name), field));
  return typeof real === typeof modelled && (real === null) === (modelled === null);
}

function outcomeText(outcome: Outcome | undefined, { goal }: Sample): string {
  if (outcome?.kind === 'returned')
    return `returned ${valueText(jsonOf(outcome.value, goal.contract.result.type, goal.contract.dialect))}`;
  if (outcome?.kind === 'threw' || outcome?.kind === 'faulted') return `failed with ${outcome.message}`;
  return `could not be run: ${outcome?.reason}`;
}

function counterexampleOf(target: Target, sample: Sample, confirmed: boolean): Counterexample {
  const { goal, end, machine } = sample;
  const [{ expr }, { result, dialect }] = [target, goal.contract];
  const evaluated = target.resultOn?.(sample)?.counterexample;
  if (evaluated) return { ...evaluated, confirmed };
  const value = goal.calls[0] && end.bindings.get(goal.calls[0].result);
  const rejection = machine.trail.rejections.at(-1)?.statement;
  return {
    input: inputsOf(sample),
    ...(value && end.reach === smt.TRUE && { result: jsonOf(dataOf(value), result.type, dialect) }),
    ...(rejection && { error: { code: rejection.code ?? rejection.exception } }),
    ...(expr && { values: sidesIn(machine, expr, end) }),
    confirmed,
  };
}

/** Judges a sample that breaks a target in the model by what the real code did with it. */
export function judgeSample(target: Target, sample: Sample, outcomes: readonly Outcome[]): Judgement {
  const missing = outcomes.find((outcome) => outcome.kind === 'unavailable');
  if (!missing && !isReproduced(sample, outcomes)) {
    const last = outcomes.find(({ kind }) => kind !== 'returned') ?? outcomes.at(-1);
    return {
      ...{ status: 'not_proven', unknownCategory: last?.kind === 'failed' ? 'evaluation_error' : 'smt_unknown' },
      reason: `it seems to fail ${forInputs(sample)}, but the real function ${outcomeText(last, sample)}`,
      suggestion:
        last?.kind === 'failed'
          ? 'make the file load on its own, or try that input yourself'
          : 'try that input; if the code is right, this is a bug in isl',
    };
  }
  const [hazard] = target.kind === 'safety' ? hazardsOf(sample, 'traps', 'continues') : [];
  const what = hazard ? `${hazard.fault} in ${siteText(hazard.site, sample.goal.contract.unit.site)}` : 'broken';
  const how = missing ? `in the model; it was not run, since ${missing.reason}` : 'on the real code';
  const { file, line, column } = hazard?.site ?? {};
  const isExtreme = strangeness(sample.data) > 1;
  const condition = isExtreme && conditionAgainst(sample.goal.contract, sample.data);
  return {
    status: 'violated',
    reason: `${what} ${how}${isExtreme ? ', by an extreme value' : ''}`,
    ...(condition && { suggestion: `if no caller passes such input, rule it out with @isl:requires ${condition}` }),
    counterexample: counterexampleOf(target, sample, !missing),
    ...(line && column && { sourceLocation: { file, line, column } }),
  };
}
