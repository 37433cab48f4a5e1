import type { Data, Type } from '../../../ir/types.js';
import { innerOf } from '../types/shapes.js';

export const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

export function textLiteral(text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (piece) => ({ '\\"': '"', "'": "\\'" })[piece] ?? piece);
  const visible = escaped.replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return `'${visible}'`;
}

export function memberText(name: string): string {
  if (/^(0|[1-9]\d*)$/.test(name)) return `[${name}]`;
  return IDENTIFIER.test(name) ? `.${name}` : `[${textLiteral(name)}]`;
}

export function objectText(fields: readonly (readonly [string, string])[], isTuple?: boolean): string {
  if (isTuple) return `[${fields.map(([, value]) => value).join(', ')}]`;
  const parts = fields.map(([name, value]) => `${IDENTIFIER.test(name) ? name : textLiteral(name)}: ${value}`);
  return parts.length > 0 ? `{ ${parts.join(', ')} }` : '{}';
}

export function valueText(value: Data, declared?: Type): string {
  const type = declared && innerOf(declared);
  if (typeof value === 'string') return textLiteral(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value))
    return `[${value.map((item) => valueText(item, type?.kind === 'array' ? type.element : undefined)).join(', ')}]`;
  if (!(value instanceof Map)) return Object.is(value, -0) ? '-0' : String(value);
  const { fields, isTuple } = type?.kind === 'record' ? type : { fields: undefined, isTuple: false };
  const given = [...value].filter(([, part]) => isTuple || part !== undefined);
  return objectText(
    given.map(([name, part]) => [name, valueText(part, fields?.get(name))]),
    isTuple,
  );
}
