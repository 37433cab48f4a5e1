import type { Data } from '../../../ir/types.js';
import type { HostType } from '../../compiled/types.js';
import { KEYWORDS } from '../syntax/tokens.js';
import { isEnum } from '../values/types.js';

/** Every byte that is not plain is escaped, so the text stays text. */
export function quoted(text: string): string {
  const spelt = (byte: number): string =>
    byte >= 32 && byte < 127 && byte !== 34 && byte !== 92
      ? String.fromCharCode(byte)
      : `\\x${byte.toString(16).padStart(2, '0')}`;
  return `"${[...Buffer.from(text)].map(spelt).join('')}"`;
}

/** Names come from the source, with their escapes as they were written. */
export const identifier = (name: string): string =>
  /^[A-Za-z]\w*$/.test(name) && !KEYWORDS.has(name) ? name : `@"${name}"`;

function floatText(value: number): string {
  if (Number.isFinite(value))
    return `@as(f64, ${Object.is(value, -0) ? '-0.0' : String(value).replace(/^-?\d+$/, '$&.0')})`;
  return `${value < 0 ? '-' : ''}@import("std").math.${Number.isNaN(value) ? 'nan' : 'inf'}(f64)`;
}

/** For a place that has a result type. */
export function literalOf(value: Data, type: HostType): string {
  const list = (items: string[]): string => (items.length === 0 ? '.{}' : `.{ ${items.join(', ')} }`);
  switch (type.kind) {
    case 'void':
      return '{}';
    case 'float':
      return floatText(value as number);
    case 'optional':
      return value === null ? 'null' : literalOf(value, type.inner);
    case 'struct':
      return list(
        [...type.fields].map(
          ([name, each]) =>
            (type.isTuple ? '' : `.${identifier(name)} = `) + literalOf((value as Map<string, Data>).get(name), each),
        ),
      );
    case 'array': {
      const items = list((value as Data[]).map((item) => literalOf(item, type.element)));
      if (type.length !== undefined) return items;
      // The subset never writes to a slice.
      return type.name.startsWith('[]const ')
        ? `&${items}`
        : `@constCast(@as([]const ${type.element.name}, &${items}))`;
    }
    default: {
      if (!isEnum(type)) return String(value);
      const [name] = [...type.members].find(([, each]) => each === value) ?? [];
      return name === undefined ? `@enumFromInt(${value})` : `.${identifier(name)}`;
    }
  }
}
