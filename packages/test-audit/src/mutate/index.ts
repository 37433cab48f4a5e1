export { mutate } from './mutate.js';
export type { MutateOptions } from './options.js';
