export type Scalar = boolean | bigint | number | string;

/** A concrete value. An int is a bigint, a float a number, and a record or a tuple a map. */
export type Data = Scalar | null | undefined | readonly Data[] | ReadonlyMap<string, Data>;

export type Absence = 'null' | 'undefined';

/**
 * `oneOf`, `absences`, `isAlwaysAbsent` and `variants` only narrow the inputs of the function that is being proved,
 * since an annotation may lie. `min`, `max` and `length` are believed everywhere, so they are for what the language itself enforces.
 */
export type Type =
  | { kind: 'bool' | 'float' | 'string'; oneOf?: readonly Scalar[] }
  /** In a contract, `isPlain` marks an int that the host would hold as a float, such as a length. */
  | { kind: 'int'; min?: bigint; max?: bigint; oneOf?: readonly Scalar[]; isPlain?: boolean }
  | { kind: 'optional'; inner: Type; absences: readonly Absence[]; isAlwaysAbsent?: boolean }
  | { kind: 'array'; element: Type; length?: bigint }
  | RecordType;

export interface RecordType {
  kind: 'record';
  /** A tuple's are named `0`, `1` and so on. */
  fields: ReadonlyMap<string, Type>;
  isTuple?: boolean;
  /** What a replay needs to build one, such as the name of its class. */
  name?: string;
  /** For a union of records. A field that only some of them have is optional in `fields`, and `undefined` in the rest. */
  variants?: readonly RecordType[];
}

export type TypeOf<Kind extends Type['kind']> = Type & { kind: Kind };

export const BOOL: Type = { kind: 'bool' };
/** Unbounded. */
export const INT: Type = { kind: 'int' };
/** An IEEE double. */
export const FLOAT: Type = { kind: 'float' };
export const STRING: Type = { kind: 'string' };

export function machineInt(bits: number, sign: 'signed' | 'unsigned'): Type {
  const size = 1n << BigInt(bits);
  return sign === 'signed'
    ? { kind: 'int', min: -size / 2n, max: size / 2n - 1n }
    : { kind: 'int', min: 0n, max: size - 1n };
}

export function optional(inner: Type, ...absences: Absence[]): Type {
  return inner.kind === 'optional'
    ? { ...inner, absences: [...new Set([...inner.absences, ...absences])] }
    : { kind: 'optional', inner, absences };
}

/** The result of a function that returns nothing. */
export const NOTHING: Type = optional(BOOL, 'null', 'undefined');

export function isNumeric({ kind }: Type): boolean {
  return kind === 'int' || kind === 'float';
}

export function isScalar(type: Type): boolean {
  return type.kind === 'optional' ? isScalar(type.inner) : type.kind !== 'array' && type.kind !== 'record';
}

/** Whether values of the two have the same form, whatever narrows them. */
export function haveSameShape(a: Type, b: Type): boolean {
  if (a.kind === 'optional' && b.kind === 'optional') return haveSameShape(a.inner, b.inner);
  if (a.kind === 'array' && b.kind === 'array') return haveSameShape(a.element, b.element);
  if (a.kind !== 'record' || b.kind !== 'record') return a.kind === b.kind;
  const isShared = ([name, type]: [string, Type]): boolean => {
    const other = b.fields.get(name);
    return other !== undefined && haveSameShape(type, other);
  };
  return a.fields.size === b.fields.size && [...a.fields].every(isShared);
}

export function typeText(type: Type): string {
  if (type.kind === 'optional') return `optional ${typeText(type.inner)}`;
  if (type.kind === 'array') return `array of ${typeText(type.element)}`;
  return type.kind === 'record' ? (type.name ?? `{ ${[...type.fields.keys()].join(', ')} }`) : type.kind;
}
