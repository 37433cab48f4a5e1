import type { ClauseResult } from './clause.js';
import type { SourceLocation } from './errors.js';
import { isJsonObject, type Json, REDACTED_TEXT } from './values.js';

const MAX_VALUE_LENGTH = 160;
const MAX_SHOWN_INPUTS = 8;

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

export function valueText(value: Json): string {
  const text = spell(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}...` : text;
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

function valuesText({ at, expected, found, ...rest }: Record<string, Json>): string[] {
  const isFault = typeof at === 'string' && typeof expected === 'string' && found !== undefined;
  const others = Object.entries(isFault ? rest : { at, expected, found, ...rest }).flatMap(([name, value]) =>
    value === undefined
      ? []
      : [`${name}${['left', 'right', 'before', 'after'].includes(name) ? '' : ' ='} ${valueText(value)}`],
  );
  return isFault ? [`${at}: expected ${expected}, found ${valueText(found)}`, ...others] : others;
}

/** The values and the call behind a violation, or the next step for a clause that is not proven. */
export function detailOf(clause: ClauseResult): string {
  const { counterexample, test, traceId, status, suggestion } = clause;
  const where = test ? [`in test ${JSON.stringify(test)}`] : traceId && status !== 'proven' ? [`at ${traceId}`] : [];
  if (!counterexample) return [suggestion, where.length > 0 && `(first ${where[0]})`].filter(Boolean).join(' ');
  const { values = {}, input, error } = counterexample;
  const message = error?.message && 'error.code' in values ? [`message ${valueText(error.message)}`] : [];
  return [...valuesText(values), ...message, ...inputsText(clause, input), ...where].join(', ');
}
