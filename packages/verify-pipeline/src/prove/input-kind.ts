import type { CodeProver } from '@isl-lang/code-prover';
import type { ClauseResult, PipelineError } from '@isl-lang/evidence';
import { unreadClause } from '@isl-lang/evidence/internal';
import type { ScriptSolver } from '@isl-lang/smt-bridge';
import type { QueryRecord } from '@isl-lang/smt-bridge/internal';

export interface Input {
  /** As results show it: relative to the project, with `/`. */
  file: string;
  /** Absolute. */
  location: string;
  /** False if it was found in a folder. */
  isNamed: boolean;
}

/** A clause, and what a solver was asked about it. */
export interface Finding {
  clause: ClauseResult;
  queries?: Omit<QueryRecord, 'clauseIds'>[];
  /** It is a clause of a spec, and has the id that it has on traces. */
  isOfSpec?: boolean;
}

export interface InputReport {
  findings: Finding[];
  errors: PipelineError[];
}

/** What the inputs of one run share. Neither starts anything until it is used. */
export interface Provers {
  solver: ScriptSolver;
  code: CodeProver;
}

/** One kind of file that `prove` takes. */
export interface InputKind {
  /** In lower case, with the dot. */
  extensions: readonly string[];
  filesAtOnce: number;
  prove(input: Input, provers: Provers): Promise<InputReport>;
}

export function unread(file: string, reason: string, suggestion: string): Finding {
  return { clause: unreadClause(file, reason, suggestion) };
}
