// For the other packages of isl. It may change in any release.
export { mayHoldDirective } from './files/marked.js';
export { type FilePair, filePairs, kindAt } from './files/pairs.js';
export { searchFolder } from './files/search.js';
export { type ContractPart, type ContractReading, readContracts } from './seal/read-contracts.js';
export { joinWithTraces } from './spec/join.js';
