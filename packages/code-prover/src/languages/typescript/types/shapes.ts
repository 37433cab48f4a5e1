import { optional, type RecordType, type Scalar, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';

/** What `null` holds, and `[]`. No value has this type, so it fits any other. It is told by identity. */
export const NEVER: Type = { kind: 'bool' };

/** The types of object literals, whose values have no field that the type does not list. */
const exactTypes = new WeakSet<Type>();

export function exact<Shape extends Type>(type: Shape): Shape {
  exactTypes.add(type);
  return type;
}

export function isExact(type: Type): boolean {
  return exactTypes.has(type);
}

export function innerOf(type: Type): Type {
  return type.kind === 'optional' ? type.inner : type;
}

export function allowsUndefined(type: Type | undefined): boolean {
  return type?.kind === 'optional' && type.absences.includes('undefined');
}

export function arrayOf(element: Type): Type {
  return { kind: 'array', element };
}

export function tupleOf(parts: readonly Type[]): RecordType {
  return { kind: 'record', isTuple: true, fields: new Map(parts.map((part, at) => [`${at}`, part])) };
}

export function typeOfScalar(value: Scalar): Type {
  const kind = ({ boolean: 'bool', bigint: 'int', number: 'float', string: 'string' } as const)[
    typeof value as 'string'
  ];
  return { kind, oneOf: [value] };
}

/** As TypeScript spells it. */
export function spell(type: Type): string {
  if (type === NEVER) return 'never';
  if (type.kind === 'optional') return [spell(type.inner), ...type.absences].join(' | ').replace('never | ', '');
  if (type.kind === 'array') return `Array<${spell(type.element)}>`;
  if (type.kind !== 'record') return { bool: 'boolean', int: 'bigint', float: 'number', string: 'string' }[type.kind];
  return type.isTuple
    ? `[${[...type.fields.values()].map(spell).join(', ')}]`
    : `{ ${[...type.fields.keys()].join(', ')} }`;
}

function unifyRecords(a: RecordType, b: RecordType): Type | undefined {
  if (Boolean(a.isTuple) !== Boolean(b.isTuple) || (a.isTuple && a.fields.size !== b.fields.size)) return undefined;
  const fields = new Map<string, Type>();
  for (const name of new Set([...a.fields.keys(), ...b.fields.keys()])) {
    const [left, right] = [a.fields.get(name), b.fields.get(name)];
    // An object may have a field that its type does not list, so the field is not known to be undefined.
    if ((!left && !isExact(a) && !b.variants) || (!right && !isExact(b) && !a.variants)) continue;
    const missing = optional(NEVER, 'undefined');
    const type = unify(left ?? missing, right ?? missing);
    if (!type) return undefined;
    fields.set(name, type);
  }
  const staysExact = isExact(a) && isExact(b);
  const isSame = fields.size === a.fields.size && [...fields].every(([name, type]) => a.fields.get(name) === type);
  if (isSame && staysExact === isExact(a)) return a;
  const type: Type = { kind: 'record', fields, isTuple: a.isTuple };
  return staysExact ? exact(type) : type;
}

/** A type that holds the values of both. It is `a` itself if that is wide enough. */
export function unify(a: Type, b: Type): Type | undefined {
  if (a === b || b === NEVER) return a;
  if (a === NEVER) return b;
  if (a.kind === 'optional' || b.kind === 'optional') {
    const inner = unify(innerOf(a), innerOf(b));
    const absences = [a, b].flatMap((type) => (type.kind === 'optional' ? type.absences : []));
    if (a.kind === 'optional' && inner === a.inner && absences.every((one) => a.absences.includes(one))) return a;
    return inner && optional(inner, ...new Set(absences));
  }
  if (a.kind === 'array' && b.kind === 'array') {
    const element = unify(a.element, b.element);
    return element === a.element ? a : element && arrayOf(element);
  }
  if (a.kind === 'record' && b.kind === 'record') return unifyRecords(a, b);
  if (a.kind !== b.kind) return undefined;
  return 'oneOf' in a ? { kind: a.kind } : a;
}

export function unifyAll(types: readonly Type[]): Type | undefined {
  return types.reduce<Type | undefined>((all, type) => all && unify(all, type), NEVER);
}

/** Counted with every repetition, since types that hold each other twice grow exponentially. */
const MAX_PARTS = 10_000;
const sizes = new WeakMap<Type, number>();

function sizeOf(type: Type): number {
  const inner = type.kind === 'optional' ? [type.inner] : type.kind === 'array' ? [type.element] : [];
  const size =
    sizes.get(type) ??
    [...(type.kind === 'record' ? type.fields.values() : inner)].reduce((sum, part) => sum + sizeOf(part), 1);
  sizes.set(type, size);
  return size;
}

export function ensureSmall(type: Type): Type {
  if (sizeOf(type) > MAX_PARTS) throw new Unsupported(`a type of more than ${MAX_PARTS} parts`);
  return type;
}
