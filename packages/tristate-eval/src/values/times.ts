import { DURATION_UNITS } from '@isl-lang/isl-parser/internal';
import { add, multiply, parseNumber } from './numbers.js';
import { failure, misuse, Time, type Unknown, type Value } from './value.js';

const ISO =
  /^(\d{4})-(\d\d)-(\d\d)(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,3})(\d{1,15})?)?)? ?(?:([Zz]|UTC|GMT)|([+-])(\d\d)(?::?(\d\d))?)?)?$/;
const USUAL = /^\d\d\d\d-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d\d\dZ$/;
const ZERO = '0'.charCodeAt(0);
const HTTP_DATE = /^(?:[A-Z][a-z]{2}, )?((\d\d?) [A-Z][a-z]{2} [1-9]\d{3}) \d\d:\d\d:\d\d (?:GMT|UTC|[+-]\d{4})$/;
const WRITTEN_DURATION = /^(\d+(?:\.\d+)?)[ .]?([a-z]+)$/;
const ISO_DURATION = /^P(?=.)(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
const FOUR_CENTURIES_MS = 12_622_780_800_000;
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export const NOT_A_TIMESTAMP = failure(
  'a timestamp is not in ISO 8601, and other spellings can mean more than one instant',
  'record it as a Date, or as text like 2026-03-01T10:00:00Z',
);
const NUMBER_AS_TIME = failure(
  'a number stands where a timestamp or a duration is needed, and its unit is not known',
  "record a Date, or give the unit in the clause, as in 'ttl.seconds'",
);

export function mayBeTimestamp(text: string): boolean {
  return text.length >= 10 && text[4] === '-' && text[7] === '-';
}

function isRealDate(year: number, month: number, day: number): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= (DAYS_IN_MONTH[month - 1] ?? 0) && (isLeap || month !== 2 || day < 29);
}

function utcMs(year: number, month: number, day: number, minutes: number, ms: number): number {
  // Date.UTC reads the years 0 to 99 as 1900 to 1999; the calendar repeats every 400 years.
  return Date.UTC(year + 400, month - 1, day) - FOUR_CENTURIES_MS + minutes * 60_000 + ms;
}

function twoDigits(text: string, at: number): number {
  return text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * ZERO;
}

/** Nearly every timestamp is written by `toISOString`, and is read here without capturing its parts. */
function parseUsual(text: string): Time | undefined {
  const year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  const ms = twoDigits(text, 17) * 1000 + twoDigits(text, 20) * 10 + text.charCodeAt(22) - ZERO;
  if (!isRealDate(year, month, day)) return undefined;
  return new Time('instant', utcMs(year, month, day, twoDigits(text, 11) * 60 + twoDigits(text, 14), ms));
}

function parseHttpDate(text: string): Time | undefined {
  const [, date, day] = HTTP_DATE.exec(text) ?? [];
  // Date.parse reads 31 Feb as a day in March.
  if (!date || new Date(`${date} GMT`).getUTCDate() !== Number(day)) return undefined;
  const ms = Date.parse(text);
  return Number.isNaN(ms) ? undefined : new Time('instant', ms);
}

export function parseTimestamp(text: string): Time | undefined {
  if (USUAL.test(text)) return parseUsual(text);
  const parts = ISO.exec(text);
  if (!parts) return parseHttpDate(text);
  const at = (index: number): number => Number(parts[index] ?? 0);
  const [year, month, day, hour, minute, second] = [at(1), at(2), at(3), at(4), at(5), at(6)];
  if (!isRealDate(year, month, day) || hour > 23 || minute > 59 || second > 60 || at(11) > 23 || at(12) > 59)
    return undefined;
  const offset = (at(11) * 60 + at(12)) * (parts[10] === '-' ? -1 : 1);
  const ms = utcMs(
    year,
    month,
    day,
    hour * 60 + minute - offset,
    second * 1000 + Number((parts[7] ?? '').padEnd(3, '0')),
  );
  const finer = parts[8] === undefined ? 0 : (parseNumber(`0.${parts[8]}`) ?? 0);
  return new Time(parts[9] || parts[10] ? 'instant' : 'local', finer === 0 ? ms : add(ms, finer));
}

export function parseDuration(text: string): Time | undefined {
  const [, amount = '', unit = ''] = WRITTEN_DURATION.exec(text) ?? [];
  const terms = DURATION_UNITS.has(unit)
    ? [[amount, unit]]
    : ISO_DURATION.exec(text)
        ?.slice(1)
        .map((count, index) => [count ?? '0', 'wdhms'[index]]);
  const lengths = terms?.map(([count = '', name = '']) =>
    multiply(parseNumber(count) ?? 0, DURATION_UNITS.get(name) ?? 0),
  );
  return lengths && new Time('duration', lengths.reduce(add, 0));
}

export function asTime(value: Value, operation: string): Time | Unknown {
  if (value instanceof Time) return value;
  if (typeof value === 'string') return parseTimestamp(value) ?? parseDuration(value) ?? NOT_A_TIMESTAMP;
  return typeof value === 'number' ? NUMBER_AS_TIME : misuse(operation, value);
}
