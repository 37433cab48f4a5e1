export { type CacheOptions, withCache } from './cache/cached-solver.js';
export { checkProof, type ProofCheck } from './kernel/check-proof.js';
export { filesOfRecords, proofIndexSchema } from './records/files.js';
export { recheckRecords } from './records/recheck.js';
export type { QueryRecord } from './records/record.js';
export { MAX_SCRIPT_SIZE } from './smtlib/script/read-script.js';
export { createSolver } from './solver/create.js';
export { clauseOfScript } from './solver/script-clause.js';
export type {
  Answer,
  Model,
  Query,
  Rational,
  ScriptAnswer,
  ScriptSolver,
  Solver,
  SolverOptions,
  ValueOf,
} from './solver/types.js';
export { type Examination, type ExamineOptions, examineSpec } from './spec/examine.js';
export { canInputsMeet, findInputs, type InputGoal } from './spec/inputs.js';
export { type Comparison, compareClauses } from './spec/strength.js';
export { type Witness, witnessText } from './spec/witness.js';
export * as smt from './terms/index.js';
export type { ArraySort, BitVecSort, BoolSort, FloatSort, IntSort, RealSort, Sort, StringSort } from './terms/sorts.js';
export type { Formula, Term } from './terms/term.js';
