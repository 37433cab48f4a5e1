import { type Absence, optional, type RecordType, type Scalar, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { arrayOf, innerOf, NEVER, spell } from './shapes.js';

/** Declared fields that are not modelled, with the reason. A function that leaves them alone can still be proved. */
const omissions = new WeakMap<Type, ReadonlyMap<string, Unsupported>>();

export function omittedFrom(type: Type): ReadonlyMap<string, Unsupported> {
  return omissions.get(type) ?? new Map();
}

export function hasOmissions(type: Type): boolean {
  if (type.kind === 'record') return omittedFrom(type).size > 0 || [...type.fields.values()].some(hasOmissions);
  return type.kind === 'array' ? hasOmissions(type.element) : type.kind === 'optional' && hasOmissions(type.inner);
}

export function recordOf(
  members: Iterable<readonly [string, Type | Unsupported]>,
  variants?: RecordType[],
): RecordType {
  const [fields, omitted] = [new Map<string, Type>(), new Map<string, Unsupported>()];
  for (const [name, type] of new Map(members)) {
    if (type instanceof Unsupported) omitted.set(name, type);
    else fields.set(name, type);
  }
  const record: RecordType = { kind: 'record', fields, ...(variants && { variants }) };
  omissions.set(record, omitted);
  return record;
}

export function membersOf(type: RecordType): [string, Type | Unsupported][] {
  return [...type.fields, ...omittedFrom(type)];
}

export function orRefusal(compute: () => Type): Type | Unsupported {
  try {
    return compute();
  } catch (thrown) {
    if (thrown instanceof Unsupported) return thrown;
    throw thrown;
  }
}

export function literalsOf(type: Type): readonly Scalar[] | undefined {
  if (type === NEVER) return [];
  return 'oneOf' in type ? type.oneOf : undefined;
}

/** The values of `own`, in the shape that they have among those of `shared`. */
function within(own: Type, shared: Type): Type {
  if (own.kind === 'optional')
    return { ...own, inner: own.inner === NEVER ? innerOf(shared) : within(own.inner, shared) };
  const wide = innerOf(shared);
  if (own.kind === 'record' && wide.kind === 'record' && wide.variants && own !== wide)
    return recordOf(
      membersOf(wide),
      (own.variants ?? [own]).map((variant) => variantOf(variant, wide)),
    );
  if (own.kind !== 'array' || wide.kind !== 'array') return own;
  const element = own.element === NEVER ? wide.element : within(own.element, wide.element);
  return arrayOf(wide.element.kind === 'optional' ? optional(element) : element);
}

function variantOf({ fields }: RecordType, union: RecordType): RecordType {
  const kept = [...fields].filter(([name]) => union.fields.has(name));
  return recordOf(kept.map(([name, type]) => [name, within(type, union.fields.get(name) as Type)]));
}

function unionOfRecords(records: RecordType[]): Type {
  const variants = records.flatMap((record) => record.variants ?? [record]);
  const names = new Set(variants.flatMap(membersOf).map(([name]) => name));
  const members = [...names].map((name): [string, Type | Unsupported] => {
    const omitted = variants.map((variant) => omittedFrom(variant).get(name)).find(Boolean);
    const types = variants.map(({ fields }) => fields.get(name) ?? optional(NEVER, 'undefined'));
    return [name, omitted ?? orRefusal(() => unionOf(types))];
  });
  const union = recordOf(members);
  return recordOf(
    members,
    variants.map((variant) => variantOf(variant, union)),
  );
}

function unionOfPresent(types: Type[]): Type {
  const [first = NEVER] = types;
  if (types.length <= 1) return first;
  if (types.some((type) => type.kind !== first.kind || (type.kind === 'record' && type.isTuple))) {
    const suggestion = 'give it one type, which may be optional, or use objects with a field that tells them apart';
    throw new Unsupported(`the union ${[...new Set(types.map(spell))].join(' | ')}`, undefined, suggestion);
  }
  if (first.kind === 'record') return unionOfRecords(types as RecordType[]);
  if (first.kind === 'array') return arrayOf(unionOf(types.map((type) => (type as typeof first).element)));
  const literals = types.map(literalsOf);
  const kind = first.kind as 'string';
  return literals.includes(undefined) ? { kind } : { kind, oneOf: [...new Set(literals.flat() as Scalar[])] };
}

/** The type of an annotation `A | B`, which admits no value that neither does. */
export function unionOf(types: readonly Type[]): Type {
  const absences = new Set<Absence>(types.flatMap((type) => (type.kind === 'optional' ? type.absences : [])));
  const present = unionOfPresent([...new Set(types.map(innerOf))].filter((type) => type !== NEVER));
  if (absences.size > 0 && present === NEVER)
    return { kind: 'optional', inner: NEVER, absences: [...absences], isAlwaysAbsent: true };
  return absences.size > 0 ? optional(present, ...absences) : present;
}

export function intersectionOf(types: readonly Type[]): Type {
  // A brand, as in `number & { brand: 'cents' }`, exists only for the type checker.
  const [branded, ...others] = types.filter(({ kind }) => kind !== 'record');
  if (branded && others.length === 0 && !/optional|array/.test(branded.kind)) return branded;
  if (branded) throw new Unsupported(`the intersection ${types.map(spell).join(' & ')}`);
  const records = types as RecordType[];
  const at = records.findIndex(({ variants }) => variants);
  const variants = records[at]?.variants;
  if (variants) {
    const omitted = [...omittedFrom(records[at] as Type)];
    const completed = variants.map((variant) => recordOf([...variant.fields, ...omitted]));
    return unionOf(completed.map((variant) => intersectionOf(records.with(at, variant))));
  }
  const members = new Map<string, Type | Unsupported>();
  for (const [name, type] of records.flatMap(membersOf))
    members.set(name, members.has(name) ? new Unsupported('a field that both sides of & declare') : type);
  return recordOf(members);
}
