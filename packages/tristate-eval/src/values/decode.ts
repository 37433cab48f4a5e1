import { REDACTED_TEXT } from '@isl-lang/evidence/internal/values';
import type { Type } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import { parseNumber } from './numbers.js';
import { NOT_A_TIMESTAMP, parseDuration, parseTimestamp } from './times.js';
import { Dictionary, type Fields, missing, NonFinite, type Raw, Special, type Value } from './value.js';

export const REDACTED = missing(
  'a value that it needs arrived redacted',
  'record the real value: isl redacts its own output after checking',
);
const ROUNDED = missing(
  'a recorded integer is beyond 2^53, so JSON may have rounded it',
  'record it as {"$isl":"bigint","value":"..."}',
);
const MALFORMED = missing(
  'a recorded value has an unknown or malformed $isl tag',
  'correct the program that writes the trace',
);

const sets = new WeakSet<readonly Raw[]>();

export function wasSet(list: readonly Raw[]): boolean {
  return sets.has(list);
}

function decodeText(tag: Raw, text: string): Value {
  if (tag === 'date') return parseTimestamp(text) ?? NOT_A_TIMESTAMP;
  if (tag === 'opaque')
    return missing(
      `a value that it needs could not be recorded (${text.slice(0, 80)})`,
      "map it to plain data in record()'s options",
    );
  if (tag === 'number' && ['NaN', 'Infinity', '-Infinity'].includes(text)) return new NonFinite(Number(text));
  return tag === 'bigint' || tag === 'decimal' || tag === 'number' ? (parseNumber(text) ?? MALFORMED) : MALFORMED;
}

function decodeTagged({ $isl: tag, value }: Fields): Value {
  if (tag === 'redacted') return REDACTED;
  if (typeof value === 'string') return decodeText(tag, value);
  if (!Array.isArray(value)) return MALFORMED;
  if (tag === 'set') {
    sets.add(value);
    return value;
  }
  const isKeyed =
    (tag === 'map' || tag === 'object') && value.every((entry) => Array.isArray(entry) && entry.length === 2);
  return isKeyed ? new Dictionary(value) : MALFORMED;
}

/** Decodes the outermost layer. A decoded value passes through unchanged. */
export function decode(raw: Raw): Value {
  if (typeof raw === 'number') return raw <= Number.MAX_SAFE_INTEGER && raw >= -Number.MAX_SAFE_INTEGER ? raw : ROUNDED;
  if (typeof raw === 'string') return raw === REDACTED_TEXT ? REDACTED : raw;
  if (typeof raw === 'object' && raw !== null && (raw as Fields).$isl !== undefined) return decodeTagged(raw as Fields);
  return raw as Value;
}

function isUntagged(raw: Raw): raw is Fields {
  return typeof raw === 'object' && raw !== null && (raw as Fields).$isl === undefined;
}

/** The same as `decode`. Rows have few shapes, and V8 is quicker at a place in the code that sees only those. */
export function decodeRow(raw: Raw): Value {
  return isUntagged(raw) ? raw : decode(raw);
}

/** The text in a row's key field, if it is plainly there. */
export function plainKeyOf(row: Raw, name: string): string | undefined {
  const found = isUntagged(row) && !(row instanceof Special) ? row[name] : undefined;
  return typeof found === 'string' && found !== REDACTED_TEXT ? found : undefined;
}

export type Decoder = (raw: Raw) => Value;

const decoders = new WeakMap<Type, Decoder>();

function decodeDuration(raw: Raw): Value {
  return (typeof raw === 'string' ? parseDuration(raw) : undefined) ?? decode(raw);
}

function enumDecoder(core: Extract<Type, { kind: 'enum' }>): Decoder {
  if ([...core.members].every(([name, value]) => name === value)) return decode;
  const values = new Set(core.members.values());
  return (raw: Raw): Value =>
    (typeof raw === 'string' && !values.has(raw) ? core.members.get(raw) : undefined) ?? decode(raw);
}

/** Also reads "30s" as a duration, and the name of an enum member as the value that it declares. */
export function decoderFor(type: Type | undefined): Decoder {
  const core = type && coreOf(type);
  if (core?.kind === 'record' && core.isEntity) return decodeRow;
  if (core?.kind === 'duration') return decodeDuration;
  if (core?.kind !== 'enum') return decode;
  const decoder = decoders.get(core) ?? enumDecoder(core);
  decoders.set(core, decoder);
  return decoder;
}

/** Only a record's own fields exist. */
export function ownField(record: Fields, name: string): Raw {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}
