// For the other packages of isl. It may change in any release.
export { captureCall } from './capture.js';
export { nameTraceFiles } from './name-files.js';
export { type ReadValuesOptions, readTraceValues } from './reader/read-trace-values.js';
export { recordingsOf } from './recorder/notes.js';
