import type { Call } from '@isl-lang/evidence';
import type { Field } from '@isl-lang/isl-parser';
import { coreOf, hasConstraints } from '@isl-lang/isl-parser/internal';
import { rawReader } from '../compile/fields.js';
import type { Phase, Runtime } from '../compile/scope.js';
import { mayBeAbsent, validatorFor } from '../compile/validators.js';
import { decoderFor, REDACTED } from '../values/decode.js';
import type { Value } from '../values/value.js';
import { type Answer, IDLE, Unrecorded, type Values } from './check.js';
import { faultValues } from './explain.js';

export interface FieldCheck {
  run(owner: Value, call: Call): Answer;
  explain(): Values;
}

export function constrains({ type }: Field): boolean {
  return coreOf(type).kind !== 'any' || hasConstraints(type);
}

/** The declared type of one input, or of one field of a row. Either may be left out of a trace without being wrong. */
export function recordedFieldCheck(field: Field, owner: string, phase: Phase, runtime: Runtime): FieldCheck {
  const where = `${owner}.${field.name}`;
  const [read, decodeField] = [rawReader(field.name, where), decoderFor(field.type)];
  const validate = validatorFor(field.type, runtime, { phase, isWhole: false, withInvariants: false });
  const isPlain = !hasConstraints(field.type);
  const absent =
    isPlain || mayBeAbsent(field)
      ? IDLE
      : new Unrecorded('missing_data', `${where} was not recorded`, "record it, or declare it optional with '?'");
  const redacted = isPlain ? new Unrecorded(REDACTED.category, REDACTED.reason, REDACTED.suggestion) : REDACTED;
  return {
    run(record: Value, call: Call): Answer {
      const raw = read(record);
      if (raw === undefined) return absent;
      const value = decodeField(raw);
      return value === REDACTED ? redacted : validate(value, call);
    },
    explain: (): Values => faultValues(runtime, where, field.flags.has('secret')),
  };
}
