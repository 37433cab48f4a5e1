import type { Span, SpecClause, Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import * as smt from '../terms/index.js';
import type { Formula } from '../terms/term.js';
import type { Atom, Origin } from './encoding/atom.js';
import type { Encoder } from './encoding/encoder.js';
import { equal } from './encoding/operators.js';
import { validity } from './encoding/validity.js';
import { is, type Value } from './encoding/value.js';
import type { Phase } from './encoding/world.js';

/** Something that the spec asks for: a clause, or the declared type of a value. */
export interface Claim {
  text: string;
  span?: Span;
  clause?: SpecClause;
  holds: Formula;
}

export type IsWaived = (place: Span) => boolean;

/** Types may hold themselves, and their invariants may read on for ever. */
const MAX_ATOM_DEPTH = 5;
const MAX_ATOMS = 1000;
/** Each two reads of an entity's rows are related, so their cost grows with the square. */
const MAX_READS = 10;

export function phaseOf({ type }: Pick<SpecClause, 'type'>): Phase {
  return type === 'precondition' ? 'before' : 'after';
}

/** The answer of a formal clause. That of a type is about the world's subject. */
export function answerOf(clause: Pick<SpecClause, 'type' | 'bound'>, encoder: Encoder): Value {
  const { bound } = clause;
  if (!bound) return [];
  const subject = bound.subject && encoder.world.subject(bound.subject.type);
  return encoder.claim(bound, phaseOf(clause), subject);
}

export function claimOf(clause: SpecClause, encoder: Encoder): Claim {
  return { text: clause.text, span: clause.span, clause, holds: is(answerOf(clause, encoder), 'true') };
}

function invariantsOf(type: Type, withEntities: boolean): SpecClause[] {
  if (type.kind === 'optional') return invariantsOf(type.inner, withEntities);
  if (type.kind === 'refined') return [...invariantsOf(type.base, withEntities), ...type.invariants];
  if (type.kind !== 'record') return [];
  return [type, ...type.ancestors].flatMap(({ isEntity, invariants }) => (isEntity && !withEntities ? [] : invariants));
}

function spansOf({ place: { span, owner } }: Atom): Span[] {
  return [...(span ? [span] : []), ...(owner ? spansOf(owner) : [])];
}

/** Whether the atom is of its declared type. Its fields and items answer for themselves. */
export function validityOf(atom: Atom, encoder: Encoder, withConstraints = true): Value {
  const { type, origin } = atom.place;
  const phase = origin === 'input' || origin === 'before' ? 'before' : 'after';
  return validity(atom.value, type, {
    isDeep: false,
    check: withConstraints ? (constraint) => encoder.claim(constraint, phase, atom) : undefined,
  });
}

function typeClaim(atom: Atom, encoder: Encoder, withConstraints: boolean): Claim {
  const { label, field, origin } = atom.place;
  // A default need not be of the declared type.
  const fallback = origin === 'input' && field?.default && equal(atom.value, encoder.constant(field.default));
  const answers = [validityOf(atom, encoder, withConstraints), ...(fallback ? [fallback] : [])];
  return {
    text: field ? `${label}: ${field.text}` : `the type of ${label}`,
    span: spansOf(atom)[0],
    holds: smt.implies(atom.isPresent, smt.or(...answers.map((answer) => is(answer, 'true', 'guess')))),
  };
}

function invariantClaims(atom: Atom, encoder: Encoder, isWaived: IsWaived): Claim[] {
  const { type, origin, label } = atom.place;
  const applies = smt.and(atom.isPresent, smt.not(is(atom.value, 'null')));
  return invariantsOf(type, origin !== 'input').flatMap((clause): Claim[] => {
    const { bound, text, span } = clause;
    if (!bound || isWaived(span)) return [];
    const holds = smt.implies(applies, is(encoder.claim(bound, 'after', atom), 'true'));
    return [{ text: label === 'this' ? text : `${text}, of ${label}`, span, clause, holds }];
  });
}

/** Brings in the fields that a value cannot do without, though no clause reads them. */
export function requireFields(atom: Atom, depth: number): void {
  const core = coreOf(atom.place.type);
  if (core.kind !== 'record' || depth === 0) return;
  for (const { name, type, flags } of core.fields.values())
    if (!isOptional(type) && !flags.has('defaulted') && !flags.has('computed'))
      requireFields(atom.field(name), depth - 1);
}

/** What the declared types ask of the values that have been read so far. */
export function declaredClaims(
  encoder: Encoder,
  origins: readonly Origin[],
  { isWaived = (): boolean => false, kindsOnly = false }: { isWaived?: IsWaived; kindsOnly?: boolean } = {},
): Claim[] {
  const claims: Claim[] = [];
  // The list grows as invariants read more fields.
  for (const [at, atom] of encoder.world.atoms.entries()) {
    if (at > MAX_ATOMS) break;
    if (!origins.includes(atom.place.origin) || atom.depth > MAX_ATOM_DEPTH) continue;
    if (!spansOf(atom).some(isWaived)) claims.push(typeClaim(atom, encoder, !kindsOnly));
    if (!kindsOnly && encoder.world.reads.length <= MAX_READS) claims.push(...invariantClaims(atom, encoder, isWaived));
  }
  return claims.filter(({ holds }) => holds !== smt.TRUE);
}
