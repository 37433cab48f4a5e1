import type { Shape, Value } from '@isl-lang/input-gen/internal/values';
import type { Fault, Site, Unit } from '../ir/program.js';
import type { Data, Type } from '../ir/types.js';
import type { SourceFile } from '../language.js';
import type { Command } from '../replay/child.js';

interface Ended {
  /** As the call left them. */
  args: readonly Value[];
  /** The outcome came through a promise or a coroutine. */
  isAsync?: boolean;
}

/** What one call of the real code did. */
export type Behaviour = Finished | Setback;

export type Finished =
  | ({ kind: 'returned'; value: Value } & Ended)
  /** `fault` is set if the language raised it, and not the code. `yielded` is what a generator gave before. */
  | ({
      kind: 'threw';
      exception: string;
      bases: readonly string[];
      code?: string;
      message: string;
      fault?: Fault;
      yielded?: Value;
    } & Ended);

export type Setback =
  | { kind: 'unfinished'; limit: 'time' | 'stack' | 'memory' }
  /** The call could not be made, or was stopped. With `isFinal`, no other call can be made either. */
  | { kind: 'failed'; reason: string; isFinal?: boolean };

export interface Parameter {
  name: string;
  /** From its type, if it has one whose values can be drawn. */
  shape?: Shape;
  isOptional?: boolean;
  /** It takes the remaining arguments, each of `shape`. */
  isRest?: boolean;
  /** It can be passed only by its name. */
  isKeyword?: boolean;
  /** Its default. `value` is missing if that is not a plain value. */
  initial?: { value?: Value };
  /** The names that it is destructured into, each with its key. */
  binds?: readonly (readonly [name: string, key: string])[];
}

/** How a function is called. The object of a method is its first parameter. */
export interface Callable {
  parameters: readonly Parameter[];
  /** The arguments of the calls that comments and docstrings show. */
  examples: readonly (readonly Value[])[];
}

export function keywordsOf({ parameters }: Callable): (string | undefined)[] {
  return parameters.map(({ name, isKeyword }) => (isKeyword ? name : undefined));
}

export interface Conditions {
  /** With a far larger stack, so that only a recursion without an end runs out of it. */
  isPatient: boolean;
  /** Where the order of a set depends on a seed, this is it. */
  hashSeed: number;
}

/** What the old version did, to be written as a test of the new one. */
export interface Expectation {
  unit: Unit;
  source: SourceFile;
  title: string;
  args: readonly Value[];
  /** For each argument, the name by which the old version takes it, if it takes it only so. */
  keywords: readonly (string | undefined)[];
  expected: Finished;
  /** The positions of the arguments that the two versions leave in different states. */
  changed: readonly number[];
}

/** Sends a request to the driver, and gives its reply. */
export type Ask = <Reply>(request: object) => Promise<Reply | Setback>;

/** What a language adds so that its functions can be tried on drawn inputs. */
export interface Runtime {
  /**
   * Makes these functions of a file ready to run, with `folder` for what it writes. The command starts a driver, which
   * speaks lines of JSON on descriptor 3: `ready` or `failed` first, and then a `Behaviour` for each request.
   */
  prepare(source: SourceFile, units: readonly Unit[], folder: string): Promise<(conditions: Conditions) => Command>;
  /** How a request names the function. */
  targetOf(unit: Unit): object;
  /** Gives why the function cannot be called, or else how. `comments` are those of its file. */
  describe(unit: Unit, comments: readonly Site[], ask: Ask): Promise<Callable | string>;
  /** The real value that `data` of a parameter's `type` stands for. */
  realValueOf(data: Data, type: Type): Value;
  /** As the language would write it. */
  textOf(value: Value): string;
  writeTests(location: string, tests: readonly Expectation[]): string;
}
