import type { Behavior, Spec, SpecClause, Type } from '@isl-lang/isl-parser';
import { FAILURE_OUTCOMES } from '@isl-lang/isl-parser/internal';
import { type Claim, claimOf, declaredClaims, type IsWaived, requireFields } from './claims.js';
import type { Origin } from './encoding/atom.js';
import type { Encoder } from './encoding/encoder.js';
import { World } from './encoding/world.js';

/** Clauses that must all hold at once. */
export interface Group {
  /** "the preconditions of Transfer" */
  title: string;
  /** "input", as in "no input can meet them". */
  thing: string;
  behavior?: Behavior;
  outcome?: string;
  subject?: Type;
  clauses: SpecClause[];
  /** Whose declared types must hold too. */
  origins: Origin[];
}

const REQUIRED_DEPTH = 3;

export function outcomeOf({ type, outcome = 'always' }: Pick<SpecClause, 'type' | 'outcome'>): string {
  return type === 'precondition' ? 'success' : outcome;
}

function appliesTo(clause: SpecClause, outcome: string): boolean {
  const own = outcomeOf(clause);
  return own === 'always' || own === outcome || (outcome !== 'success' && FAILURE_OUTCOMES.includes(own));
}

function isOf({ scope }: SpecClause, behavior: Behavior): boolean {
  return scope.kind === 'behavior' && scope.behavior === behavior;
}

export function preconditionGroup(behavior: Behavior, formal: readonly SpecClause[]): Group {
  const clauses = formal.filter((clause) => isOf(clause, behavior) && clause.type === 'precondition');
  const title = `the preconditions of ${behavior.name}`;
  return { title, thing: 'input', behavior, outcome: 'success', clauses, origins: ['input'] };
}

/** A call that fails may have any input. */
export function outcomeGroup(behavior: Behavior, outcome: string, formal: readonly SpecClause[]): Group {
  const clauses = formal.filter((clause) => isOf(clause, behavior) && appliesTo(clause, outcome));
  const title = `the clauses of ${behavior.name} on ${outcome}`;
  return outcome === 'success'
    ? { title, thing: 'result', behavior, outcome, clauses, origins: ['input', 'result', 'after'] }
    : { title, thing: 'call', behavior, outcome, clauses, origins: ['after'] };
}

/** In turn: if an earlier one is contradictory, the later ones have nothing to add. */
export function groupsOfBehavior(behavior: Behavior, formal: readonly SpecClause[]): Group[] {
  const named = formal.filter((clause) => isOf(clause, behavior)).map(outcomeOf);
  const outcomes = new Set(['success', ...named.filter((outcome) => outcome !== 'always')]);
  return [
    preconditionGroup(behavior, formal),
    ...[...outcomes].map((outcome) => outcomeGroup(behavior, outcome, formal)),
  ];
}

export function otherGroups({ name }: Spec, formal: readonly SpecClause[]): Group[] {
  const owners = new Map(formal.flatMap(({ scope, entity }) => (scope.kind === 'type' ? [[scope.type, entity]] : [])));
  const ofTypes = [...owners].map(
    ([subject, owner = 'a type']): Group => ({
      ...{ title: `the invariants of ${owner}`, thing: 'value', subject, origins: ['subject'] },
      clauses: [],
    }),
  );
  const clauses = formal.filter(({ scope }) => scope.kind === 'domain');
  const ofDomain: Group = { title: `the invariants of ${name}`, thing: 'state', clauses, origins: [] };
  return clauses.length > 0 ? [...ofTypes, ofDomain] : ofTypes;
}

export function worldOf({ behavior, outcome }: Group): World {
  return new World(behavior, outcome);
}

export function claimsOf({ clauses, origins, subject }: Group, encoder: Encoder, isWaived: IsWaived): Claim[] {
  const { world } = encoder;
  const written = clauses.map((clause) => claimOf(clause, encoder));
  if (origins.includes('input')) requireFields(world.input, REQUIRED_DEPTH);
  if (origins.includes('result')) requireFields(world.result, 1);
  if (subject) requireFields(world.subject(subject), 1);
  return [...written, ...declaredClaims(encoder, origins, { isWaived })];
}
