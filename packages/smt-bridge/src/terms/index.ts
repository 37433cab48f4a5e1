export { add, div, divide, floor, ge, gt, int, le, lt, mod, mul, neg, real, sub, toReal } from './arithmetic.js';
export { array } from './arrays.js';
export { bv } from './bit-vectors.js';
export { and, bool, eq, exists, FALSE, forall, implies, ite, not, or, TRUE, uninterpreted, variable } from './core.js';
export { fp } from './floats.js';
export { arraySort, BOOL, bitVecSort, FLOAT64, INT, REAL, STRING } from './sorts.js';
export { str } from './strings.js';
