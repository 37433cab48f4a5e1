export { type Call, type CallOrigin, callSchema, type State } from './call.js';
export {
  type ClauseResult,
  type ClauseStatus,
  type Counterexample,
  clauseResultSchema,
  createClauseResult,
  type UnknownCategory,
} from './clause.js';
export {
  createError,
  ERROR_CATEGORIES,
  type ErrorCategory,
  type PipelineError,
  type SourceLocation,
} from './errors.js';
export {
  type Belnap,
  belnapJoin,
  belnapMeet,
  type Kleene,
  kleeneAnd,
  kleeneNot,
  kleeneOr,
  type TriState,
} from './logic.js';
export { mergeResults } from './merge/merge.js';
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
export type { ShardPosition } from './shard.js';
export type { Coverage, TestCounts } from './tests.js';
export { encodeValue, type Json, type JsonObject, type Tagged } from './values.js';
export type { Verdict } from './verdict.js';
export { applyWaivers, type Waiver, waiverSchema } from './waivers.js';
