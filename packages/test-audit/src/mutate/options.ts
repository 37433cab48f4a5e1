import type { VerificationResult, Waiver } from '@isl-lang/evidence';
import type { RunTestsOptions, TestRun } from '@isl-lang/test-runner';

export interface MutateOptions {
  /** The project, as an absolute path. */
  cwd: string;
  /** Files and folders to mutate. Default: the project's own source that the tests load. */
  impl?: readonly string[];
  /** How to run the tests. `timeout` is for the unmutated run. */
  tests?: Pick<RunTestsOptions, 'pattern' | 'framework' | 'timeout' | 'cwd' | 'env' | 'args'>;
  /** The milliseconds after which no more mutants run. */
  budget: number;
  /** How many mutants run at once. Default: as the cores allow. */
  jobs?: number;
  /** For a mutant that changes nothing, or a clause that no mutant can break. */
  waivers?: readonly Waiver[];
  /** Gives the result of one run, from its tests and the calls that they recorded. It redacts the run's errors. */
  judge(run: TestRun, traceDir: string): Promise<VerificationResult>;
  onProgress?(progress: { done: number; total: number }): void;
}
