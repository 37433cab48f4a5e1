import type { JsonObject, PipelineError } from '@isl-lang/evidence';
import type { Search } from '../search/search.js';
import type { Activity } from '../search/session.js';

/** The files of the folder through which the two processes talk. */
export const FILES = { job: 'job.json', progress: 'progress.json', answer: 'answer.json' } as const;

export interface Job {
  /** For each spec its files, the root first. */
  specs: { file: string; text: string }[][];
  /** Absolute paths. */
  modules: string[];
  functions: { names: string[]; module?: string };
  traceFile?: string;
  seed: number;
  runs?: number;
  examples: Record<string, JsonObject[]>;
}

/** `count` differs each time, so that the same call twice does not look like one that hangs. */
export interface Progress {
  count: number;
  activity: Activity;
  hasReturned: boolean;
}

export type Answer = { search: Search } | { error: PipelineError } | { uncaught: string };
