import type { Behavior, Expression, SpecClause } from '@isl-lang/isl-parser';
import * as smt from '../terms/index.js';
import type { Formula } from '../terms/term.js';
import { answerOf, phaseOf } from './claims.js';
import { applyBuiltIn } from './encoding/built-ins.js';
import { Encoder } from './encoding/encoder.js';
import { is } from './encoding/value.js';
import { claimsOf, type Group, outcomeGroup, outcomeOf, preconditionGroup, worldOf } from './groups.js';
import type { Inquiry } from './inquiry.js';
import { findWitness, witnessText } from './witness.js';

export type Advice = { suggestion: string; reason?: string };

/** What must be true for the clause to have something to check. */
function guardOf(clause: SpecClause, encoder: Encoder): Formula {
  const { bound, core } = clause;
  if (!bound) return smt.TRUE;
  const subject = bound.subject && encoder.world.subject(bound.subject.type);
  const scope = encoder.scopeOf(bound, phaseOf(clause), subject);
  const guardIn = (node: Expression): Formula => {
    if (node.kind === 'quantifier' && node.operator === 'all')
      return is(applyBuiltIn('is_not_empty', { values: [encoder.encode(node.collection, scope)] }), 'true');
    if (node.kind !== 'binary' || node.operator !== 'implies') return smt.TRUE;
    return smt.and(is(encoder.test(node.left, scope), 'true'), node === core ? smt.TRUE : guardIn(node.right));
  };
  return guardIn(bound.expression);
}

/** A guard on the result is reached through the postconditions; one on the input needs only the preconditions. */
function surroundingsOf(clause: SpecClause, behavior: Behavior, formal: readonly SpecClause[]): Group {
  const outcome = outcomeOf(clause) === 'always' ? 'success' : outcomeOf(clause);
  const whole = outcomeGroup(behavior, outcome, formal);
  const world = worldOf(whole);
  guardOf(clause, new Encoder(world, 'open'));
  const readsOutcome = world.atoms.some(({ place }) => place.origin === 'result' || place.origin === 'after');
  return readsOutcome || outcome !== 'success' ? whole : preconditionGroup(behavior, formal);
}

function groupAround(clause: SpecClause, formal: readonly SpecClause[]): Group {
  const { scope } = clause;
  if (scope.kind === 'behavior') return surroundingsOf(clause, scope.behavior, formal);
  return scope.kind === 'type'
    ? { title: 'its type', thing: 'value', subject: scope.type, clauses: [], origins: ['subject'] }
    : { title: 'the domain', thing: 'state', clauses: [], origins: [] };
}

/** For a clause that no recorded call put to the test: values that would, or that there are none. */
export async function adviseOn(
  clause: SpecClause,
  formal: readonly SpecClause[],
  inquiry: Inquiry,
): Promise<Advice | undefined> {
  const group = groupAround(clause, formal);
  const world = worldOf(group);
  const [open, strict] = [new Encoder(world, 'open'), new Encoder(world, 'strict')];
  const guard = guardOf(clause, open);
  if (guard === smt.TRUE && !group.clauses.some(({ type }) => type === 'precondition')) return undefined;
  const claims = claimsOf(group, open, inquiry.isWaived).map(({ holds }) => holds);
  const answer = await inquiry.solver.check({ assertions: [...world.facts, ...claims, guard], values: [] });
  if (answer.status === 'unknown') return undefined;
  if (answer.status === 'unsat') {
    // An invariant also applies to calls that fail, which may have any input.
    if (group.behavior && outcomeOf(clause) === 'always') return undefined;
    inquiry.keep(`whether the guard of ${clause.id} can be met`, answer, [clause.id]);
    const reason = `its guard can never be true, given ${group.title} and the declared types`;
    return { reason, suggestion: 'correct the guard, or remove the clause' };
  }
  const conditions = group.clauses
    .filter(({ type }) => type === 'precondition')
    .map((condition) => ({ text: condition.text, isMet: is(answerOf(condition, strict), 'true') }));
  const assertions = [guardOf(clause, strict), guard, ...claims];
  const found = await findWitness(world, { assertions, values: conditions.map(({ isMet }) => isMet) }, inquiry.solver);
  const values = found && witnessText(found.witness);
  if (!values) return undefined;
  const unmet = conditions.filter(({ isMet }) => !found.model.get(isMet)).map(({ text }) => text);
  return { suggestion: `try ${values}${unmet.length > 0 ? `, changed as needed to meet: ${unmet.join('; ')}` : ''}` };
}
