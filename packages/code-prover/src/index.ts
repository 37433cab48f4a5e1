export { createSolver } from '@isl-lang/smt-bridge';
export { CodeDiffer, type DifferOptions, type DiffReport } from './diff/differ.js';
export { mayHoldDirective } from './files/marked.js';
export { searchFolder } from './files/search.js';
export { SOURCE_EXTENSIONS } from './project.js';
export { CodeProver, type FileReport, type ProverOptions } from './prover.js';
export { type ContractPart, type ContractReading, readContracts } from './seal/read-contracts.js';
