import {
  applyWaivers,
  type Call,
  type CallOrigin,
  type ClauseResult,
  type Coverage,
  type PipelineError,
  Redactor,
  type TestCounts,
  type Warning,
} from '@isl-lang/evidence';
import { type FoldSummary, reportOnFold } from '@isl-lang/evidence/internal';
import type { Spec } from '@isl-lang/isl-parser';
import { secretsOf } from '@isl-lang/isl-parser/internal';
import type { QueryRecord } from '@isl-lang/smt-bridge/internal';
import type { TestResult } from '@isl-lang/test-runner';
import { Checker, type UserFunction } from '@isl-lang/tristate-eval';
import { rememberRun } from './bundle/write.js';
import type { ResolvedConfig } from './config/schema.js';
import { findingsOf } from './findings.js';
import { buildPipelineResult, type PipelineResult } from './pipeline-result.js';
import type { Fold, StageContext, StageReport, StageResult } from './stage.js';
import { type OnCall, TraceSource } from './trace-source.js';

/** The state of one run, which stages see as their context. */
export class Run implements StageContext {
  specs: Spec[] = [];
  tests?: TestCounts;
  testResults: TestResult[] = [];
  coverage?: Coverage;
  redactor: Redactor;
  readonly clauses: ClauseResult[] = [];
  readonly errors: PipelineError[] = [];
  readonly warnings: Warning[] = [];
  readonly records: QueryRecord[] = [];
  readonly stageResults: StageResult[] = [];
  readonly traces: TraceSource;
  functions: Record<string, UserFunction> = {};
  isClosed = false;
  /** The counts behind the fold, and the ids of the clause results that no stage has changed since. */
  counts?: FoldSummary;
  readonly folded = new Set<string>();
  private ofFold = new Set<ClauseResult>();
  private readonly added = new Set<PipelineError>();
  private reword?: StageReport['reword'];
  private folding?: Promise<Fold>;

  constructor(
    readonly config: ResolvedConfig,
    private readonly start: number,
  ) {
    this.traces = new TraceSource(config);
    this.redactor = new Redactor({ redactPii: config.traces.redactPii });
  }

  get traceDir(): string {
    return this.traces.folder;
  }

  readonly readCalls = (onCall: OnCall): ReturnType<TraceSource['read']> => this.traces.read(onCall);

  readonly result = (): PipelineResult =>
    rememberRun(buildPipelineResult(findingsOf(this), this.stageResults, this.start), this);

  readonly fold = (): Promise<Fold> => {
    this.folding ??= this.foldCalls();
    return this.folding;
  };

  /** Returns the stage's clauses as they entered the result: waived and redacted. */
  absorb(stage: string, report: StageReport): ClauseResult[] {
    const waived = applyWaivers(report.clauses ?? [], this.config.waivers);
    const clauses = waived.clauses.map((clause) => this.redactor.clause(clause));
    for (const clause of clauses) this.clauses.push(clause);
    for (const clause of report.clauses ?? []) if (this.ofFold.has(clause)) this.folded.add(clause.clauseId);
    for (const record of report.records ?? []) this.records.push(record);
    const revised = this.revise(report.revised ?? []);
    this.addErrors(stage, report.errors ?? []);
    for (const warning of [...(report.warnings ?? []), ...waived.warnings]) this.warnings.push(warning);
    this.tests = report.tests ?? this.tests;
    this.testResults = report.testResults ?? this.testResults;
    this.coverage = report.coverage ?? this.coverage;
    this.functions = report.functions ?? this.functions;
    this.reword = report.reword ?? this.reword;
    if (report.specs) {
      this.specs = report.specs;
      this.redactor = new Redactor({
        ...secretsOf(this.specs),
        redactPii: this.config.traces.redactPii,
      });
    }
    return [...clauses, ...revised];
  }

  close(): void {
    this.isClosed = true;
    this.traces.close();
  }

  private revise(revisions: readonly ClauseResult[]): ClauseResult[] {
    const byId = new Map(revisions.map((clause) => [clause.clauseId, clause]));
    return this.clauses.flatMap(({ clauseId, status }, at) => {
      const revision = byId.get(clauseId);
      if (!revision || (status === 'violated' && revision.status !== status) || status === 'skipped') return [];
      this.folded.delete(clauseId);
      this.clauses[at] = this.redactor.clause(revision);
      return this.clauses[at];
    });
  }

  private addErrors(stage: string, errors: readonly PipelineError[]): void {
    for (const error of errors) {
      if (!this.added.has(error)) this.errors.push({ stage, ...error });
      this.added.add(error);
    }
  }

  private async foldCalls(): Promise<Fold> {
    const { timeoutPerClause, traces, proofBundle } = this.config;
    // A failed test's message may quote a secret from any call, and a bundle outlives the run.
    const checker = new Checker(this.specs, {
      functions: this.functions,
      timeoutPerClause,
      redactPii: traces.redactPii,
      learnsSecrets: this.errors.length > 0 || proofBundle !== undefined,
    });
    this.redactor = checker.redactor;
    const read = await this.readCalls((call: Call, origin: CallOrigin): void => checker.add(call, origin));
    // Whichever stages use the fold, a call that could not be read keeps the run from PROVEN.
    this.addErrors('trace_collector', read.errors);
    this.counts = checker.summary();
    const report = reportOnFold(this.counts);
    const clauses = this.reword ? report.clauses.map(this.reword) : report.clauses;
    this.ofFold = new Set(clauses);
    return { ...read, ...report, clauses };
  }
}
