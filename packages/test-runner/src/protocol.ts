import type { ShardPosition } from '@isl-lang/evidence';

/** Holds the path of the briefing, for the helpers that run inside the test framework. */
export const BRIEFING_VARIABLE = 'ISL_TEST_BRIEFING';

export interface Briefing {
  /** Where to append events, one JSON object a line. */
  reportFile: string;
  /** Where the project's copy of the framework is installed. */
  packageFolder?: string;
  /** Run no file but these. */
  files?: string[];
  /** Run these even if the framework would not take them for tests. */
  forced?: string[];
  shard?: ShardPosition;
}

export type ReportEvent =
  | { type: 'test'; status: 'passed' | 'failed' | 'skipped'; name?: string; file?: string; message?: string }
  /** The framework took this file. If it is `hollow`, the file may have defined no test. */
  | { type: 'file'; file: string; hollow?: boolean }
  /** The framework got to the end. Without this event a report proves nothing. */
  | { type: 'end' };

export const ONLY_MESSAGE = '.only is used, which can keep other tests from running';
export const EXIT_MESSAGE = 'the process ended before the tests did';
