import { type Expression, printExpression, type Reference, type Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import * as smt from '../../terms/index.js';
import type { Formula } from '../../terms/term.js';
import type { Atom } from './atom.js';
import { applyBuiltIn } from './built-ins.js';
import type { Encoder } from './encoder.js';
import { equal } from './operators.js';
import { keyOf, type Scope } from './scope.js';
import { GUESS, is, isKnown, type Kind, only, truth, type Value } from './value.js';
import type { StateRead, World } from './world.js';

type StateReference = Extract<Reference, { kind: 'rows' | 'query' | 'subject-field' }>;

function read(
  { world, phase }: Scope,
  { entity, key }: Pick<StateRead, 'entity' | 'key'>,
  { name, label, type, kinds }: { name: string; label: string; type: Type; kinds: Kind[] },
): Atom {
  const atom = world.root(`state ${phase} ${entity.name} ${name}`, phase, type, { label, kinds });
  if (!world.reads.some((known) => known.atom === atom)) world.reads.push({ entity, phase, atom, key });
  return atom;
}

function rowsOf({ entity }: StateReference, scope: Scope): Value {
  const type: Type = { kind: 'list', element: entity, isSet: false };
  return read(scope, { entity }, { name: 'rows', label: `${entity.name}`, type, kinds: ['list'] }).value;
}

function subjectRow({ entity }: StateReference, scope: Scope): Atom | undefined {
  const { behavior, succeeds } = scope.world;
  if (!behavior || coreOf(behavior.success) !== entity || succeeds === smt.FALSE)
    return read(scope, { entity }, { name: 'subject', label: `the ${entity.name}`, type: entity, kinds: ['record'] });
  const isResult = succeeds === smt.TRUE && scope.phase === 'after' && !isOptional(behavior.success);
  return isResult ? scope.world.result : undefined;
}

function lookUp(reference: StateReference, field: string, by: Expression, scope: Scope, encoder: Encoder): Value {
  const { entity } = reference;
  const value = encoder.encode(by, scope);
  const label = `${entity.name}.lookup(${field === 'id' ? '' : `${field}: `}${printExpression(by)})`;
  const type: Type = { kind: 'optional', inner: entity };
  const name = `${field}: ${keyOf(by, scope)}`;
  const row = read(scope, { entity, key: { field, value } }, { name, label, type, kinds: ['null', 'record'] });
  return only(isKnown(value), row.value);
}

/** Each way of reading rows gets atoms of its own, which allows every real state and some more. */
export function encodeState(reference: StateReference, scope: Scope, encoder: Encoder): Value {
  if (reference.kind === 'rows') return rowsOf(reference, scope);
  if (reference.kind === 'subject-field')
    return subjectRow(reference, scope)?.field(reference.field.name).value ?? GUESS;
  const { query, keys } = reference;
  const [key] = keys;
  if (!key && query === 'where') return rowsOf(reference, scope);
  if (!key && (query === 'count' || query === 'exists'))
    return applyBuiltIn(query === 'count' ? 'length' : 'is_not_empty', { values: [rowsOf(reference, scope)] });
  if (!key || keys.length > 1 || (query !== 'lookup' && query !== 'exists')) return GUESS;
  const row = lookUp(reference, key.field.name, key.value, scope, encoder);
  return query === 'lookup' ? row : only(isKnown(row), truth(is(row, 'record')));
}

function fitTogether(first: StateRead, second: StateRead): Formula {
  if (first.entity !== second.entity || first.phase !== second.phase) return smt.TRUE;
  if (!first.key || !second.key) return smt.bool(first === second);
  const stored = first.atom.fields.get(second.key.field);
  const isFound = stored && is(equal(stored.value, second.key.value), first === second ? 'true' : 'false');
  const isSameKey = first !== second && first.key.field === second.key.field;
  return smt.and(
    isFound ? smt.implies(is(first.atom.value, 'record'), isFound) : smt.TRUE,
    isSameKey ? is(equal(first.key.value, second.key.value), 'false') : smt.TRUE,
  );
}

/** Enough for some real state to give all these answers: each lookup finds a row of its own. */
export function isRealState({ reads }: World): Formula {
  return smt.and(...reads.flatMap((first) => reads.map((second) => fitTogether(first, second))));
}
