import { literal } from '../../../ir/build.js';
import { FLOAT, INT } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { NO_VALUE } from '../../compiled/flow.js';
import {
  arrayType,
  type HostType,
  type IntType,
  intType,
  optionalType,
  plainType,
  rangeOf,
  structType,
  type Typed,
  UNTYPED,
} from '../../compiled/types.js';

export const integer = (bits: number, isSigned: boolean): IntType =>
  intType(`${isSigned ? 'i' : 'u'}${bits}`, bits, isSigned);

export const BOOLEAN = plainType('bool', 'bool');
export const F64 = plainType('float', 'f64');
export const VOID = plainType('void', 'void');
export const USIZE = intType('usize', 64, false);
export const COMPTIME_FLOAT: HostType = { kind: 'float', name: 'comptime_float', ir: FLOAT };
export const NULL = plainType('void', 'null');

export const NOTHING: Typed = { expr: NO_VALUE, type: VOID };
/** What `return`, `unreachable` and their kin give. */
export const NEVER: Typed = { expr: NO_VALUE, type: plainType('void', 'noreturn') };

const MAX_BITS = 1024;
const NAMED = new Map<string, HostType>([
  ...[BOOLEAN, F64, VOID, USIZE, COMPTIME_FLOAT, intType('isize', 64, true)].map((type) => [type.name, type] as const),
  ...Object.entries({ short: 16, int: 32, long: 64, longlong: 64 })
    .flatMap(([name, bits]) => [intType(`c_${name}`, bits, true), intType(`c_u${name}`, bits, false)])
    .map((type) => [type.name, type] as const),
  ['comptime_int', UNTYPED],
]);

export function primitive(name: string): HostType | undefined {
  if (name === 'anyerror') return ERROR;
  if (NAMED.has(name)) return NAMED.get(name);
  const [, sign, bits] = /^([iu])(\d+)$/.exec(name) ?? [];
  if (bits && Number(bits) <= MAX_BITS && name !== 'i0') return integer(Number(bits), sign === 'i');
  if (bits || /^(?:f\d+|type|anyopaque|noreturn|c_char|c_longdouble)$/.test(name))
    throw new Unsupported(`the type ${name}`, undefined, /^f\d/.test(name) ? 'only f64 is modelled' : undefined);
  return undefined;
}

/** An enum is its tag's value. Its range is that of its members, which the language enforces. */
export type EnumType = IntType & { tag: IntType; members: ReadonlyMap<string, bigint>; isOpen: boolean };

export function enumType(name: string, tag: IntType, members: ReadonlyMap<string, bigint>, isOpen: boolean): EnumType {
  const values = [...members.values()].sort((a, b) => (a < b ? -1 : 1));
  const [min = 0n, max = 0n] = [values[0], values.at(-1)];
  const oneOf = max - min < values.length ? undefined : values;
  return { ...tag, name, tag, members, isOpen, ir: isOpen ? tag.ir : { kind: 'int', min, max, oneOf } };
}

export const isEnum = (type: HostType): type is EnumType => 'members' in type;

/** An error, by its number in the file. It never is an input or a result. */
export const ERROR: HostType = { ...intType('anyerror', 16, false), ir: INT };

export const isInt = (type: HostType): type is IntType => type.kind === 'int' && !isEnum(type) && type !== ERROR;
export const isInteger = (type: HostType): boolean => isInt(type) || type === UNTYPED;
export const isComptimeOnly = (type: HostType): boolean =>
  [UNTYPED, COMPTIME_FLOAT, NULL].includes(type) || type.name.startsWith('.');

export function asInt(type: HostType | undefined, user: string): IntType {
  if (type && isInt(type)) return type;
  throw new Unsupported(
    type ? `${user} with ${type.name}` : `${user} without a result type`,
    undefined,
    type ? undefined : 'wrap it in @as',
  );
}

/** `.name`, before its enum is known. */
export const enumLiteral = (name: string): Typed => ({ expr: NO_VALUE, type: plainType('void', `.${name}`) });

export function optionalOf(inner: HostType): HostType {
  if (inner.kind === 'optional' || inner.kind === 'void') throw new Unsupported(`the type ?${inner.name}`);
  return optionalType(`?${inner.name}`, inner);
}

export const sliceOf = (element: HostType, isConst = true): HostType =>
  arrayType(`[]${isConst ? 'const ' : ''}${element.name}`, element);
export const arrayOf = (element: HostType, length: number): HostType =>
  arrayType(`[${length}]${element.name}`, element, length);

export function tupleOf(types: readonly HostType[]): HostType {
  return structType(
    `struct { ${types.map(({ name }) => name).join(', ')} }`,
    new Map(types.map((type, at) => [`${at}`, type])),
    true,
  );
}

/** The type and all that lie in it. */
export function typesIn(type: HostType): HostType[] {
  const inner =
    type.kind === 'struct'
      ? [...type.fields.values()]
      : type.kind === 'array'
        ? [type.element]
        : type.kind === 'optional'
          ? [type.inner]
          : [];
  return [type, ...inner.flatMap(typesIn)];
}

export const unwrapped = (type: HostType | undefined): HostType | undefined =>
  type?.kind === 'optional' ? type.inner : type;

/** The narrowest that holds both. */
export function fittingRange(min: bigint, max: bigint): IntType {
  const bitsOf = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);
  return integer(Math.max(...[min, max].map((end) => bitsOf(end < 0n ? ~end : end))) + Number(min < 0n), min < 0n);
}

export function knownInt({ expr }: Typed): bigint | undefined {
  return expr.kind === 'literal' && typeof expr.value === 'bigint' ? expr.value : undefined;
}

export function boundsOf(value: Typed): { min: bigint; max: bigint } {
  const known = knownInt(value);
  return known === undefined ? rangeOf(asInt(value.type, 'arithmetic')) : { min: known, max: known };
}

export const constant = (value: bigint, type = UNTYPED): Typed => ({ expr: literal(value), type });
