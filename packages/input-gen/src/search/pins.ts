import { isFields } from '../draw/draft.js';

/** A number at a path in an input. */
export interface Pin {
  path: readonly string[];
  value: number;
}

export function numbersIn(value: unknown, path: readonly string[] = []): Pin[] {
  if (typeof value === 'number') return [{ path, value }];
  if (!Array.isArray(value) && !isFields(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => numbersIn(part, [...path, key]));
}

export function pinned(whole: unknown, { path: [key, ...path], value }: Pin): unknown {
  if (key === undefined) return typeof whole === 'number' ? value : whole;
  const partAt = (part: unknown, at: string | number): unknown =>
    String(at) === key ? pinned(part, { path, value }) : part;
  if (Array.isArray(whole)) return whole.map(partAt);
  return isFields(whole)
    ? Object.fromEntries(Object.entries(whole).map(([at, part]) => [at, partAt(part, at)]))
    : whole;
}
