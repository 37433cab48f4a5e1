export { createSolver } from '@isl-lang/smt-bridge';
export { CodeDiffer, type DifferOptions, type DiffReport } from './diff/differ.js';
export { SOURCE_EXTENSIONS } from './project.js';
export { CodeProver, type FileReport, type ProverOptions } from './prover.js';
