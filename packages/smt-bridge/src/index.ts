export { checkProof, type ProofCheck } from './kernel/check-proof.js';
export { createSolver } from './solver/create.js';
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
export { type Comparison, compareClauses } from './spec/strength.js';
export type { Witness } from './spec/witness.js';
export * as smt from './terms/index.js';
export type { ArraySort, BitVecSort, BoolSort, FloatSort, IntSort, RealSort, Sort, StringSort } from './terms/sorts.js';
export type { Formula, Term } from './terms/term.js';
