import type { Type } from '../../../ir/types.js';

/** The part of an object that a proof relies on. A key that is not given may be any. */
export interface Reach {
  /** Whether writing this key would change that part. */
  guards(key?: string): boolean;
  /** What can be changed through the value of this key. */
  part(key?: string): Reach | undefined;
  /** Whether its methods are those of an array, a set or a map, so that an unknown one may change it. */
  isData: boolean;
}

function anyOf(parts: (Reach | undefined)[]): Reach | undefined {
  const reaches = parts.filter((part) => part !== undefined);
  if (reaches.length <= 1) return reaches[0];
  return { guards: () => true, part: (key) => anyOf(reaches.map((reach) => reach.part(key))), isData: true };
}

/** All of a value. A scalar cannot be changed. */
export function wholeOf(type: Type): Reach | undefined {
  if (type.kind === 'optional') return wholeOf(type.inner);
  if (type.kind === 'array') return wholeList(wholeOf(type.element));
  if (type.kind !== 'record') return undefined;
  const part = (key?: string): Reach | undefined =>
    anyOf([...type.fields].map(([name, field]) => (key === undefined || key === name ? wholeOf(field) : undefined)));
  return { guards: () => true, part, isData: true };
}

export function wholeList(item: Reach | undefined): Reach {
  return { guards: () => true, part: (key) => (key === 'length' || key === 'size' ? undefined : item), isData: true };
}

/** A new list, which may itself be changed. */
export function listOf(item: Reach | undefined): Reach | undefined {
  return item && { ...wholeList(item), guards: () => false };
}

/** Only what lies at the end of a path of members. */
export function along(path: readonly string[], end: Reach | undefined): Reach | undefined {
  return path.reduceRight((inner: Reach | undefined, name): Reach => {
    const guards = (key?: string): boolean => key === undefined || key === name;
    return { guards, part: (key) => (guards(key) ? inner : undefined), isData: false };
  }, end);
}
