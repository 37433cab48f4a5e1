export { Checker, type CheckOptions, type CheckReport, checkCalls } from './checker.js';
export type { UserFunction } from './compile/scope.js';
export { Expressions } from './expressions.js';
export { compareWithRecord } from './recheck.js';
