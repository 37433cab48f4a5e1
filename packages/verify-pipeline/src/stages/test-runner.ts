import path from 'node:path';
import { runTests } from '@isl-lang/test-runner';
import { TRACE_DIR_VARIABLE } from '@isl-lang/trace-collector';
import type { Stage, StageContext, StageReport } from '../stage.js';

export const testRunner: Stage = {
  name: 'test_runner',
  async run(context: StageContext): Promise<StageReport> {
    const { tests, traces, cwd } = context.config;
    if (traces.dir !== undefined || traces.calls) return { skipped: true };
    const env = { ...tests.env, [TRACE_DIR_VARIABLE]: traces.enabled ? context.traceDir : '' };
    const { framework, summary, coverage, errors } = await runTests({
      ...tests,
      cwd: path.resolve(cwd, tests.cwd ?? '.'),
      env,
    });
    return { tests: summary, coverage, errors, output: { framework, summary, coverage } };
  },
};
