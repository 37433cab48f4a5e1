import { isScalar, isTable, type Value } from '@isl-lang/input-gen/internal/values';
import type { Unit } from '../../../ir/program.js';
import type { Data, Type } from '../../../ir/types.js';
import { ifSupported } from '../../../ir/unsupported.js';
import { functionOf, type PythonFunction } from '../module/functions.js';
import { type ClassTag, innerOf, traitsOf } from '../values/types.js';

/** Python source for the module of the file at `location`. */
export type ModuleText = (location: string) => string;

const MAX_DECIMAL_DIGITS = 40;

/** In ASCII, whatever it holds. */
export function quoted(text: string): string {
  const escaped = text.replace(/[^ -~]|["\\]/gu, (character) => {
    const code = character.codePointAt(0) as number;
    if (code < 0x80 && /["\\\n\t]/.test(character)) return JSON.stringify(character).slice(1, -1);
    return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
  });
  return `"${escaped}"`;
}

function intText(value: bigint): string {
  if (value < 0n) return `-${intText(-value)}`;
  // Python refuses to read very long decimal numbers.
  return value < 10n ** BigInt(MAX_DECIMAL_DIGITS) ? `${value}` : `0x${value.toString(16)}`;
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'float("nan")' : `float("${value < 0 ? '-' : ''}inf")`;
  const text = Object.is(value, -0) ? '-0' : `${value}`;
  return /[.e]/.test(text) ? text : `${text}.0`;
}

export function tupleText(items: readonly string[]): string {
  return `(${items.join(', ')}${items.length === 1 ? ',' : ''})`;
}

function classText({ location, name }: ClassTag, moduleText: ModuleText): string {
  return `${moduleText(location)}.${name}`;
}

export function keyText(name: string, dict: Type | undefined, moduleText: ModuleText): string {
  const key = dict && traitsOf(dict).key;
  return valueText(key?.kind === 'int' ? BigInt(name) : name, key, moduleText);
}

export function recordText(
  fields: readonly (readonly [string, string])[],
  type: Type | undefined,
  moduleText: ModuleText,
): string {
  const tag = type && traitsOf(type).class;
  if (tag) return `${classText(tag, moduleText)}(${fields.map(([name, text]) => `${name}=${text}`).join(', ')})`;
  if (type?.kind === 'record' && type.isTuple) return tupleText(fields.map(([, text]) => text));
  return `{${fields.map(([name, text]) => `${keyText(name, type, moduleText)}: ${text}`).join(', ')}}`;
}

export function valueText(value: Data, declared: Type | undefined, moduleText: ModuleText): string {
  if (value === null || value === undefined) return 'None';
  const type = declared && innerOf(declared);
  const { class: tag, container } = type ? traitsOf(type) : {};
  const member = tag?.members?.find(({ model }) => model === value);
  if (tag && member) return `${classText(tag, moduleText)}.${member.name}`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object') return typeof value === 'bigint' ? intText(value) : floatText(value);
  if (value instanceof Map) {
    const types = type?.kind === 'record' ? type.fields : undefined;
    const names = [...(types ?? value).keys()].filter((name) => value.get(name) !== undefined || container !== 'dict');
    return recordText(
      names.map((name) => [name, valueText(value.get(name), types?.get(name), moduleText)]),
      type,
      moduleText,
    );
  }
  const items = (value as Data[]).map((item) =>
    valueText(item, type?.kind === 'array' ? type.element : undefined, moduleText),
  );
  return container === 'tuple' ? tupleText(items) : `[${items.join(', ')}]`;
}

export function moduleOfUnit(unit: Unit, moduleText: ModuleText): string {
  return moduleText((functionOf(unit) as PythonFunction).module.file.source.location);
}

/** The function, and its arguments with the keywords that it insists on. */
export function callText(
  unit: Unit,
  args: readonly string[],
  moduleText: ModuleText,
): { callee: string; args: string } {
  const definition = functionOf(unit);
  if (!definition) throw new TypeError(`${unit.name} is no Python function`);
  const { module } = definition;
  const parameters = ifSupported(() => definition.parameters) ?? [];
  const passed = args.map((arg, at) =>
    parameters[at]?.passing === 'by keyword' ? `${parameters[at].name}=${arg}` : arg,
  );
  return { callee: `${moduleText(module.file.source.location)}.${unit.qualifiedName}`, args: passed.join(', ') };
}

const ATOMS: Record<string, (text: string) => string> = {
  Decimal: (text) => `decimal.Decimal(${quoted(text)})`,
  Fraction: (text) => `fractions.Fraction(${quoted(text)})`,
  datetime: (text) => `datetime.datetime.fromisoformat(${quoted(text.replace('Z', '+00:00'))})`,
  date: (text) => `datetime.date.fromisoformat(${quoted(text)})`,
  timedelta: (text) => `datetime.timedelta(seconds=${Number(text)})`,
  complex: (text) => `complex(${quoted(text)})`,
  bytes: (text) => `bytes.fromhex(${quoted(text)})`,
  bytearray: (text) => `bytearray.fromhex(${quoted(text)})`,
};

/** `prefix` leads to the module's classes. What is not known is written as `...`. */
export function drawnText(value: Value, prefix = ''): string {
  const inner = (part: Value): string => drawnText(part, prefix);
  if (isScalar(value)) return valueText(value, undefined, String);
  if (value.kind === 'atom') {
    if (value.member !== undefined) return `${prefix}${value.type}.${value.text}`;
    return value.text === undefined ? '...' : (ATOMS[value.type]?.(value.text) ?? '...');
  }
  if (isTable(value))
    return value.kind === 'instance'
      ? `${prefix}${value.name}(${value.entries.map(([name, field]) => `${name}=${inner(field)}`).join(', ')})`
      : `{${value.entries.map((entry) => entry.map(inner).join(': ')).join(', ')}}`;
  const items = value.items.map(inner);
  const list = items.join(', ');
  return { list: `[${list}]`, tuple: tupleText(items), set: list ? `{${list}}` : 'set()', iterator: `iter([${list}])` }[
    value.kind
  ];
}
