const COMMAND_START = /^((?:[^\S\n]|\p{DI})*:)(?=\p{DI}*:)/gmu;
const LOG_COMMAND = /(#\p{DI}*#\p{DI}*(?:vso)?)\[/gu;

/** For lines of `printable` text that go to a log: GitHub obeys a line that starts with `::`, even if indented. */
export function logText(text: string): string {
  return text.replace(COMMAND_START, '$1\\');
}

/** JSON may be printed to a CI log too. The escape keeps `##[` out of the text and leaves the values as they are. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(LOG_COMMAND, '$1\\u005b');
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 3).replace(/[\ud800-\udbff]$/, '')}...` : text;
}
