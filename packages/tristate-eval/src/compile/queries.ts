import type { Call } from '@isl-lang/evidence';
import type { Reference } from '@isl-lang/isl-parser';
import { identityOf } from '@isl-lang/isl-parser/internal';
import { decode, decodeRow } from '../values/decode.js';
import { includes } from '../values/equality.js';
import { and, not, some } from '../values/kleene.js';
import { failure, missing, type Raw, type Truth, Unknown, type Value } from '../values/value.js';
import { compile } from './expression.js';
import { candidates, type Key, keyOn, type Rows, rowFinder, rowMatches, rowsReader } from './rows.js';
import type { Evaluator, Scope } from './scope.js';

type QueryReference = Extract<Reference, { kind: 'query' }>;

function newnessTest(
  { entity }: QueryReference,
  { runtime: { budget } }: Scope,
): (row: Value, before: Rows, after: Rows) => Truth {
  const identity = identityOf(entity);
  if (identity) {
    const key = keyOn(entity, identity);
    return (row: Value, before: Rows): Truth => {
      const id = key.read(row);
      const near = candidates(before, key, id);
      budget.spend(near.length);
      return not(some(near, (old: Raw): Truth => rowMatches(decode(old), [key], [id], budget)));
    };
  }
  const anonymous = missing(
    `a changed ${entity.name} row cannot be told from a new one`,
    "give the entity an 'id', or one [unique] field",
  );
  return (row: Value, before: Rows, after: Rows): Truth => {
    if (after.length > before.length) return before.length === 0 || anonymous;
    return includes(before, row, entity, budget) === true ? false : anonymous;
  };
}

function compileCreated(reference: QueryReference, keys: Key[], wanted: Evaluator[], scope: Scope): Evaluator {
  const [readBefore, readAfter] = [
    rowsReader(reference.entity, 'before', false),
    rowsReader(reference.entity, 'after', false),
  ];
  const isNew = newnessTest(reference, scope);
  return (call: Call): Value => {
    const [before, after] = [readBefore(call), readAfter(call)];
    if (before instanceof Unknown) return before;
    if (after instanceof Unknown) return after;
    if (keys.length === 0 && after.length > before.length) return true;
    const values = wanted.map((evaluate) => evaluate(call));
    return some(
      after,
      (raw: Raw): Truth =>
        and(rowMatches(decode(raw), keys, values, scope.runtime.budget), isNew(decode(raw), before, after)),
    );
  };
}

export function compileQuery(reference: QueryReference, scope: Scope): Evaluator {
  const { query, entity } = reference;
  const { budget } = scope.runtime;
  const keys = reference.keys.map(({ field }) => keyOn(entity, field));
  const wanted = reference.keys.map(({ value }) => compile(value, scope));
  if (query === 'created') return compileCreated(reference, keys, wanted, scope);
  const readRows = rowsReader(entity, scope.phase, scope.readsOverlapped);
  const [firstKey, firstWanted] = [keys[0], wanted[0]];
  if (query === 'lookup' && keys.length === 1 && firstKey && firstWanted) {
    const find = rowFinder(entity, firstKey, budget);
    return (call: Call): Value => {
      const rows = readRows(call);
      if (rows instanceof Unknown) return rows;
      const value = firstWanted(call);
      return value instanceof Unknown ? value : find(rows, value);
    };
  }
  const ambiguous = failure(
    `more than one ${entity.name} row matches what it looks up`,
    "look up by a unique field, or use 'where'",
  );
  return (call: Call): Value => {
    const rows = readRows(call);
    if (rows instanceof Unknown) return rows;
    if (!firstKey) return query === 'where' ? rows : query === 'count' ? rows.length : rows.length > 0;
    const values = wanted.map((evaluate) => evaluate(call));
    // A key that is unknown may be a mistake in the clause, which an empty table must not hide.
    let doubt = values.find((value) => value instanceof Unknown);
    if (doubt) return doubt;
    const near = candidates(rows, firstKey, values[0] as Value);
    const found: Value[] = [];
    budget.spend(near.length);
    for (const raw of near) {
      const row = decodeRow(raw);
      const isMatch = rowMatches(row, keys, values, budget);
      if (isMatch === true && query === 'exists') return true;
      if (isMatch === true) found.push(row);
      else if (isMatch !== false) doubt ??= isMatch;
    }
    if (doubt || query === 'exists') return doubt ?? false;
    if (query === 'lookup') return found.length > 1 ? ambiguous : (found[0] ?? null);
    return query === 'count' ? found.length : found;
  };
}
