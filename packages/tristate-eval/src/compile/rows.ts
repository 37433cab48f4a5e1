import type { Call } from '@isl-lang/evidence';
import type { Field, RecordType } from '@isl-lang/isl-parser';
import { coreOf, identityOf } from '@isl-lang/isl-parser/internal';
import type { Budget } from '../values/budget.js';
import { decode, decodeRow, plainKeyOf } from '../values/decode.js';
import { equal, simpleKey } from '../values/equality.js';
import { and } from '../values/kleene.js';
import { Dictionary, failure, isList, missing, type Raw, type Truth, Unknown, type Value } from '../values/value.js';
import { type FieldReader, fieldReader, rawReader } from './fields.js';
import { SharedReaders } from './per-call.js';
import type { Phase } from './scope.js';

export type Rows = readonly Raw[];

/** Marks state that was not recorded at all, as against state that cannot be read. */
export class NoRows extends Unknown {}

const OVERLAPPED = new NoRows(
  'missing_data',
  'other calls ran at the same time and may have changed the state',
  'await the calls one at a time; in a test of concurrency, call the function that record() wraps, or leave the test out with --tests',
);

const rowsReaders = new SharedReaders<RecordType, Rows | Unknown>();

export function rowsReader(entity: RecordType, phase: Phase, readsOverlapped: boolean): (call: Call) => Rows | Unknown {
  return rowsReaders.get(entity, `${phase} ${readsOverlapped}`, () => createRowsReader(entity, phase, readsOverlapped));
}

function createRowsReader(
  { name = '' }: RecordType,
  phase: Phase,
  readsOverlapped: boolean,
): (call: Call) => Rows | Unknown {
  const read = rawReader(name);
  const notRecorded = new NoRows(
    'missing_data',
    `the ${name} rows ${phase} the call were not recorded`,
    `pass state: () => ({ ${name}: rows }) to record()`,
  );
  const notRows = missing(
    `the recorded state of ${name} is not a list of rows`,
    `record it as { ${name}: [row, ...] }`,
  );
  const isAfter = phase === 'after';
  return (call: Call): Rows | Unknown => {
    const state = isAfter ? call.after : call.before;
    if (call.overlapped && !(isAfter && readsOverlapped && state)) return OVERLAPPED;
    if (!state)
      return call.stateError
        ? missing(`the state could not be recorded: ${call.stateError}`, "correct record()'s state option")
        : notRecorded;
    const plain = state[name];
    if (Array.isArray(plain) && state.$isl === undefined) return plain;
    const raw = read(decode(state));
    if (Array.isArray(raw)) return raw;
    if (raw === undefined) return notRecorded;
    const rows = decode(raw);
    if (rows instanceof Dictionary) return rows.entries.map(([, row]) => row);
    return isList(rows) || rows instanceof Unknown ? rows : notRows;
  };
}

export interface Key {
  field: Field;
  read: FieldReader;
}

export function keyOn({ name }: RecordType, field: Field): Key {
  return { field, read: fieldReader(field.name, field, `${name}.${field.name}`) };
}

interface Index {
  uses: number;
  /** By the simple key of the field, if every row has one of the same kind or null. */
  rows?: Map<string, Raw[]>;
  kind?: string;
}

const INDEXED_FROM = 32;
const SCANS_BEFORE_INDEXING = 3;
const indexes = new Map<Rows, Map<Field, Index>>();

/** An index lasts for one call, since a caller may hand in the same array again with other rows in it. */
export function forgetIndexes(): void {
  if (indexes.size > 0) indexes.clear();
}

function buildIndex(index: Index, rows: Rows, { field, read }: Key): void {
  const byKey = new Map<string, Raw[]>();
  for (const row of rows) {
    const value = read(decode(row));
    if (value === null) continue;
    const key = simpleKey(value, field.type);
    index.kind ??= key?.[0];
    if (key === undefined || key[0] !== index.kind) return;
    if (!byKey.get(key)?.push(row)) byKey.set(key, [row]);
  }
  index.rows = byKey;
}

/** The rows that could have this value. The index keeps an invariant that looks up a row for each row linear. */
export function candidates(rows: Rows, key: Key, value: Value): Rows {
  if (rows.length < INDEXED_FROM) return rows;
  const byField = indexes.get(rows) ?? new Map<Field, Index>();
  const index = byField.get(key.field) ?? { uses: 0 };
  if (index.uses++ === 0) indexes.set(rows, byField.set(key.field, index));
  if (index.uses === SCANS_BEFORE_INDEXING) buildIndex(index, rows, key);
  const wanted = simpleKey(value, key.field.type);
  return index.rows && wanted !== undefined && wanted[0] === index.kind ? (index.rows.get(wanted) ?? []) : rows;
}

export function rowMatches(row: Value, keys: readonly Key[], values: readonly Value[], budget: Budget): Truth {
  let truth: Truth = true;
  for (let at = 0; at < keys.length && truth !== false; at++) {
    const { field, read } = keys[at] as Key;
    truth = and(truth, equal(read(row), values[at] as Value, field.type, budget));
  }
  return truth;
}

/** Finds the one row with a value in a field: null if there is none, and unknown if there may be several. */
export function rowFinder({ name }: RecordType, key: Key, budget: Budget): (rows: Rows, value: Value) => Value {
  const ambiguous = failure(
    `more than one ${name} row has the ${key.field.name} that it looks up`,
    "look up by a unique field, or use 'where'",
  );
  const {
    read,
    field: { type },
  } = key;
  const holdsText = coreOf(type).kind === 'string';
  return (rows: Rows, value: Value): Value => {
    const near = candidates(rows, key, value);
    const isText = holdsText && typeof value === 'string';
    budget.spend(near.length);
    let match: Value = null;
    for (let at = 0; at < near.length; at++) {
      const row = decodeRow(near[at]);
      const text = isText ? plainKeyOf(row, key.field.name) : undefined;
      const isMatch = text === undefined ? equal(read(row), value, type, budget) : text === value;
      if (isMatch === false) continue;
      if (isMatch !== true) return isMatch;
      if (match !== null) return ambiguous;
      match = row;
    }
    return match;
  };
}

/** Finds the row that has the same identity as a given one. */
export function counterpartFinder(entity: RecordType, budget: Budget): (rows: Rows, row: Value) => Value {
  const identity = identityOf(entity);
  if (!identity) {
    const anonymous = missing(
      `the rows of ${entity.name} cannot be told apart`,
      "give the entity an 'id', or one [unique] field",
    );
    return (): Value => anonymous;
  }
  const key = keyOn(entity, identity);
  const find = rowFinder(entity, key, budget);
  return (rows: Rows, row: Value): Value => {
    const id = key.read(row);
    return id instanceof Unknown ? id : find(rows, id);
  };
}
