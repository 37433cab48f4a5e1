import type { Call } from '@isl-lang/evidence';
import type { BoundExpression, Field, RecordType, Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import { decode, decoderFor } from '../values/decode.js';
import { entriesOf } from '../values/equality.js';
import { and, every, some } from '../values/kleene.js';
import { isWhole, parseNumber } from '../values/numbers.js';
import { NOT_A_TIMESTAMP, parseTimestamp } from '../values/times.js';
import {
  Dictionary,
  failure,
  isFiniteNumber,
  isList,
  isRecord,
  missing,
  type Raw,
  Time,
  type Truth,
  Unknown,
  type Value,
} from '../values/value.js';
import { compileTest } from './expression.js';
import { rawReader } from './fields.js';
import { cellOf, createScope, type Phase, type Runtime } from './scope.js';

/** When it answers false, `runtime.fault` says why. */
export type Validator = (value: Value, call: Call) => Truth;

export interface ValidationMode {
  phase: Phase;
  /** The value was recorded whole, so a required field that is absent is a fault and not a gap in the trace. */
  isWhole: boolean;
  /** Written invariants are clauses of their own, so derived clauses leave them out. */
  withInvariants: boolean;
}

const NUMBER_AS_TEXT = failure(
  'a Decimal was recorded as text',
  'record a number, or {"$isl":"decimal","value":"..."}',
);

export function mayBeAbsent({ type, flags }: Field): boolean {
  return isOptional(type) || flags.has('defaulted') || flags.has('computed');
}

function isTimestamp(value: Value): Truth {
  if (typeof value !== 'string') return isFiniteNumber(value) || (value instanceof Time && value.kind !== 'duration');
  return (
    parseTimestamp(value) !== undefined ||
    (/\d{4}|\d[/.]\d/.test(value) && !/^\d{4}-\d\d-\d\d(T|$)/.test(value) && NOT_A_TIMESTAMP)
  );
}

const SIMPLE: Record<
  'string' | 'int' | 'decimal' | 'boolean' | 'timestamp' | 'duration' | 'null',
  [string, (value: Value) => Truth]
> = {
  // A Date is written as text wherever it leaves the program.
  string: [
    'a String',
    (value: Value): Truth => typeof value === 'string' || (value instanceof Time && value.kind !== 'duration'),
  ],
  int: ['an Int', (value: Value): Truth => isFiniteNumber(value) && isWhole(value)],
  decimal: [
    'a number',
    (value: Value): Truth =>
      isFiniteNumber(value) || (typeof value === 'string' && parseNumber(value) !== undefined && NUMBER_AS_TEXT),
  ],
  boolean: ['a Boolean', (value: Value): Truth => typeof value === 'boolean'],
  timestamp: ['a Timestamp', isTimestamp],
  duration: [
    'a Duration',
    (value: Value): Truth => isFiniteNumber(value) || (value instanceof Time && value.kind === 'duration'),
  ],
  null: ['null', (value: Value): Truth => value === null],
};

function simple(runtime: Runtime, expected: string, test: (value: Value) => Truth): Validator {
  return (value: Value): Truth => {
    const truth = test(value);
    if (truth !== false) return truth;
    if (value instanceof Unknown) return value;
    runtime.fault = { path: '', expected, found: value };
    return false;
  };
}

function within(runtime: Runtime, step: string, truth: Truth, isSecret = false): Truth {
  if (truth === false && runtime.fault)
    runtime.fault = { ...runtime.fault, path: step + runtime.fault.path, isSecret: runtime.fault.isSecret || isSecret };
  return truth;
}

function claims(
  rules: { text: string; check?: BoundExpression }[],
  runtime: Runtime,
  { phase }: ValidationMode,
): Validator[] {
  return rules.map(({ text, check }): Validator => {
    const unsupported = new Unknown(
      'unsupported_expr',
      `'${text}' cannot be checked`,
      'correct it, or waive the clause with a reason',
    );
    if (!check) return (): Truth => unsupported;
    const scope = createScope(runtime, check, { phase });
    const [cell, test] = [cellOf(scope, check.subject), compileTest(check.expression, scope)];
    return (value: Value, call: Call): Truth => {
      const outer = cell.value;
      cell.value = value;
      const truth = test(call);
      cell.value = outer;
      if (truth === false) runtime.fault = { path: '', expected: text, found: value };
      return truth;
    };
  });
}

/** Later validators run only on a value of the right kind. */
function inTurn(first: Validator, rest: Validator[], skipsNull = false): Validator {
  if (rest.length === 0) return first;
  return (value: Value, call: Call): Truth => {
    let truth = first(value, call);
    if (value instanceof Unknown || (value === null && skipsNull)) return value instanceof Unknown ? value : truth;
    for (let at = 0; at < rest.length && truth !== false; at++)
      truth = and(truth, (rest[at] as Validator)(value, call));
    return truth;
  };
}

export function fieldValidator(field: Field, runtime: Runtime, mode: ValidationMode): Validator {
  const [read, decodeField, validate] = [
    rawReader(field.name),
    decoderFor(field.type),
    validatorFor(field.type, runtime, mode),
  ];
  const notRecorded = missing(
    `the field '${field.name}' was not recorded`,
    "record it, or declare it optional with '?'",
  );
  const [step, isSecret, isRequired] = [`.${field.name}`, field.flags.has('secret'), !mayBeAbsent(field)];
  return (owner: Value, call: Call): Truth => {
    const raw = read(owner);
    if (raw !== undefined) return within(runtime, step, validate(decodeField(raw), call), isSecret);
    if (!isRequired || !mode.isWhole) return !isRequired || notRecorded;
    runtime.fault = { path: step, expected: field.text };
    return false;
  };
}

export function recordShape(runtime: Runtime, name = 'record'): Validator {
  return simple(runtime, `a ${name}`, (value: Value): Truth => isRecord(value) || value instanceof Dictionary);
}

function recordValidator(type: RecordType, runtime: Runtime, mode: ValidationMode): Validator {
  let validate: Validator | undefined;
  // Built on first use, because a record may hold itself.
  return (value: Value, call: Call): Truth => {
    const invariants =
      validate || !mode.withInvariants ? [] : [type, ...type.ancestors].flatMap((record) => record.invariants);
    validate ??= inTurn(recordShape(runtime, type.name), [
      ...[...type.fields.values()].map((field) => fieldValidator(field, runtime, mode)),
      ...claims(
        invariants.map(({ text, bound }) => ({ text, check: bound })),
        runtime,
        mode,
      ),
    ]);
    return validate(value, call);
  };
}

function createValidator(type: Type, runtime: Runtime, mode: ValidationMode): Validator {
  const inner = (part: Type): Validator => validatorFor(part, runtime, mode);
  const eachOf = (part: Type, partsOf: (value: Value) => readonly Raw[]): Validator => {
    const [validate, decodePart] = [inner(part), decoderFor(part)];
    return (value: Value, call: Call): Truth =>
      within(
        runtime,
        '[]',
        every(partsOf(value), (raw: Raw): Truth => validate(decodePart(raw), call)),
      );
  };
  switch (type.kind) {
    case 'any':
      return (): Truth => true;
    case 'literal':
      return simple(runtime, JSON.stringify(type.value), (value: Value): Truth => value === type.value);
    case 'enum': {
      const values = new Set<Value>([...type.members.keys(), ...type.members.values()]);
      return simple(
        runtime,
        `one of ${[...type.members.keys()].join(', ')}`,
        (value: Value): Truth => values.has(value),
      );
    }
    case 'optional': {
      const validate = inner(type.inner);
      return (value: Value, call: Call): Truth => value === null || validate(value, call);
    }
    case 'union': {
      const options = type.options.map((option) => [inner(option), decoderFor(option)] as const);
      return (value: Value, call: Call): Truth => {
        const truth = some(options, ([validate, decodeOption]): Truth => validate(decodeOption(value), call));
        if (truth === false) runtime.fault = { path: '', expected: 'one of the types of the union', found: value };
        return truth;
      };
    }
    case 'list':
      return inTurn(simple(runtime, 'a List', isList), [
        eachOf(type.element, (value: Value): readonly Raw[] => value as readonly Raw[]),
      ]);
    case 'map': {
      // The keys of a JSON object are text whatever their declared type.
      const keysOf = (value: Value): Raw[] =>
        value instanceof Dictionary || ['string', 'enum'].includes(coreOf(type.key).kind)
          ? (entriesOf(value) ?? []).map(([key]) => decode(key))
          : [];
      const valuesOf = (value: Value): Raw[] => (entriesOf(value) ?? []).map(([, stored]) => stored);
      return inTurn(recordShape(runtime, 'Map'), [eachOf(type.key, keysOf), eachOf(type.value, valuesOf)]);
    }
    case 'refined': {
      const invariants = mode.withInvariants ? type.invariants.map(({ text, bound }) => ({ text, check: bound })) : [];
      return inTurn(
        inner(type.base),
        claims([...type.constraints, ...invariants], runtime, mode),
        isOptional(type.base),
      );
    }
    case 'record':
      return recordValidator(type, runtime, mode);
    default:
      return simple(runtime, ...SIMPLE[type.kind]);
  }
}

export function validatorFor(type: Type, runtime: Runtime, mode: ValidationMode): Validator {
  const key = `${mode.phase} ${mode.isWhole} ${mode.withInvariants}`;
  const known = runtime.validators.get(key) ?? new Map<Type, Validator>();
  runtime.validators.set(key, known);
  const existing = known.get(type);
  if (existing) return existing;
  // A constraint may ask whether its own subject is valid; that ends as too deep, when it is evaluated.
  known.set(type, (value: Value, call: Call): Truth => validator(value, call));
  const validator = createValidator(type, runtime, mode);
  known.set(type, validator);
  return validator;
}
