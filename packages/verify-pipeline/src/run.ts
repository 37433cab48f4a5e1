import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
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
import { type Spec, secretsOf } from '@isl-lang/isl-parser';
import { onShutdown } from '@isl-lang/test-runner';
import { readTraces, readTraceValues } from '@isl-lang/trace-collector';
import { Checker, type UserFunction } from '@isl-lang/tristate-eval';
import type { ResolvedConfig } from './config/schema.js';
import type { Fold, StageContext, StageReport } from './stage.js';

/** The state of one run, which stages see as their context. */
export class Run implements StageContext {
  specs: Spec[] = [];
  tests?: TestCounts;
  coverage?: Coverage;
  redactor: Redactor;
  readonly clauses: ClauseResult[] = [];
  readonly errors: PipelineError[] = [];
  readonly warnings: Warning[] = [];
  private functions: Record<string, UserFunction> = {};
  private readonly added = new Set<PipelineError>();
  private folding?: Promise<Fold>;
  private scratch?: { folder: string; remove(): void; release(): void };

  constructor(readonly config: ResolvedConfig) {
    this.redactor = new Redactor({ redactPii: config.traces.redactPii });
  }

  get traceDir(): string {
    const { traces, cwd } = this.config;
    if (traces.dir !== undefined) return path.resolve(cwd, traces.dir);
    if (!this.scratch) {
      const folder = mkdtempSync(path.join(tmpdir(), 'isl-traces-'));
      const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      const release = onShutdown(remove);
      this.scratch = { folder, remove, release };
    }
    return this.scratch.folder;
  }

  readonly readCalls = async (
    onCall: (call: Call, origin: CallOrigin) => void,
  ): Promise<{ calls: number; errors: PipelineError[] }> => {
    const { enabled, calls: given, dir, maxEvents } = this.config.traces;
    if (!enabled) return { calls: 0, errors: [] };
    const inMemory = readTraceValues(given ?? [], { maxEvents }, onCall);
    if (given && dir === undefined) return inMemory;
    const { calls, errors } = await readTraces({ traceDir: this.traceDir, maxEvents }, onCall);
    return {
      calls: calls + inMemory.calls,
      errors: [...inMemory.errors, ...errors.map((error) => this.relativeToProject(error))],
    };
  };

  readonly fold = (): Promise<Fold> => {
    this.folding ??= this.foldCalls();
    return this.folding;
  };

  /** Returns the stage's clauses as they entered the result: waived and redacted. */
  absorb(stage: string, report: StageReport): ClauseResult[] {
    const waived = applyWaivers(report.clauses ?? [], this.config.waivers);
    const clauses = waived.clauses.map((clause) => this.redactor.clause(clause));
    for (const clause of clauses) this.clauses.push(clause);
    this.addErrors(stage, report.errors ?? []);
    for (const warning of [...(report.warnings ?? []), ...waived.warnings]) this.warnings.push(warning);
    this.tests = report.tests ?? this.tests;
    this.coverage = report.coverage ?? this.coverage;
    this.functions = report.functions ?? this.functions;
    if (report.specs) {
      this.specs = report.specs;
      this.redactor = new Redactor({
        ...secretsOf(this.specs),
        redactPii: this.config.traces.redactPii,
      });
    }
    return clauses;
  }

  close(): void {
    this.scratch?.release();
    this.scratch?.remove();
  }

  private addErrors(stage: string, errors: readonly PipelineError[]): void {
    for (const error of errors) {
      if (!this.added.has(error)) this.errors.push({ stage, ...error });
      this.added.add(error);
    }
  }

  private async foldCalls(): Promise<Fold> {
    const { timeoutPerClause, traces } = this.config;
    // A failed test's message may quote a secret from any call.
    const checker = new Checker(this.specs, {
      functions: this.functions,
      timeoutPerClause,
      redactPii: traces.redactPii,
      learnsSecrets: this.errors.length > 0,
    });
    this.redactor = checker.redactor;
    const read = await this.readCalls((call: Call, origin: CallOrigin): void => checker.add(call, origin));
    // Whichever stages use the fold, a call that could not be read keeps the run from PROVEN.
    this.addErrors('trace_collector', read.errors);
    return { ...read, ...checker.report() };
  }

  private relativeToProject(error: PipelineError): PipelineError {
    const shownDir =
      this.config.traces.dir === undefined ? 'traces' : path.relative(this.config.cwd, this.traceDir) || '.';
    const shorten = (text: string): string => text.replaceAll(this.traceDir, (): string => shownDir);
    const { location } = error;
    const file = location?.file && path.normalize(shorten(location.file)).split(path.sep).join('/');
    return { ...error, message: shorten(error.message), ...(location && { location: { ...location, file } }) };
  }
}
