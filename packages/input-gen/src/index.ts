export { type GenerateOptions, type Generation, generateCalls } from './generate.js';
export type { Constants } from './scalars.js';
