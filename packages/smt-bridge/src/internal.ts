// For the other packages of isl. It may change in any release.
export { type CacheOptions, withCache } from './cache/cached-solver.js';
export { filesOfRecords, proofIndexSchema } from './records/files.js';
export { recheckRecords } from './records/recheck.js';
export type { QueryRecord } from './records/record.js';
export { MAX_SCRIPT_SIZE } from './smtlib/script/read-script.js';
export { clauseOfScript } from './solver/script-clause.js';
export { canInputsMeet, findInputs, type InputGoal } from './spec/inputs.js';
export { witnessText } from './spec/witness.js';
