import type { AsyncLocalStorage } from 'node:async_hooks';
import type * as fs from 'node:fs';

/** A call between its start and its end. */
export interface Flight {
  /** The calls that this one was made from, and that were in flight when it began. */
  ancestors: Flight[];
  overlapped: boolean;
  logs: string[];
}

/** What the running code was started by. `muted` is set while that is the recorder itself. */
export interface Context {
  flight: Flight | undefined;
  muted: boolean;
}

export interface Settled {
  how: 'returned' | 'thrown';
  value: unknown;
}

interface ConsoleHook {
  target: Record<string, unknown>;
  method: string;
  original: unknown;
  hook: unknown;
}

/** What all copies of the recorder in one realm have in common. */
interface Shared {
  fs: Pick<typeof fs, 'openSync' | 'writeSync' | 'closeSync' | 'mkdirSync' | 'unlinkSync' | 'constants'>;
  context: AsyncLocalStorage<Context>;
  inFlight: Set<Flight>;
  /** The calls in flight that nothing has overlapped yet. */
  undisturbed: Set<Flight>;
  flightsBegun: number;
  /** Promises that have a handler besides the recorder's. */
  handled: WeakSet<object>;
  listenersOf: WeakMap<object, ((settled: Settled) => void)[]>;
  consoleHooks: ConsoleHook[];
  consoleLines: number;
  hasLogSink: boolean;
  firstFolder?: { given: string; resolved: string };
}

const KEY = Symbol.for('isl.recorder.v1');

// Built-ins come from `getBuiltinModule`, which module mocks do not reach, and are copied before a test can spy on them.
function createShared(): Shared {
  const { openSync, writeSync, closeSync, mkdirSync, unlinkSync, constants } = process.getBuiltinModule('node:fs');
  return {
    fs: { openSync, writeSync, closeSync, mkdirSync, unlinkSync, constants },
    context: new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage)(),
    inFlight: new Set(),
    undisturbed: new Set(),
    flightsBegun: 0,
    handled: new WeakSet(),
    listenersOf: new WeakMap(),
    consoleHooks: [],
    consoleLines: 0,
    hasLogSink: false,
  };
}

export function sharedIfCreated(): Shared | undefined {
  return (globalThis as { [KEY]?: Shared })[KEY];
}

export function shared(): Shared {
  const existing = sharedIfCreated();
  if (existing) return existing;
  const created = createShared();
  Object.defineProperty(globalThis, KEY, { value: created, configurable: true });
  return created;
}
