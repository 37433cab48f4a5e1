import type { ClauseResult, Counterexample } from './clause.js';
import type { SourceLocation } from './errors.js';
import { isJsonObject, type Json, REDACTED_TEXT } from './values.js';
import { plural } from './wording.js';

const MAX_VALUE_LENGTH = 160;
const MAX_SHOWN_INPUTS = 8;
const SHOWN_BEFORE_DIFFERENCE = 40;
const SIDES = ['left', 'right', 'before', 'after'];

export function placeText(location: SourceLocation | undefined): string {
  return location ? `${location.file ?? 'line'}:${location.line}` : '';
}

function spell(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spell).join(', ')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  if (value.$isl === 'redacted') return REDACTED_TEXT;
  if (value.$isl !== undefined) return typeof value.value === 'string' ? value.value : spell(value.value ?? null);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${spell(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function excerpt(text: string, start: number, length = MAX_VALUE_LENGTH): string {
  const end = start + length;
  const whole = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '...' : ''}${whole}${text.length > end ? '...' : ''}`;
}

export function valueText(value: Json, maxLength = MAX_VALUE_LENGTH): string {
  return excerpt(spell(value), 0, maxLength);
}

/** Where to start showing two long values, so that they do not look the same. */
function startOfSides(sides: string[]): number {
  const [one = '', other = ''] = sides;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  return same >= MAX_VALUE_LENGTH && one !== other ? same - SHOWN_BEFORE_DIFFERENCE : 0;
}

/** "Transfer, on success", "Account invariant". */
export function titleOf({
  type,
  behavior,
  entity,
  outcome,
}: Pick<ClauseResult, 'type' | 'behavior' | 'entity' | 'outcome'>): string {
  const owner = behavior ?? entity ?? 'Domain';
  return outcome && outcome !== 'always' ? `${owner}, on ${outcome}` : `${owner} ${type}`;
}

/** Only the inputs that the clause names, if it names any. */
function inputsText({ expression }: ClauseResult, input: Json): string[] {
  if (!isJsonObject(input) || input.$isl !== undefined) return [`with ${valueText(input)}`];
  const words = new Set(expression.split(/[^\p{L}\p{N}_$]+/u));
  const all = Object.entries(input);
  const named = all.filter(([name]) => words.has(name));
  const shown = (named.length > 0 ? named : all).slice(0, MAX_SHOWN_INPUTS);
  return shown.length > 0 ? [`with ${shown.map(([name, value]) => `${name} = ${valueText(value)}`).join(', ')}`] : [];
}

function valuesText(values: Record<string, Json>): string[] {
  const { at, expected, found, ...rest } = values;
  const isFault = typeof at === 'string' && typeof expected === 'string' && found !== undefined;
  const entries = Object.entries(isFault ? rest : values);
  const start = startOfSides(entries.flatMap(([name, value]) => (SIDES.includes(name) ? spell(value) : [])));
  const others = entries.map(([name, value]) =>
    SIDES.includes(name) ? `${name} ${excerpt(spell(value), start)}` : `${name} = ${valueText(value)}`,
  );
  return isFault ? [`${at}: expected ${expected}, found ${valueText(found)}`, ...others] : others;
}

/** The values that locate the failure or, without any, how the call ended. */
function failureText({ values = {}, result, error }: Counterexample): string[] {
  const message = error?.message && 'error.code' in values ? [`message ${valueText(error.message)}`] : [];
  if (Object.keys(values).length > 0) return [...valuesText(values), ...message];
  if (error) return [`failed with ${valueText(error.code)}`];
  return result === undefined ? [] : [`returned ${valueText(result)}`];
}

function proofLines({ proofCheck }: ClauseResult): string[] {
  if (!proofCheck) return [];
  const { steps, trusted } = proofCheck;
  const checked = `proof re-checked: ${steps - trusted} of ${plural(steps, 'step')}`;
  return [trusted === 0 ? checked : `${checked}, ${trusted} taken on the solver's word`];
}

/** Lines with the proof, or the values and the call, behind a finding, and then the next step. */
export function detailsOf(clause: ClauseResult): string[] {
  return [...proofLines(clause), ...findingLines(clause)];
}

function versionLines(clause: ClauseResult, { input, values = {}, confirmed }: Counterexample): string[] {
  const start = startOfSides(Object.values(values).map(spell));
  return [
    ...inputsText({ ...clause, expression: '' }, input),
    ...Object.entries(values).map(([name, value]) => `${name}: ${excerpt(spell(value), start)}`),
    confirmed ? '' : 'not confirmed by a run',
  ];
}

function findingLines(clause: ClauseResult): string[] {
  const { type, counterexample, test, traceId, status, suggestion = '' } = clause;
  const where = test ? `in test ${JSON.stringify(test)}` : traceId && status !== 'proven' ? `at ${traceId}` : '';
  if (!counterexample) return [[suggestion, where && `(first ${where})`].filter(Boolean).join(' ')].filter(Boolean);
  // A seal's reason has its example.
  if (type === 'seal') return [suggestion].filter(Boolean);
  if (type === 'policy')
    return [...inputsText({ ...clause, expression: '' }, counterexample.input), suggestion].filter(Boolean);
  if (type === 'equivalence') return [...versionLines(clause, counterexample), suggestion].filter(Boolean);
  const call = [
    ...failureText(counterexample),
    // No test or trace leads the reader to the other inputs of a call that a solver found.
    ...inputsText((test ?? traceId) ? clause : { ...clause, expression: '' }, counterexample.input),
    where,
    counterexample.confirmed ? '' : 'not confirmed by a run',
  ];
  return [call.filter(Boolean).join(', '), suggestion].filter(Boolean);
}
