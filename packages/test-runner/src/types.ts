import type { Coverage, PipelineError, ShardPosition, TestCounts } from '@isl-lang/evidence';

export const TEST_FRAMEWORKS = ['vitest', 'jest', 'mocha', 'node:test'] as const;
export type TestFramework = (typeof TEST_FRAMEWORKS)[number];

export type Environment = Record<string, string | undefined>;

export interface RunTestsOptions {
  /** Globs, files or folders, relative to `cwd`; a leading `!` excludes. Without it the project's settings apply. */
  pattern?: string | readonly string[];
  framework?: TestFramework;
  /** For the whole run, in milliseconds. */
  timeout?: number;
  coverage?: boolean;
  cwd?: string;
  /** Added to the inherited environment; `undefined` removes a variable. */
  env?: Environment;
  /** Flags for the framework; for node:test, for Node. */
  args?: readonly string[];
  /** Runs only this part of the test files. A part may have none. */
  shard?: ShardPosition;
  signal?: AbortSignal;
}

export interface TestResult {
  name: string;
  file?: string;
  status: 'passed' | 'failed' | 'skipped';
  message?: string;
}

export interface TestRun {
  framework?: TestFramework;
  summary: TestCounts;
  tests: TestResult[];
  coverage?: Coverage;
  errors: PipelineError[];
  /** The end of the runner's stdout and stderr. It may hold secrets. */
  output: string;
  durationMs: number;
}
