export { Checker, type CheckOptions, type CheckReport, checkCalls } from './checker.js';
export type { UserFunction } from './compile/scope.js';
