import type {
  Call,
  CallOrigin,
  ClauseResult,
  Coverage,
  PipelineError,
  TestCounts,
  VerificationResult,
  Warning,
} from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import type { QueryRecord } from '@isl-lang/smt-bridge/internal';
import type { TestResult } from '@isl-lang/test-runner';
import type { UserFunction } from '@isl-lang/tristate-eval';
import type { ResolvedConfig } from './config/schema.js';

/** What a stage can see. Calls are not redacted here; whatever a stage reports is. */
export interface StageContext {
  readonly config: ResolvedConfig;
  /** Empty until `setup` has run. */
  readonly specs: readonly Spec[];
  /** The functions that clauses may call. Empty until `setup` has run. */
  readonly functions: Readonly<Record<string, UserFunction>>;
  /** The clause results of the stages so far. */
  readonly clauses: readonly ClauseResult[];
  /** The counts and the single results of the tests, once they have run. */
  readonly tests?: TestCounts;
  readonly testResults: readonly TestResult[];
  /** The folder of this run's traces: `traces.dir`, or else a fresh one that is removed when the run ends. */
  readonly traceDir: string;
  /** Streams the traces again. */
  readCalls(onCall: (call: Call, origin: CallOrigin) => void): Promise<{ calls: number; errors: PipelineError[] }>;
  /** The one pass of all calls through all clauses. It is made on first use, and then shared. */
  fold(): Promise<Fold>;
  /** The result, if the run ended now. */
  result(): VerificationResult;
}

export interface Fold {
  calls: number;
  clauses: ClauseResult[];
  errors: PipelineError[];
  warnings: Warning[];
}

/** What a stage adds to the run. */
export interface StageReport {
  clauses?: ClauseResult[];
  /** Each replaces the result with its id. A violated one stays violated, and a waived one as it is. */
  revised?: ClauseResult[];
  /** The solver's queries and proofs, for the bundle. */
  records?: QueryRecord[];
  errors?: PipelineError[];
  warnings?: Warning[];
  /** From the stage that runs the tests. Reporting them makes the verdict depend on them. */
  tests?: TestCounts;
  testResults?: TestResult[];
  coverage?: Coverage;
  /** From a stage that makes the calls itself: says how each result of the fold came about. */
  reword?(clause: ClauseResult): ClauseResult;
  /** From the stage that loads the specs. */
  specs?: Spec[];
  functions?: Record<string, UserFunction>;
  /** Handed to hooks and kept in the stage's result, as it is. */
  output?: unknown;
  skipped?: boolean;
}

export interface Stage {
  name: string;
  /** A stage that the config does not call for is left out, also from the hooks and the result. */
  isNeeded?(config: ResolvedConfig): boolean;
  /** Runs after all other stages, wherever it stands in the list, and even if the spec could not be read. */
  isFinal?: boolean;
  run(context: StageContext): StageReport | undefined | Promise<StageReport | undefined>;
}

export interface StageResult {
  stage: string;
  status: 'passed' | 'failed' | 'skipped';
  startedAt: string;
  completedAt: string;
  durationMs: number;
  output?: unknown;
  error?: PipelineError;
}

export interface PipelineHooks {
  beforeStage?(stage: string): unknown;
  afterStage?(stage: string, result: StageResult): unknown;
  onClauseEvaluated?(evidence: ClauseResult): unknown;
}
