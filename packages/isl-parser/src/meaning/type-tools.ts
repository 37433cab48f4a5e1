import type { Field, RecordType, Type } from './model.js';

export const ANY: Type = { kind: 'any' };
export const STRING: Type = { kind: 'string' };
export const INT: Type = { kind: 'int' };
export const DECIMAL: Type = { kind: 'decimal' };
export const BOOLEAN: Type = { kind: 'boolean' };
export const TIMESTAMP: Type = { kind: 'timestamp' };
export const DURATION: Type = { kind: 'duration' };
export const NULL: Type = { kind: 'null' };

export function listOf(element: Type): Type {
  return { kind: 'list', element, isSet: false };
}

/** The type without its `?` and its constraints. */
export function coreOf(type: Type): Type {
  if (type.kind === 'optional') return coreOf(type.inner);
  return type.kind === 'refined' ? coreOf(type.base) : type;
}

export function isOptional(type: Type): boolean {
  return type.kind === 'refined' ? isOptional(type.base) : type.kind === 'optional' || type.kind === 'null';
}

export function hasConstraints(type: Type): boolean {
  if (type.kind === 'optional') return hasConstraints(type.inner);
  return (
    type.kind === 'refined' && (type.constraints.length > 0 || type.invariants.length > 0 || hasConstraints(type.base))
  );
}

export function elementOf(type: Type): Type {
  const core = coreOf(type);
  return core.kind === 'list' ? core.element : ANY;
}

export function isMarkedSecret(type: Type): boolean {
  if (type.kind === 'refined') return type.flags.has('secret') || isMarkedSecret(type.base);
  if (type.kind === 'optional') return isMarkedSecret(type.inner);
  if (type.kind === 'union') return type.options.some(isMarkedSecret);
  if (type.kind === 'map') return isMarkedSecret(type.key) || isMarkedSecret(type.value);
  return type.kind === 'list' && isMarkedSecret(type.element);
}

/** The field that tells the rows of an entity apart: `id`, or else its only unique field. */
export function identityOf({ fields }: RecordType): Field | undefined {
  const unique = [...fields.values()].filter(({ flags }) => flags.has('unique'));
  return fields.get('id') ?? (unique.length === 1 ? unique[0] : undefined);
}

export type Family = 'text' | 'number' | 'Boolean' | 'timestamp' | 'duration' | 'list' | 'record';

/** Values of different families cannot be compared. Nothing is returned where the type does not tell. */
export function familyOf(type: Type): Family | undefined {
  const core = coreOf(type);
  switch (core.kind) {
    case 'string':
      return 'text';
    case 'int':
    case 'decimal':
      return 'number';
    case 'boolean':
      return 'Boolean';
    case 'enum':
      return [...core.members.values()].every((value) => typeof value === 'string') ? 'text' : undefined;
    case 'timestamp':
    case 'duration':
    case 'list':
    case 'record':
      return core.kind;
    default:
      return undefined;
  }
}
