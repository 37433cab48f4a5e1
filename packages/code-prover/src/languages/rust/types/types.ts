import type { Expr } from '../../../ir/program.js';
import { optional } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  arrayType,
  type HostType,
  type IntType,
  intType,
  optionalType,
  plainType,
  structType,
} from '../../compiled/types.js';
import type { Item } from '../source/scope.js';

/** A shared reference is the value that it points to. Only a replay needs `borrows` and `isVec`. */
export type RustType = HostType & {
  borrows?: number;
  isVec?: boolean;
  /** The declaration of a struct or an enum. */
  item?: Item;
  /** An enum is the int of its discriminant. */
  variants?: ReadonlyMap<string, bigint>;
  /** A `Result` is an optional that has forgotten its error. */
  isResult?: boolean;
  /** Set while the type is not inferred yet. It is the node that introduced it. */
  hole?: object;
};

export interface Value {
  expr: Expr;
  type: RustType;
}

export const INTS = new Map(
  ['8', '16', '32', '64', '128', 'size'].flatMap((width) =>
    ['i', 'u'].map((sign) => [sign + width, intType(sign + width, Number(width) || 64, sign === 'i')] as const),
  ),
);
export const [U8, I32, U32, USIZE] = ['u8', 'i32', 'u32', 'usize'].map((name) => INTS.get(name)) as [
  IntType,
  IntType,
  IntType,
  IntType,
];
export const BOOLEAN = plainType('bool', 'bool');
export const F64 = plainType('float', 'f64');
export const UNIT = plainType('void', '()');
export const NEVER = plainType('void', '!');

export function primitive(name: string): RustType | undefined {
  return INTS.get(name) ?? [BOOLEAN, F64].find((type) => type.name === name);
}

export function isInteger(type: RustType): type is IntType {
  return type.kind === 'int' && !type.variants;
}

export function enumType(name: string, variants: ReadonlyMap<string, bigint>, item?: Item): RustType {
  const oneOf = [...variants.values()].sort((a, b) => Number(a - b));
  if (oneOf.length === 0) throw new Unsupported(`the empty enum ${name}`);
  return { ...intType(name, 128, true), ir: { kind: 'int', min: oneOf[0], max: oneOf.at(-1), oneOf }, variants, item };
}

export const ORDERING = enumType('std::cmp::Ordering', new Map(Object.entries({ Less: -1n, Equal: 0n, Greater: 1n })));

export function tupleOf(parts: readonly RustType[]): RustType {
  const name = `(${parts.map((each) => each.name).join(', ')})`;
  return structType(name, new Map(parts.map((each, at) => [String(at), each])), true);
}

export function arrayOf(element: RustType, length?: number): RustType {
  return arrayType(`[${element.name}${length === undefined ? '' : `; ${length}`}]`, element, length);
}

/** An optional cannot hold another directly, so that one goes in a tuple. */
export function isBoxed(inner: RustType): boolean {
  return inner.ir.kind === 'optional';
}

export function optionOf(inner: RustType, isResult = false): RustType {
  const type = optionalType(`${isResult ? 'Result' : 'Option'}<${inner.name}>`, inner);
  return { ...type, isResult, ir: isBoxed(inner) ? optional(tupleOf([inner]).ir, 'null') : type.ir };
}

export function partsOf(type: RustType): RustType[] {
  if (type.kind === 'struct') return [...type.fields.values()];
  return type.kind === 'array' ? [type.element] : type.kind === 'optional' ? [type.inner] : [];
}

/** The type itself comes first. */
export function typesIn(type: RustType): RustType[] {
  return [type, ...partsOf(type).flatMap(typesIn)];
}

/** A declared struct stays as it is. */
export function mapParts(type: RustType, change: (part: RustType) => RustType): RustType {
  if (type.kind === 'array') return arrayOf(change(type.element), type.length);
  if (type.kind === 'optional') return optionOf(change(type.inner), type.isResult);
  return type.kind === 'struct' && !type.item ? tupleOf(partsOf(type).map(change)) : type;
}

/** With slices for its arrays, since a reference to an array becomes one wherever it is needed. */
export function unsized(type: RustType): RustType {
  return type.kind === 'array' ? arrayOf(unsized(type.element)) : mapParts(type, unsized);
}

export function typed(expr: Expr, type: RustType): Value {
  return { expr: { ...expr, type: type.ir }, type };
}
