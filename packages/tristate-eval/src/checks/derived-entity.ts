import type { Call } from '@isl-lang/evidence';
import type { Field, Lifecycle, RecordType, Span } from '@isl-lang/isl-parser';
import { coreOf, identityOf, isOptional } from '@isl-lang/isl-parser/internal';
import { rawReader } from '../compile/fields.js';
import { counterpartFinder, NoRows, type Rows, rowsReader } from '../compile/rows.js';
import type { Runtime } from '../compile/scope.js';
import { decodeRow, decoderFor } from '../values/decode.js';
import { equal, findRepeat } from '../values/equality.js';
import { failure, type Truth, Unknown, type Value } from '../values/value.js';
import { type Answer, type Check, IDLE, joinAnswers, Unrecorded, type Values } from './check.js';
import { constrains, recordedFieldCheck } from './derived-fields.js';
import { shown } from './explain.js';

type RowsCheck = Pick<Check, 'explain'> & { run(rows: Rows, call: Call): Answer };

function notRecorded({ name }: RecordType, field: Field): Unrecorded {
  return new Unrecorded('missing_data', `${name}.${field.name} was not recorded`, 'record it in every row');
}

/** Reads a field, or gives `absent` if it was left out and is not optional. */
function readerOf(field: Field, absent: Unknown): (row: Value) => Value {
  const [read, decodeField] = [rawReader(field.name), decoderFor(field.type)];
  const fallback = isOptional(field.type) ? null : absent;
  return (row: Value): Value => {
    const raw = read(row);
    return raw === undefined ? fallback : decodeField(raw);
  };
}

function fieldType(entity: RecordType, field: Field, runtime: Runtime): RowsCheck {
  const { run, explain } = recordedFieldCheck(field, entity.name ?? '', 'after', runtime);
  return {
    run(rows: Rows, call: Call): Answer {
      let answer: Answer = IDLE;
      for (let at = 0; at < rows.length && answer !== false; at++) {
        const next = run(decodeRow(rows[at]), call);
        answer = next === true && (answer === true || answer === IDLE) ? true : joinAnswers(answer, next);
      }
      return answer;
    },
    explain,
  };
}

function uniqueness(entity: RecordType, field: Field, { budget }: Runtime): RowsCheck {
  const read = readerOf(field, notRecorded(entity, field));
  let repeated: Value = null;
  return {
    run(rows: Rows): Answer {
      const values: Value[] = [];
      let isRecorded = false;
      for (let at = 0; at < rows.length; at++) {
        const value = read(decodeRow(rows[at]));
        if (value === null) continue;
        values.push(value);
        isRecorded ||= !(value instanceof Unrecorded);
      }
      if (!isRecorded) return (values[0] as Unrecorded | undefined) ?? IDLE;
      const repeat = findRepeat(values, field.type, budget);
      if (repeat === undefined || repeat instanceof Unknown) return repeat ?? true;
      repeated = repeat.value;
      return false;
    },
    explain: (): Values => ({ repeated: shown(repeated, field.flags.has('secret')) }),
  };
}

/** Judges how a field changed in each row that is there both before and after the call. */
function change(
  entity: RecordType,
  field: Field,
  { budget }: Runtime,
  isAllowed: (from: Value, to: Value) => Truth,
): RowsCheck {
  const read = readerOf(field, notRecorded(entity, field));
  const [readBefore, findCounterpart] = [rowsReader(entity, 'before', false), counterpartFinder(entity, budget)];
  const isSecret = field.flags.has('secret');
  let witness: [Value, Value, Value] = [null, null, null];
  return {
    run(rows: Rows, call: Call): Answer {
      const before = readBefore(call);
      if (before instanceof Unknown) return before instanceof NoRows && !call.overlapped ? IDLE : before;
      let answer: Answer = IDLE;
      for (let at = 0; at < rows.length && answer !== false && before.length > 0; at++) {
        const row = decodeRow(rows[at]);
        const old = findCounterpart(before, row);
        if (old === null) continue;
        const [from, to] = [read(old), read(row)];
        answer = joinAnswers(answer, from instanceof Unknown ? from : to instanceof Unknown ? to : isAllowed(from, to));
        if (answer === false) witness = [from, to, row];
      }
      return answer;
    },
    explain: (): Values => ({
      before: shown(witness[0], isSecret),
      after: shown(witness[1], isSecret),
      [entity.name ?? 'row']: shown(witness[2], false),
    }),
  };
}

function transitions(entity: RecordType, { field, transitions }: Lifecycle, runtime: Runtime): RowsCheck {
  if (!field) {
    const unclear = failure(
      `no field of ${entity.name} is known to hold its lifecycle`,
      "name the field, as in 'lifecycle status { ... }'",
    );
    return { run: (rows: Rows): Answer => (rows.length > 0 ? unclear : IDLE), explain: (): Values => ({}) };
  }
  const core = coreOf(field.type);
  const isState = (value: Value, state: string): boolean =>
    state === '*' || value === ((core.kind === 'enum' ? core.members.get(state) : undefined) ?? state);
  return change(
    entity,
    field,
    runtime,
    (from: Value, to: Value): Truth =>
      from === to || from === null || transitions.some((step) => isState(from, step.from) && isState(to, step.to)),
  );
}

/** What the declaration of an entity promises of its rows: their types, `[unique]`, `[immutable]` and `lifecycle`. */
export function derivedEntityChecks(entity: RecordType, runtime: Runtime): Check[] {
  const { name = '' } = entity;
  const readRows = rowsReader(entity, 'after', true);
  const check = (expression: string, span: Span, { run, explain }: RowsCheck): Check => ({
    identity: {
      clauseId: `${name}_entity_inv_${span.line}`,
      type: 'invariant',
      entity: name,
      expression,
      derived: true,
      span,
    },
    appliesTo: 'always',
    run(call: Call): Answer {
      const rows = readRows(call);
      return rows instanceof Unknown ? (rows instanceof NoRows ? IDLE : rows) : run(rows, call);
    },
    explain,
  });
  const ofField = (field: Field): Check[] => {
    const where = `${name}.${field.name}`;
    // A changed id cannot be told from one row removed and another added.
    const isImmutable = field.flags.has('immutable') && field !== identityOf(entity);
    const isUnchanged = (from: Value, to: Value): Truth => equal(from, to, field.type, runtime.budget);
    return [
      ...(constrains(field) ? [check(`${where}: ${field.text}`, field.span, fieldType(entity, field, runtime))] : []),
      ...(field.flags.has('unique')
        ? [check(`${where} is unique`, field.span, uniqueness(entity, field, runtime))]
        : []),
      ...(isImmutable ? [check(`${where} is immutable`, field.span, change(entity, field, runtime, isUnchanged))] : []),
    ];
  };
  const ofLifecycle = (lifecycle: Lifecycle): Check =>
    check(
      `${name}${lifecycle.field ? `.${lifecycle.field.name}` : ''} follows its lifecycle`,
      lifecycle.span,
      transitions(entity, lifecycle, runtime),
    );
  const lifecycles = [entity, ...entity.ancestors]
    .flatMap((record) => record.lifecycles)
    .filter(({ transitions }) => transitions.length > 0);
  return [...[...entity.fields.values()].flatMap(ofField), ...lifecycles.map(ofLifecycle)];
}
