import type { SourceLocation } from '@isl-lang/evidence';
import type { Value } from '@isl-lang/input-gen/internal/values';
import type { Item, Part } from './diff/items.js';
import type { Storage } from './files/storage.js';
import type { Expr, Fault, Site, Unit, Variable } from './ir/program.js';
import type { Data, Type } from './ir/types.js';
import type { Unsupported } from './ir/unsupported.js';
import type { Runtime } from './trials/runtime.js';

export interface SourceFile {
  /** As results show it: relative to the project, with `/`. */
  file: string;
  /** Absolute. */
  location: string;
  /** Without a byte-order mark. */
  text: string;
}

export interface Module {
  /** Every function that has a name, at any depth, in the order of the source. */
  units: readonly Unit[];
  /** Every comment, so that a directive that belongs to nothing is noticed. */
  comments: readonly Site[];
  /** Its top level, in pieces. Without them, `isl diff` takes no function for unchanged. */
  items?(): readonly Item[];
  /** What `isl diff` compares beside the functions, where the items are too coarse for that. */
  parts?(): readonly Part[];
  /** Why loading it would fail, as far as reading shows. None of its functions is then in the subset. */
  loadFault?: Unsupported;
  /** If there is one, the rest is not used. */
  syntaxError?: { message: string; location: SourceLocation };
}

/** Reads the file at an absolute path, if there is one. */
export type ReadSource = (location: string) => SourceFile | undefined;

/** All that a front end may know of the files around its own. */
export interface Files extends Pick<Storage, 'realPathOf'> {
  read: ReadSource;
}

/** Serves one run. It reads each file once, so that a function is the same `Unit` wherever it is imported. */
export interface FrontEnd {
  moduleOf(source: SourceFile): Module;
}

/** Where contracts, and the operations on text, follow the language. */
export interface Dialect {
  /** What `/` and `%` do to two ints. */
  division: 'truncates' | 'gives a float';
  remainder: 'truncates' | 'floors';
  /** Whether a plain number, such as a length, is a float. */
  numbersAreFloats: boolean;
  negativeIndexes: boolean;
  textUnit: 'utf-16' | 'code point';
  /** No array or text is longer. */
  maxLength: bigint;
  /** For a value that is modelled as a text but equals none, what it is a member of. */
  enumOf?(type: Type): object | undefined;
  /** Whether a type declares fields that its model lacks. */
  hasOmissions?(type: Type): boolean;
  /** How a suggested `requires` is spelt. */
  spelling: { and: string; notEqual: string; null: string; length(of: string): string; isFinite(of: string): string };
}

export interface Invocation {
  unit: Unit;
  args: readonly Data[];
}

/** What the real code did. */
export type Outcome =
  | { kind: 'returned'; value: Data }
  | { kind: 'threw'; exception: string; message: string; code?: string }
  /** The language's own error, or a bad index that it lets pass. */
  | { kind: 'faulted'; fault: Fault; message: string }
  /** It ran out of time, stack or memory, or its file could not be loaded. */
  | { kind: 'failed'; reason: string }
  /** The language's toolchain is not installed. */
  | { kind: 'unavailable'; reason: string };

/** A counterexample, to be written as a test. A call that ends in an explicit rejection passes it. */
export interface Regression {
  unit: Unit;
  title: string;
  /** `drawn` is the same value, where the variable's type does not say how to write it. */
  given: readonly { variable: Variable; value: Data; drawn?: Value }[];
  /** In order. An argument reads `given` and the earlier results. None may fault. */
  calls: readonly { result: Variable; args: readonly Expr[] }[];
  /** What must then be true. It has no loop, but may call functions of the program. */
  claim?: Expr;
  /** A rejection fails it. */
  mustReturn?: boolean;
}

/** All that a language adds. */
export interface Language {
  name: string;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  dialect: Dialect;
  /** Loads the parser. */
  open(files: Files): Promise<FrontEnd>;
  /** Runs functions of one file in a child process, each for at most `timeout` milliseconds. It never rejects. */
  replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]>;
  /** For a language whose functions can be called without a build, whether or not they are in the subset. */
  runtime?(): Promise<Runtime>;
  /** The text of a test file that will lie at the absolute path `location`. */
  writeTests(location: string, tests: readonly (Regression & { source: SourceFile })[]): Promise<string>;
}
