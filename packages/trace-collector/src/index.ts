export { TRACE_DIR_VARIABLE } from './protocol.js';
export { type ReadTracesOptions, readTraces } from './reader/read-traces.js';
export { logSink, type RecordOptions, record } from './record.js';
