import type { Call, Redactor } from '@isl-lang/evidence';
import { valueText } from '@isl-lang/evidence/internal/text';
import type { Event } from './session.js';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
  ['ms', 1],
] as const;
const MAX_INPUT_LENGTH = 400;

function durationText(ms: number): string {
  let rest = ms;
  return UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return count > 0 ? `${count} ${unit}` : [];
  }).join(' ');
}

export function callText({ behavior, input }: Pick<Call, 'behavior' | 'input'>, redactor: Redactor): string {
  return `${behavior}(${valueText(redactor.call({ v: 1, behavior, input }).input, MAX_INPUT_LENGTH)})`;
}

/** One redacted line for each step. A step that repeats the one before it is counted there. */
export function narrate(events: readonly Event[], redactor: Redactor): string[] {
  for (const event of events) if (typeof event !== 'number') redactor.learnCall(event);
  const lines: { text: string; key: string; times: number }[] = [];
  for (const event of events) {
    const { error, result = null } = typeof event === 'number' ? ({} as Partial<Call>) : redactor.call(event);
    const ending = error ? `failed with ${error.code}` : `returned ${valueText(result)}`;
    const text = typeof event === 'number' ? `wait ${durationText(event)}` : `${callText(event, redactor)} ${ending}`;
    const last = lines.at(-1);
    // Two inputs may differ only in what is hidden.
    const key = text + JSON.stringify(typeof event === 'number' ? event : event.input);
    if (last?.key === key) last.times++;
    else lines.push({ text, key, times: 1 });
  }
  return lines.map(
    ({ text, times }, at) => `${lines.length > 1 ? `${at + 1}. ` : ''}${text}${times > 1 ? `, ${times} times` : ''}`,
  );
}
