import type { JsonObject } from '@isl-lang/evidence';
import type { ArraySort, Sort } from '../terms/sorts.js';
import type { Formula, Term } from '../terms/term.js';

/** In lowest terms, with a positive denominator. */
export interface Rational {
  numerator: bigint;
  denominator: bigint;
}

/** What has no exact form here, such as an irrational root or an array given by a formula. */
export interface Unreadable {
  smtlib: string;
}

export interface ArrayValue<Index, Element> {
  entries: [Index, Element][];
  otherwise: Element;
}

/** A bit-vector is read as unsigned. */
export type ValueOf<S extends Sort> =
  S extends ArraySort<infer Index, infer Element>
    ? ArrayValue<ValueOf<Index>, ValueOf<Element>> | Unreadable
    : {
        Bool: boolean;
        Int: bigint;
        BitVec: bigint;
        Float64: number;
        String: string;
        Real: Rational | Unreadable;
        Array: never;
      }[S['kind']];

export interface Query {
  assertions: readonly Formula[];
  /** The terms that a model is to give values for. Default: every variable. */
  values?: readonly Term[];
  /** Asks for a proof of `unsat`, and has the kernel check it. */
  proof?: boolean;
}

export interface Model {
  /** Throws for a term that the query did not ask for. */
  get<S extends Sort>(term: Term<S>): ValueOf<S>;
}

export type Answer = { /** The query, as a script that any solver can run. */ script: string } & (
  | { status: 'sat'; model: Model }
  | {
      status: 'unsat';
      proof?: string;
      proofCheck?: { steps: number; trusted: number };
      /** Why there is no `proofCheck`, although a proof was asked for. */
      unchecked?: string;
    }
  /** Also when the solver is missing, crashes, reports an error, or gives a proof that the kernel rejects. */
  | { status: 'unknown'; category: 'timeout' | 'smt_unknown'; reason: string; suggestion: string }
);

export interface SolverOptions {
  /** Default: `z3`. */
  solver?: 'z3' | 'cvc5';
  /** The solver's program. Without it, `z3` is the built-in one and `cvc5` is looked for on the PATH. */
  solverPath?: string;
  /** The milliseconds that one query may take. */
  timeout?: number;
}

/** Starts nothing until it is first used. Queries may be asked at the same time, and none rejects. */
export interface Solver {
  check(query: Query): Promise<Answer>;
  close(): Promise<void>;
}

export interface Place {
  line: number;
  column: number;
}

/** `place` is that of what was refused or caused an error, and otherwise that of the `check-sat`. */
export type ScriptAnswer = {
  place: Place;
  /** There is no answer because the script or the solver is at fault, not because the query is hard. */
  isFailure?: true;
} & (
  | Exclude<Answer, { status: 'sat' }>
  | { status: 'sat'; script: string /** The declared names, with values as results hold them. */; model: JsonObject }
  | { status: 'refused'; reason: string; suggestion: string }
);

export interface ScriptSolver extends Solver {
  /** Decides SMT-LIB text that need not be trusted: only declarations, definitions and assertions are passed on. */
  checkScript(source: string, options?: Pick<Query, 'proof'>): Promise<ScriptAnswer>;
}
