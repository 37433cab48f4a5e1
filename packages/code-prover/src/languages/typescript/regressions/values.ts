import { type Atom, isScalar, isSequence, type Table, type Value } from '@isl-lang/input-gen/internal/values';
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
  const keyText = (name: string): string =>
    name === '__proto__' ? `['${name}']` : IDENTIFIER.test(name) ? name : textLiteral(name);
  const parts = fields.map(([name, value]) => `${keyText(name)}: ${value}`);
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

export interface Spelling {
  /** For an instance and for what is not known. */
  special?(value: Atom | Table, inner: (part: Value) => string): string | undefined;
}

export function drawnText(value: Value, spelling: Spelling = {}): string {
  const inner = (part: Value): string => drawnText(part, spelling);
  if (isScalar(value)) return valueText(value);
  if (isSequence(value)) {
    const list = `[${value.items.map(inner).join(', ')}]`;
    return value.kind === 'set' ? `new Set(${list})` : value.kind === 'iterator' ? `${list}.values()` : list;
  }
  const special = (value.kind === 'atom' || value.kind === 'instance') && spelling.special?.(value, inner);
  if (special) return special;
  if (value.kind === 'atom') return value.text === undefined ? '...' : `new ${value.type}(${textLiteral(value.text)})`;
  if (value.kind === 'map')
    return `new Map([${value.entries.map((entry) => `[${entry.map(inner).join(', ')}]`).join(', ')}])`;
  const fields = value.entries.map(([key, field]) => [String(key), inner(field)] as const);
  if (value.kind === 'object') return objectText(fields);
  const areArguments = fields.every(([key], at) => key === `${at}`);
  return areArguments
    ? `new ${value.name}(${fields.map(([, text]) => text).join(', ')})`
    : `${value.name} ${objectText(fields)}`;
}
