import { createBank } from '../src/bank.js';
import { move } from './move.js';

export const isl = { reset: () => createBank({ ann: 100, bob: 20 }, move) };
