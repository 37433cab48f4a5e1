export { type Call, type CallOrigin, callSchema, type State } from './call.js';
export {
  type ClauseCounts,
  type ClauseResult,
  type ClauseStatus,
  type Counterexample,
  clauseResultSchema,
  countClauses,
  createClauseResult,
  type UnknownCategory,
  unreadClause,
} from './clause.js';
export { ignoredEpoch, now } from './clock.js';
export {
  createError,
  ERROR_CATEGORIES,
  type ErrorCategory,
  messageOf,
  type PipelineError,
  type SourceLocation,
} from './errors.js';
export { reportOnFold, SILENT_LOG } from './fold/report.js';
export type { FoldSummary } from './fold/summary.js';
export { type Belnap, belnapJoin, belnapMeet, kleeneAnd, kleeneNot, kleeneOr, type TriState } from './logic.js';
export { mergeResults } from './merge/merge.js';
export { inSpecOrder } from './order.js';
export { type RedactionOptions, Redactor } from './redaction.js';
export {
  buildResult,
  type EvidenceRef,
  type ResultParts,
  type UnknownReason,
  type VerificationResult,
  verificationResultSchema,
  type Warning,
} from './result.js';
export { spellingsOf } from './secret-index.js';
export { type ShardPosition, shardPositionSchema } from './shard.js';
export { type Coverage, NO_TESTS, type TestCounts } from './tests.js';
export type { Json, JsonObject, Tagged } from './values.js';
export type { Verdict } from './verdict.js';
export { applyWaivers, type Waiver, waiverSchema, warnOfUnusedWaivers } from './waivers.js';
export { plural } from './wording.js';
