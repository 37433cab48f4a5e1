export type { CodeOptions } from './child/run-search.js';
export { type GenerateOptions, type Generation, generateCalls } from './generate.js';
export { type TestSource, type TestSourceOptions, testSourceFor } from './write/write-tests.js';
