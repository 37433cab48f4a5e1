export { SOURCE_EXTENSIONS } from './project.js';
export { CodeProver, type FileReport, type ProverOptions } from './prover.js';
