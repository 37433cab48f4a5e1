// What the recorder and the reader agree on, beyond the format of a call.

/** The environment variable that names the folder to record into. */
export const TRACE_DIR_VARIABLE = 'ISL_TRACE_DIR';

/** Why a call could not be written truthfully. The line `{"v":1,"unrecorded":REASON}` stands in for it. */
export type UnrecordedReason = 'input' | 'error' | 'thenable';
