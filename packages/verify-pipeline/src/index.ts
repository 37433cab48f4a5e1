export { checkLock, lockSpecs } from '@isl-lang/change-gate';
export {
  type CIOutput,
  formatCIOutput,
  formatGitHubOutput,
  formatHumanOutput,
  formatResult,
  generateCIOutput,
  type OutputFormat,
} from '@isl-lang/ci-output';
export {
  type Call,
  type ClauseResult,
  createClauseResult,
  createError,
  ERROR_CATEGORIES,
  type ErrorCategory,
  type EvidenceRef,
  mergeResults,
  type PipelineError,
  type TriState,
  type UnknownReason,
  type Verdict,
  type VerificationResult,
  type Waiver,
} from '@isl-lang/evidence';
export { loadSpec, parseSpec, type Spec } from '@isl-lang/isl-parser';
export {
  BundleError,
  type BundleOptions,
  type EvaluationTable,
  formatTableAsMarkdown,
  generateEvaluationTable,
} from '@isl-lang/proof-bundle';
export { runTests, type TestFramework } from '@isl-lang/test-runner';
export { auditByMutation, type MutateConfig } from './audit/mutate.js';
export { type AuditConfig, audit } from './audit.js';
export { verifyBundle } from './bundle/recheck.js';
export { updateManifest, writeToProofBundle } from './bundle/write.js';
export { CONFIG_FILE, loadConfig } from './config/file.js';
export { loadFunctions } from './config/functions.js';
export { type ConfigFile, configFileSchema, createDefaultConfig, type PipelineConfig } from './config/schema.js';
export { type DiffConfig, diff } from './diff.js';
export { type GateConfig, gate } from './gate.js';
export type { PipelineResult } from './pipeline-result.js';
export type { ProveHooks } from './prove/prove-inputs.js';
export { type ProveConfig, prove } from './prove.js';
export { runVerification, type VerificationConfig } from './run-verification.js';
export type { PipelineHooks, Stage, StageContext, StageReport, StageResult } from './stage.js';
export {
  type CollectTracesConfig,
  checkInvariants,
  checkWithSMT,
  collectTraces,
  type Evaluation,
  type EvaluationConfig,
  evaluatePostconditions,
  type SmtCheck,
  type SmtConfig,
} from './stage-functions.js';
export { defaultStages } from './stages/index.js';
export { verify } from './verify.js';
export { type WrittenTests, writeTests } from './write-tests.js';
