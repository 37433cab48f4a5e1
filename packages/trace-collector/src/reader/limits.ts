export const DEFAULT_MAX_EVENTS = 10_000;
export const MAX_TEXT_MIB = 64;
/** Of one line, or of one `.json` file. */
export const MAX_TEXT_BYTES = MAX_TEXT_MIB * 1024 * 1024;
/** `JSON.parse` has no limit of its own, and runs out of memory instead. */
export const MAX_NESTING = 1_000_000;
export const MAX_LISTED_ERRORS = 20;
