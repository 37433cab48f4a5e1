import { decode } from '../values/decode.js';
import { numberText } from '../values/numbers.js';
import { isFiniteNumber, isList, misuse, Pattern, Unknown, type Value } from '../values/value.js';
import { FORMATS } from './formats.js';
import type { LibraryFunction, Site } from './function.js';
import { matches } from './patterns.js';

const UNKNOWN_FORMAT = new Unknown(
  'unsupported_expr',
  'its format is not one that can be checked',
  `use a pattern, or one of ${[...FORMATS.keys()].join(', ')}`,
);

function onTexts(apply: (...texts: string[]) => Value): LibraryFunction {
  return (_: Site, ...args: Value[]): Value | undefined =>
    args.every((arg) => typeof arg === 'string') ? apply(...args) : undefined;
}

export function textOf(value: Value): string | undefined {
  if (isFiniteNumber(value)) return numberText(value);
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined;
}

function matchesPattern({ budget }: Site, text: Value, pattern: Value): Value | undefined {
  if (typeof text !== 'string') return undefined;
  if (pattern instanceof Pattern) return matches(text, pattern.source, pattern.flags, budget);
  return typeof pattern === 'string' ? matches(text, pattern, '', budget) : undefined;
}

function hasFormat(site: Site, text: Value, format: Value): Value | undefined {
  if (typeof text !== 'string' || typeof format !== 'string') return undefined;
  const test = FORMATS.get(format) ?? FORMATS.get(format.toLowerCase().replace(/[-_]/g, ''));
  if (test) return test(text);
  return format.startsWith('^') ? matchesPattern(site, text, format) : UNKNOWN_FORMAT;
}

function join(_: Site, list: Value, separator: Value): Value | undefined {
  if (!isList(list) || typeof separator !== 'string') return undefined;
  const items = list.map(decode);
  const other = items.find((item) => textOf(item) === undefined);
  return other === undefined ? items.map(textOf).join(separator) : misuse('join', other);
}

export const TEXT_FUNCTIONS = {
  starts_with: onTexts((text: string, start: string): Value => text.startsWith(start)),
  ends_with: onTexts((text: string, end: string): Value => text.endsWith(end)),
  lower: onTexts((text: string): Value => text.toLowerCase()),
  upper: onTexts((text: string): Value => text.toUpperCase()),
  trim: onTexts((text: string): Value => text.trim()),
  split: onTexts((text: string, separator: string): Value => (separator === '' ? [...text] : text.split(separator))),
  replace_all: onTexts((text: string, from: string, to: string): Value => text.replaceAll(from, (): string => to)),
  to_string: (_: Site, value: Value): Value | undefined => textOf(value),
  matches: matchesPattern,
  has_format: hasFormat,
  join,
} satisfies Record<string, LibraryFunction>;
