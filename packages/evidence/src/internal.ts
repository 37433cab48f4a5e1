// For the other packages of isl. It may change in any release.
export { type ClauseCounts, countClauses, unreadClause } from './clause.js';
export { ignoredEpoch, now } from './clock.js';
export { messageOf } from './errors.js';
export { reportOnFold, SILENT_LOG } from './fold/report.js';
export type { FoldSummary } from './fold/summary.js';
export { inSpecOrder } from './order.js';
export { spellingsOf } from './secret-index.js';
export { shardPositionSchema } from './shard.js';
export { requireChecked, requireLevel } from './standards.js';
export { NO_TESTS } from './tests.js';
export { warnOfUnusedWaivers } from './waivers.js';
export { plural } from './wording.js';
