import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { PipelineError, TestCounts } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { configError, isError } from './config-error.js';
import { execute } from './execute.js';
import { planRun } from './plan.js';
import { onShutdown } from './process/shutdown.js';
import type { RunTestsOptions, TestResult, TestRun } from './types.js';

/** Runs a project's tests in a child process. Whatever goes wrong is reported in `errors`. */
export async function runTests(options: RunTestsOptions = {}): Promise<TestRun> {
  const startedAt = performance.now();
  const run = await attempt(options);
  return { ...run, summary: count(run.tests), durationMs: Math.round(performance.now() - startedAt) };
}

async function attempt(options: RunTestsOptions): Promise<Omit<TestRun, 'summary' | 'durationMs'>> {
  const plan = await planRun(options);
  if (isError(plan)) return { framework: options.framework, tests: [], errors: [plan], output: '' };

  let folder: string;
  try {
    folder = mkdtempSync(path.join(tmpdir(), 'isl-tests-'));
  } catch (thrown) {
    return { framework: plan.name, tests: [], errors: [noFolder(thrown)], output: '' };
  }
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const interruption = new AbortController();
  const release = onShutdown(() => {
    interruption.abort();
    removeFolder();
  });
  try {
    const signal = AbortSignal.any([interruption.signal, ...(options.signal ? [options.signal] : [])]);
    return { framework: plan.name, ...(await execute(plan, folder, signal)) };
  } finally {
    release();
    removeFolder();
  }
}

function noFolder(thrown: unknown): PipelineError {
  return configError(`Cannot create a temporary folder: ${messageOf(thrown)}`, 'Point TMPDIR at a writable folder.');
}

function count(tests: readonly TestResult[]): TestCounts {
  const counts = { total: tests.length, passed: 0, failed: 0, skipped: 0 };
  for (const { status } of tests) counts[status] += 1;
  return counts;
}
