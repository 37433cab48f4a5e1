import type { Call } from '@isl-lang/evidence';
import type { Behavior, BoundExpression, Spec, SpecClause } from '@isl-lang/isl-parser';
import { cellOf, createScope, type Runtime } from '../compile/scope.js';
import { Unknown, type Value } from '../values/value.js';
import { type Answer, type Check, IDLE, type Identity, joinAnswers, type Values } from './check.js';
import { compileJudge } from './exercise.js';
import { explainFailure, shown } from './explain.js';
import { type InstanceFinder, instanceFinders } from './instances.js';

/** Gives the check for the calls of a behavior, or for calls of no known behavior; nothing if none of them concern it. */
export type CheckMaker = (behavior: Behavior | undefined) => Check | undefined;

export function identityOfClause({ id, type, behavior, entity, outcome, text, span }: SpecClause): Identity {
  return { clauseId: id, type, behavior, entity, outcome, expression: text, span };
}

function typeInvariant(
  clause: SpecClause,
  bound: BoundExpression,
  findersFor: (behavior: Behavior | undefined) => InstanceFinder[],
  runtime: Runtime,
): CheckMaker {
  const scope = createScope(runtime, bound, { readsOverlapped: true });
  const [cell, judge] = [cellOf(scope, bound.subject), compileJudge(bound.expression, clause.core, scope)];
  let current: Call;
  let answer: Answer;
  // Stops changing the cell at the first failure, which leaves the failing value in it.
  const visit = (instance: Value, isSecret?: boolean): void => {
    if (answer === false) return;
    cell.value = instance;
    cell.isSecret = isSecret;
    runtime.budget.spend(1);
    answer = joinAnswers(answer, instance instanceof Unknown ? instance : judge(current));
  };
  return (behavior: Behavior | undefined): Check | undefined => {
    const finders = findersFor(behavior);
    const run = (call: Call): Answer => {
      current = call;
      answer = IDLE;
      for (const find of finders) find(call, visit);
      return answer;
    };
    const explain = (call: Call): Values => ({
      ...explainFailure(call, scope),
      [clause.entity ?? 'value']: shown(cell.value, cell.isSecret === true),
    });
    return finders.length > 0 ? { identity: identityOfClause(clause), appliesTo: 'always', run, explain } : undefined;
  };
}

export function writtenCheck(clause: SpecClause, spec: Spec, runtime: Runtime): CheckMaker {
  const { bound, scope: owner, type } = clause;
  if (!bound) return (): undefined => undefined;
  if (owner.kind === 'type') return typeInvariant(clause, bound, instanceFinders(owner.type, spec, runtime), runtime);
  const behavior = owner.kind === 'behavior' ? owner.behavior : undefined;
  const scope = createScope(runtime, bound, {
    behavior,
    phase: type === 'precondition' ? 'before' : 'after',
    readsOverlapped: !behavior,
  });
  const judge = compileJudge(bound.expression, clause.core, scope);
  const check: Check = {
    identity: identityOfClause(clause),
    appliesTo: type === 'precondition' ? 'success' : (clause.outcome ?? 'always'),
    run: judge,
    explain: (call: Call): Values => explainFailure(call, scope),
  };
  if (behavior) return (called: Behavior | undefined): Check | undefined => (called === behavior ? check : undefined);
  // The last of several overlapping calls records the state for them all.
  return (called: Behavior | undefined): Check => ({
    ...check,
    run: (call: Call): Answer => (!call.after && (call.overlapped || !called) ? IDLE : judge(call)),
  });
}
