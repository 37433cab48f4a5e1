const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The only commands of a script that a solver sees, besides `set-logic` and `check-sat`. */
export const PASSED = words(`
  assert declare-const declare-fun declare-sort declare-datatype declare-datatypes
  define-const define-fun define-fun-rec define-funs-rec define-sort`);

/** They change no answer, and are left out. */
export const IGNORED = words(`
  set-info get-model get-value get-proof get-unsat-core get-unsat-assumptions
  get-assignment get-assertions get-info get-option`);

/** They change neither the meaning of a script nor where output goes, and are left out too. */
export const HARMLESS_OPTIONS = words(`
  :produce-models :produce-proofs :produce-unsat-cores :produce-unsat-assumptions :produce-assignments
  :produce-assertions :interactive-mode :incremental :global-declarations :print-success :verbosity
  :random-seed :smt.random_seed :smt.random-seed :sat.random_seed :timeout :rlimit :reproducible-resource-limit
  :model :model.completion :model.compact :model_validate :proof :unsat_core :auto_config :auto-config
  :smt.auto_config :smt.auto-config :smt.mbqi :smt.arith.solver :strings-exp :pp.decimal :pp.bv_literals :pp.bv-literals`);

/** With one of these redefined, a script would not say what it seems to say. */
export const BUILT_IN_NAMES = words('true false not and or xor => = distinct ite + - * / < <= > >=');

const ONE_QUESTION = 'a script asks one question: put each in a file of its own, ending in (check-sat)';

export function adviceOn(command: string): string {
  if (/^(push|pop|reset|reset-assertions|check-sat)$/.test(command)) return ONE_QUESTION;
  if (command === 'check-sat-assuming') return 'assert the assumptions, and use (check-sat)';
  if (command === 'check-sat-using') return 'use (check-sat)';
  return 'remove it; a script may declare, define and assert, and then ask (check-sat) once';
}
