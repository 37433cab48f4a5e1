export { captureCall } from './capture.js';
export { nameTraceFiles } from './name-files.js';
export { TRACE_DIR_VARIABLE } from './protocol.js';
export { type ReadValuesOptions, readTraceValues } from './reader/read-trace-values.js';
export { type ReadTracesOptions, readTraces } from './reader/read-traces.js';
export { logSink, type RecordOptions, record } from './record.js';
export { recordingsOf } from './recorder/notes.js';
