import type { TraceFolder } from './trace-folder.js';

export type AnyFunction = (...args: never[]) => unknown;

type Awaitable<T> = T | PromiseLike<T>;
type Rows = Iterable<unknown> & object;

/** An error code, or an object such as an `Error` that holds one. */
type Failure = string | number | object;

export interface RecordOptions<F extends AnyFunction> {
  /** The rows of each entity, read before and after the call. May be async if the recorded function is. */
  state?: (...args: Parameters<F>) => Awaitable<Record<string, Awaitable<Rows>>>;
  /** Names for positional arguments, or a function of the arguments. Default: the single object argument. */
  input?: readonly string[] | ((...args: Parameters<F>) => object);
  /**
   * `'result'` reads `{ ok: false, error }` returns as failures. A function gets what was returned or thrown and gives
   * its error code. With no code, a return is a success and a throw has its own `code` or name.
   */
  error?:
    | 'result'
    | ((outcome: Awaited<ReturnType<F>>, how: 'returned' | 'thrown') => Failure | false | null | undefined);
  /** Maps what a successful call returned to the result that the spec describes. */
  result?: (returned: Awaited<ReturnType<F>>) => unknown;
  /** Tells same-named behaviors of two specs apart. */
  domain?: string;
}

/** A function under recording. */
export interface Subject {
  behavior: string;
  fn: AnyFunction;
  options: RecordOptions<(...args: unknown[]) => unknown>;
  folder: Pick<TraceFolder, 'append' | 'markUnrecorded'>;
}
