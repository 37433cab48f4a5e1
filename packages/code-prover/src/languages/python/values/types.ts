import type { Expr } from '../../../ir/program.js';
import { type Absence, BOOL, optional, type RecordType, type Scalar, type Type } from '../../../ir/types.js';

export interface EnumMember {
  name: string;
  value: Scalar;
  /** Its value if the enum is also an int or a str, and otherwise a text such as `Plan.FREE`. */
  model: Scalar;
}

export interface ClassTag {
  form: 'enum' | 'value enum' | 'dataclass' | 'named tuple';
  name: string;
  /** Of its file. */
  location: string;
  members?: readonly EnumMember[];
  isFrozen: boolean;
}

/** What Python tells apart and the shapes of the IR do not. */
export interface Traits {
  /** No value has this type. It is that of the items of `[]`, and of what is inside `None`. */
  isNever?: boolean;
  /** On an int, the most that its magnitude can be. On a float, that it may really be an int of up to this magnitude. */
  intBound?: bigint;
  isNatural?: boolean;
  /** It may be a bool or a member of an enum, which act as an int or a str only in arithmetic and comparisons. */
  mayBeSubclass?: boolean;
  class?: ClassTag;
  /** An array without one is a list. A `sequence` is a list or a tuple. */
  container?: 'tuple' | 'sequence' | 'set' | 'dict';
  /** Of an array that was written out. */
  length?: number;
  /** Of a dict, which is a record with a field for each key. */
  key?: Type;
}

/** Every int up to this magnitude is a float too. */
export const EXACT = 2n ** 53n;

export function traitsOf(type: Type): Traits {
  return (type as { python?: Traits }).python ?? {};
}

export function withTraits(type: Type, traits: Traits): Type {
  return Object.assign({}, type, { python: { ...traitsOf(type), ...traits } });
}

export function retyped(value: Expr, type: Type): Expr {
  return { ...value, type };
}

export const NEVER = withTraits(BOOL, { isNever: true });
export const NONE = optional(NEVER, 'null');
/** Of a local that has no value yet, and of a key that a dict lacks. */
export const MISSING = optional(NEVER, 'undefined');

export function isNever(type: Type): boolean {
  return traitsOf(type).isNever === true;
}

export function innerOf(type: Type): Type {
  return type.kind === 'optional' ? type.inner : type;
}

export function absencesOf(type: Type): readonly Absence[] {
  return type.kind === 'optional' ? type.absences : [];
}

export function isNumber({ kind }: Type): boolean {
  return kind === 'bool' || kind === 'int' || kind === 'float';
}

export function isText(type: Type): boolean {
  return type.kind === 'string' && traitsOf(type).class?.form !== 'enum';
}

export function isDict(type: Type): boolean {
  return traitsOf(type).container === 'dict';
}

/** Of a fixed length, named or not. */
export function isTuple(type: Type): boolean {
  return type.kind === 'record' && (type.isTuple === true || traitsOf(type).class?.form === 'named tuple');
}

export function isList(type: Type): boolean {
  return type.kind === 'array' && !traitsOf(type).container;
}

export function arrayOf(element: Type, container?: Traits['container']): Type {
  return withTraits({ kind: 'array', element }, { container });
}

export function tupleOf(items: readonly Type[]): RecordType {
  return { kind: 'record', isTuple: true, fields: new Map(items.map((item, at) => [`${at}`, item])) };
}

export function partsOf(type: Type): Type[] {
  if (type.kind === 'record') return [...type.fields.values()];
  return type.kind === 'array' ? [type.element] : type.kind === 'optional' ? [type.inner] : [];
}

/** Stops counting early, since a type that holds another twice can be huge. */
export function hasAtMost(count: number, type: Type): boolean {
  const all = [type];
  for (const next of all) if (all.push(...partsOf(next)) > count) return false;
  return true;
}

export function mapParts(type: Type, change: (part: Type, name: string) => Type): Type {
  if (type.kind === 'optional') return { ...type, inner: change(type.inner, '') };
  if (type.kind === 'array') return { ...type, element: change(type.element, '') };
  if (type.kind !== 'record') return type;
  return { ...type, fields: new Map([...type.fields].map(([name, field]) => [name, change(field, name)])) };
}

/** How many items or attributes one must go down until nothing can be changed in place. */
export function mutableDepth(type: Type): number {
  const below = partsOf(type).reduce((most, inner) => Math.max(most, mutableDepth(inner)), 0);
  if (type.kind !== 'array' && type.kind !== 'record') return below;
  const isFixed = isTuple(type) || traitsOf(type).container === 'tuple' || traitsOf(type).class?.isFrozen;
  return isFixed && below === 0 ? 0 : below + 1;
}

/** Equal for types that lower alike. */
export function keyOf(type: Type): string {
  const { isNever, intBound, isNatural, mayBeSubclass, class: tag, container, length, key } = traitsOf(type);
  const names = type.kind === 'record' ? JSON.stringify([...type.fields.keys()]) : [...absencesOf(type)].sort();
  const traits = [isNever || '', intBound, isNatural || '', mayBeSubclass || '', tag?.location, tag?.name, container];
  return `${type.kind}(${[...traits, length, key && keyOf(key), names, ...partsOf(type).map(keyOf)]})`;
}

export function nameOf(type: Type): string {
  const { class: tag, container, isNever: never } = traitsOf(type);
  if (type.kind === 'optional') return isNever(type.inner) ? 'None' : `${nameOf(type.inner)} | None`;
  if (type.kind === 'array') return `${container ?? 'list'}[${nameOf(type.element)}]`;
  if (type.kind === 'record') return tag?.name ?? container ?? 'tuple';
  return tag?.name ?? (never ? '...' : type.kind.replace('string', 'str'));
}

export function isImmutable(type: Type): boolean {
  return mutableDepth(type) === 0;
}
