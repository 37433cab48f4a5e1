import path from 'node:path';
import { runTests } from '@isl-lang/test-runner';
import { TRACE_DIR_VARIABLE } from '@isl-lang/trace-collector';
import { nameTraceFiles } from '@isl-lang/trace-collector/internal';
import { type ResolvedConfig, SIGN_SECRET_VARIABLE } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

export function runsTests({ traces, generate }: ResolvedConfig): boolean {
  return traces.dir === undefined && !traces.calls && !generate.enabled;
}

export const testRunner: Stage = {
  name: 'test_runner',
  async run(context: StageContext): Promise<StageReport> {
    const { tests, traces, cwd, shard } = context.config;
    if (!runsTests(context.config)) return { skipped: true };
    // The code under test must not be able to sign its own bundle.
    const env = {
      ...tests.env,
      [SIGN_SECRET_VARIABLE]: undefined,
      [TRACE_DIR_VARIABLE]: traces.enabled ? context.traceDir : '',
    };
    const {
      framework,
      summary,
      tests: testResults,
      coverage,
      errors,
    } = await runTests({
      ...tests,
      cwd: path.resolve(cwd, tests.cwd ?? '.'),
      env,
      shard,
    });
    if (traces.enabled) await nameTraceFiles(context.traceDir);
    return { tests: summary, testResults, coverage, errors, output: { framework, summary, coverage } };
  },
};
