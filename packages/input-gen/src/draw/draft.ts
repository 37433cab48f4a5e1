import * as fc from 'fast-check';
import type { Pool } from './pool.js';

/** What is known only when a call is about to be made. */
export interface Occasion {
  now: number;
  pool?: Pool;
}

/** A part of a drawn value that waits for its occasion, such as "a minute from now" or "some account's id". */
export class Deferred {
  constructor(readonly settle: (occasion: Occasion) => unknown) {}
}

export type Fields = Record<string, unknown>;

/** Jest runs tests in a realm of their own, where `Object.prototype` is another object. */
export function isFields(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A new copy, with nothing deferred. A field that is `undefined` is left out. */
export function realize(draft: unknown, occasion: Occasion): unknown {
  if (draft instanceof Deferred) return realize(draft.settle(occasion), occasion);
  if (Array.isArray(draft)) return draft.map((item) => realize(item, occasion) ?? null);
  if (draft instanceof Date) return new Date(draft.getTime());
  if (!isFields(draft)) return draft;
  const fields = Object.entries(draft).map(([name, field]) => [name, realize(field, occasion)]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

/** `over` wins, field by field at any depth. */
export function overlay(under: unknown, over: unknown): unknown {
  if (Array.isArray(over) && Array.isArray(under)) return over.map((item, at) => overlay(under[at] ?? under[0], item));
  if (!isFields(under) || !isFields(over)) return over;
  const laid = Object.entries(over).map(([name, field]) => [name, overlay(under[name], field)]);
  return { ...under, ...Object.fromEntries(laid) };
}

/** A filter goes on until it finds a value, so it needs this many hits in a trial. */
export const HITS_TO_FILTER = 8;

/** Always the same, so that the seed of a run decides only what the run draws. */
export function trial<Item>(from: fc.Arbitrary<Item>, size: number): Item[] {
  return fc.sample(from, { numRuns: size, seed: 1, unbiased: true });
}

/** The values that pass, or nothing if a trial finds none. Unlike a filter, it cannot starve. */
export function narrowed<Item>(
  from: fc.Arbitrary<Item>,
  passes: (item: Item) => boolean,
): fc.Arbitrary<Item> | undefined {
  if (trial(from, 2 * HITS_TO_FILTER).filter(passes).length >= HITS_TO_FILTER) return from.filter(passes);
  const hits = trial(from, 200).filter(passes);
  if (hits.length >= HITS_TO_FILTER) return from.filter(passes);
  return hits.length > 0 ? fc.constantFrom(...hits) : undefined;
}
