import { closestName } from '@isl-lang/isl-parser/internal';
import { type Fields, isFields } from '../draw/draft.js';

type Awaitable<Value> = Value | PromiseLike<Value>;

/** What an implementation may export as `isl`, so that calls can be drawn in sequences. */
export interface Adapter {
  /** Runs before each sequence. It may return an object with the functions to call. */
  reset?(): unknown;
  /** The rows of each entity, as for `record`. */
  state?(): Awaitable<Record<string, Awaitable<Iterable<unknown> & object>>>;
  /** By behavior, inputs or parts of inputs that could not be guessed, such as a right password. */
  examples?: Record<string, readonly Record<string, unknown>[]>;
  /** By entity, what a scenario's `Entity.create(...)` does. It returns the row. */
  create?: Record<string, (fields: never) => unknown>;
  /** Stops `Date` during a sequence, and moves it on between calls. */
  fakeClock?: boolean;
}

/** A mistake in how the code is offered to isl. */
export class AdapterError extends Error {
  constructor(
    message: string,
    readonly suggestion: string,
  ) {
    super(message);
  }
}

const isFunction = (value: unknown): boolean => typeof value === 'function';
const each =
  (test: (value: unknown) => boolean) =>
  (value: unknown): boolean =>
    isFields(value) && Object.values(value).every(test);

const KEYS = new Map<string, [expected: string, test: (value: unknown) => boolean]>([
  ['reset', ['a function', isFunction]],
  ['state', ['a function', isFunction]],
  ['examples', ['lists of inputs by behavior', each((inputs) => Array.isArray(inputs) && inputs.every(isFields))]],
  ['create', ['functions by entity', each(isFunction)]],
  ['fakeClock', ['true or false', (value) => typeof value === 'boolean']],
]);

export function refuseUnknown(name: string, known: readonly string[], where: string): void {
  if (known.includes(name)) return;
  const closest = closestName(name, known);
  throw new AdapterError(
    `${where} has the unknown key '${name}'`,
    closest ? `did you mean '${closest}'?` : `use one of ${known.join(', ')}`,
  );
}

export function adapterOf(exported: Fields): Adapter {
  const given = 'isl' in exported ? exported.isl : (exported.default as Fields | undefined)?.isl;
  if (given === undefined) return {};
  if (!isFields(given))
    throw new AdapterError("the export 'isl' is not a plain object", 'write export const isl = { reset, state }');
  for (const [key, value] of Object.entries(given)) {
    refuseUnknown(key, [...KEYS.keys()], "the export 'isl'");
    const [expected, test] = KEYS.get(key) ?? [];
    if (value !== undefined && !test?.(value))
      throw new AdapterError(`isl.${key} is not of the right kind`, `give it ${expected}`);
  }
  if (given.fakeClock && !given.reset)
    throw new AdapterError('isl.fakeClock needs isl.reset', 'add reset(), so that each sequence starts at one time');
  return given;
}
