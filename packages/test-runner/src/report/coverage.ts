import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Coverage, PipelineError } from '@isl-lang/evidence';
import * as z from 'zod';
import { configError } from '../config-error.js';
import { type ProcessOptions, runNode } from '../process/run-node.js';

// Istanbul writes "Unknown" when it measured no file.
const metric = z.object({ total: z.number(), pct: z.union([z.number(), z.literal('Unknown').transform(() => 0)]) });
const summarySchema = z.object({
  total: z.object({ lines: metric, statements: metric, functions: metric, branches: metric }),
});

/** Has c8 turn V8's raw data into the summary that Vitest and Jest write themselves. */
export async function summariseV8Coverage(v8Folder: string, folder: string, options: ProcessOptions): Promise<void> {
  const c8 = createRequire(import.meta.url).resolve('c8/bin/c8.js');
  const flags = ['--reporter=json-summary', `--temp-directory=${v8Folder}`, `--reports-dir=${folder}`];
  await runNode([c8, 'report', ...flags], { ...options, env: { ...options.env, NODE_OPTIONS: undefined } });
}

/** Undefined when the tests loaded no source file: 100% of nothing would mislead. */
export function readCoverage(folder: string): Coverage | PipelineError | undefined {
  try {
    const summary: unknown = JSON.parse(readFileSync(path.join(folder, 'coverage-summary.json'), 'utf8'));
    const { lines, statements, functions, branches } = summarySchema.parse(summary).total;
    if (lines.total === 0) return undefined;
    return { lines: lines.pct, statements: statements.pct, functions: functions.pct, branches: branches.pct };
  } catch {
    return configError(
      'The tests ran, but left no readable coverage summary.',
      "Check the project's coverage settings, or run without coverage.",
    );
  }
}
