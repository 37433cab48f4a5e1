import { createBank } from '../src/bank.js';

export const isl = { reset: () => createBank({ ann: 100, bob: 20 }) };
