// For the other packages of isl. It may change in any release.
export { Expressions } from './expressions.js';
export { compareWithRecord } from './recheck.js';
