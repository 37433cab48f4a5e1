import { encodeValue, type Json, type JsonObject } from '@isl-lang/evidence/internal/values';
import type { Subject } from './options.js';
import { isPlainPromise, isThenable } from './thenables.js';

/** Empty when no state was asked for. */
export interface StateReading {
  rows?: JsonObject;
  problem?: string;
}

const EXAMPLE = 'such as { Account: accounts }';
const NEEDS_ASYNC =
  'state is async but the recorded function is not declared async; ' +
  'record an async function, such as async (...args) => fn(...args), or read the state synchronously';

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function threw(thrown: unknown): StateReading {
  const message = typeof thrown === 'string' ? thrown : (thrown as Partial<Error> | undefined)?.message;
  const detail = typeof message === 'string' ? ` (${message})` : '';
  return { problem: `state threw${detail}; make it return the rows for every input, valid or not` };
}

function encodeState(state: unknown): StateReading {
  if (kindOf(state) !== 'Object') return { problem: `state must return rows by entity name, ${EXAMPLE}` };
  const entities: [string, Json][] = [];
  for (const [entity, rows] of Object.entries(state as object)) {
    if (!isIterable(rows)) {
      const fix = 'give an array, a Map or a Set: [row] for one row, Object.values(rows) for rows by id';
      return { problem: `state gave no list of rows for ${entity}; ${fix}` };
    }
    entities.push([
      entity,
      encodeValue([...(kindOf(rows) === 'Map' ? (rows as Map<unknown, unknown>).values() : rows)]),
    ]);
  }
  return { rows: Object.fromEntries(entities) };
}

async function awaitState(pending: unknown): Promise<StateReading> {
  try {
    const state = await pending;
    if (kindOf(state) !== 'Object') return encodeState(state);
    const entities = Object.entries(state as object).map(async ([entity, rows]) => [entity, await rows]);
    return encodeState(Object.fromEntries(await Promise.all(entities)));
  } catch (thrown) {
    return threw(thrown);
  }
}

/** Never throws or rejects. A promise comes back only if the recorded function is async. */
export function readState({ fn, options }: Subject, args: unknown[]): StateReading | Promise<StateReading> {
  if (!options.state) return {};
  try {
    const state = options.state(...args);
    const pending = [state, ...(kindOf(state) === 'Object' ? Object.values(state) : [])].filter(isThenable);
    if (pending.length === 0) return encodeState(state);
    if (kindOf(fn) === 'AsyncFunction') return awaitState(state);
    for (const abandoned of pending.filter(isPlainPromise)) abandoned.catch(() => undefined);
    return { problem: NEEDS_ASYNC };
  } catch (thrown) {
    return threw(thrown);
  }
}
