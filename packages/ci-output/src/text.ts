import { printable } from '@isl-lang/evidence/internal/text';

const COMMAND_START = /^([\p{Zs}\p{DI}]*:)(?=\p{DI}*:)/gmu;
const LOG_COMMAND = /(#\p{DI}*#\p{DI}*(?:vso)?)\[/gu;
const RAW_IN_JSON = /[\x7f-\x9f\p{Bidi_Control}\u2028\u2029]/gu;

/** For lines of `printable` text that go to a log: GitHub obeys a line that starts with `::`, even if indented. */
export function logText(text: string): string {
  return text.replace(COMMAND_START, '$1\\');
}

/** JSON may be printed to a CI log too. The escapes keep controls and `##[` out of it, and change no value. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(RAW_IN_JSON, printable).replace(LOG_COMMAND, '$1\\u005b');
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 3).replace(/[\ud800-\udbff]$/, '')}...` : text;
}
