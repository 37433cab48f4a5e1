import type { Call } from '@isl-lang/evidence';
import type { RecordType } from '@isl-lang/isl-parser';
import { coreOf, identityOf } from '@isl-lang/isl-parser/internal';
import { decode } from '../values/decode.js';
import { entriesOf, simpleKey } from '../values/equality.js';
import { isList, missing, Unknown, type Value } from '../values/value.js';
import { counterpartFinder, keyOn, type Rows, rowsReader } from './rows.js';
import type { Evaluator, Scope } from './scope.js';

interface Mention {
  /** The name of the field that holds it. */
  holder: string;
  value: Value;
}

function mentionsIn(value: Value, holder: string): Mention[] {
  if (isList(value)) return value.flatMap((item) => mentionsIn(decode(item), holder));
  return entriesOf(value)?.flatMap(([key, child]) => mentionsIn(decode(child), String(key))) ?? [{ holder, value }];
}

function namedRowFinder(entity: RecordType, scope: Scope): (rows: Rows, call: Call) => Value {
  const { name } = entity;
  const unclear = missing(
    `the call does not single out one ${name} row`,
    `say which row is meant, as in ${name}.lookup(id).field`,
  );
  const keys = [...entity.fields.values()]
    .filter((field) => field === identityOf(entity) || field.flags.has('unique'))
    .map((field) => keyOn(entity, field));
  return (rows: Rows, call: Call): Value => {
    const mentions = [...mentionsIn(decode(call.input), ''), ...mentionsIn(decode(call.result ?? null), 'id')];
    if (mentions.some(({ value }) => value instanceof Unknown)) return unclear;
    const named = new Set<Value>();
    scope.runtime.budget.spend(rows.length + mentions.length);
    for (const { field, read } of keys) {
      // An amount of 1 does not name the row with id 1.
      const relevant = mentions.filter(
        ({ holder, value }) => typeof value === 'string' || holder === field.name || /(^|_)ids?$|Ids?$/.test(holder),
      );
      const mentioned = new Set(relevant.map(({ value }) => simpleKey(value, field.type)));
      for (const row of rows.map(decode)) {
        const value = read(row);
        if (value instanceof Unknown) return value;
        const key = simpleKey(value, field.type);
        if (key !== undefined && mentioned.has(key)) named.add(row);
      }
    }
    return named.size === 1 ? ([...named][0] as Value) : unclear;
  };
}

/** The row that a bare `User.email` is about: the result, else the only row, else the one that the call names. */
export function compileSubjectRow(entity: RecordType, scope: Scope): Evaluator {
  const readRows = rowsReader(entity, scope.phase, scope.readsOverlapped);
  const returnsRow = scope.behavior !== undefined && coreOf(scope.behavior.success) === entity;
  const findCounterpart = counterpartFinder(entity, scope.runtime.budget);
  const findNamed = namedRowFinder(entity, scope);
  return (call: Call): Value => {
    const result = returnsRow && !call.error && call.result != null ? decode(call.result) : undefined;
    if (result !== undefined && scope.phase === 'after') return result;
    const rows = readRows(call);
    if (rows instanceof Unknown) return rows;
    if (result !== undefined) return findCounterpart(rows, result);
    return rows.length === 1 ? decode(rows[0]) : findNamed(rows, call);
  };
}
