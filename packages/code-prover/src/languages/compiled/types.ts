import type { Expr } from '../../ir/program.js';
import { BOOL, FLOAT, INT, machineInt, NOTHING, optional, type Type } from '../../ir/types.js';

/** A type of a compiled language. `name` is how its source spells it, and two types are the same if their names are. */
export type HostType = { name: string; ir: Type } & (
  | { kind: 'bool' | 'float' | 'void' }
  | { kind: 'int'; bits: number; isSigned: boolean }
  /** An integer constant that has no type yet. */
  | { kind: 'untyped' }
  /** A slice or, with `length`, an array. */
  | { kind: 'array'; element: HostType; length?: number }
  | { kind: 'struct'; fields: ReadonlyMap<string, HostType>; isTuple?: boolean }
  | { kind: 'optional'; inner: HostType }
);

export type HostTypeOf<Kind extends HostType['kind']> = HostType & { kind: Kind };
export type IntType = HostTypeOf<'int'>;

export interface Typed {
  expr: Expr;
  type: HostType;
}

export const UNTYPED: HostType = { kind: 'untyped', name: 'an integer constant', ir: INT };

export function intType(name: string, bits: number, isSigned: boolean): IntType {
  return { kind: 'int', name, bits, isSigned, ir: machineInt(bits, isSigned ? 'signed' : 'unsigned') };
}

export function plainType(kind: 'bool' | 'float' | 'void', name: string): HostType {
  return { kind, name, ir: { bool: BOOL, float: FLOAT, void: NOTHING }[kind] };
}

export function arrayType(name: string, element: HostType, length?: number): HostType {
  return {
    kind: 'array',
    name,
    element,
    length,
    ir: { kind: 'array', element: element.ir, length: length === undefined ? length : BigInt(length) },
  };
}

/** A tuple's fields are named `0`, `1` and so on. */
export function structType(name: string, fields: ReadonlyMap<string, HostType>, isTuple = false): HostType {
  return {
    kind: 'struct',
    name,
    fields,
    isTuple,
    ir: { kind: 'record', isTuple, fields: new Map([...fields].map(([key, { ir }]) => [key, ir])) },
  };
}

export function optionalType(name: string, inner: HostType): HostType {
  return { kind: 'optional', name, inner, ir: optional(inner.ir, 'null') };
}

export function rangeOf({ bits, isSigned }: IntType): { min: bigint; max: bigint } {
  const size = 1n << BigInt(bits);
  return isSigned ? { min: -size / 2n, max: size / 2n - 1n } : { min: 0n, max: size - 1n };
}

/** An enum is modelled by its numbers, which mean the same in two versions only while its members keep them. */
export function haveSameMembers(a: HostType, b: HostType): boolean {
  const membersOf = (type: HostType): [string, unknown][] => {
    const { variants, members } = type as { variants?: Map<string, bigint>; members?: Map<string, unknown> };
    return [...(variants ?? members ?? [])];
  };
  const partsOf = (type: HostType): Map<string, HostType> | ReadonlyMap<string, HostType> =>
    type.kind === 'struct'
      ? type.fields
      : new Map(type.kind === 'array' ? [['', type.element]] : type.kind === 'optional' ? [['', type.inner]] : []);
  const [own, other] = [membersOf(a), new Map(membersOf(b))];
  const isKept = (own.length === 0) === (other.size === 0) && own.every(([name, number]) => other.get(name) === number);
  return isKept && [...partsOf(a)].every(([name, part]) => haveSameMembers(part, partsOf(b).get(name) ?? part));
}
