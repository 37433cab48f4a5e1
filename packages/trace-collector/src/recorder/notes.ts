import type { AnyFunction, Subject } from './options.js';

type Recordings = Map<string, Subject['options']>;

/** Shared by all copies of the recorder, since generated tests bring their own. */
const KEY = Symbol.for('isl.recorded.v1');

function notes(): WeakMap<AnyFunction, Recordings> {
  const realm = globalThis as { [KEY]?: WeakMap<AnyFunction, Recordings> };
  const known = realm[KEY] ?? new WeakMap<AnyFunction, Recordings>();
  if (!realm[KEY]) Reflect.defineProperty(realm, KEY, { value: known, configurable: true });
  return known;
}

export function noteRecorded<F extends AnyFunction>(fn: F, behavior: string, options: Subject['options']): F {
  if (typeof fn === 'function') notes().set(fn, (notes().get(fn) ?? new Map()).set(behavior, options));
  return fn;
}

/** For a function that `record` returned, in a run or outside one: its options, by behavior. */
export function recordingsOf(fn: AnyFunction): ReadonlyMap<string, Subject['options']> {
  return notes().get(fn) ?? new Map();
}
