import path from 'node:path';
import type { ClauseResult, Warning } from '@isl-lang/evidence';
import type { RanTest } from '@isl-lang/test-audit/internal';
import type { ResolvedConfig } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';
import { runsTests } from './test-runner.js';

function warningOf({ expression, reason = '', sourceLocation }: ClauseResult): Warning {
  return {
    code: 'cannot-fail',
    message: `the test "${expression}" does not count as passed: ${reason.split('\n')[0]}`,
    location: sourceLocation,
  };
}

export async function namesOfRecordingTests(readCalls: StageContext['readCalls']): Promise<Set<string>> {
  const names = new Set<string>();
  await readCalls(({ test }) => void (test && names.add(test)));
  return names;
}

export function ranTestsOf({ config: { cwd, tests }, testResults }: StageContext): RanTest[] {
  const fromProject = (file: string): string =>
    path.relative(cwd, path.resolve(cwd, tests.cwd ?? '.', file)).replaceAll(path.sep, '/');
  return testResults.map((test) => ({ ...test, file: test.file && fromProject(test.file) }));
}

/** Takes the tests that cannot fail out of those that passed. */
export const testAudit: Stage = {
  name: 'test_audit',
  isNeeded: (config: ResolvedConfig): boolean => config.audit.enabled && runsTests(config),
  async run(context: StageContext): Promise<StageReport> {
    const { config, tests, readCalls } = context;
    if (!tests || tests.passed === 0) return { skipped: true };
    const { auditRun } = await import('@isl-lang/test-audit/internal');
    const { cwd, audit } = config;
    const recordingTests = (): Promise<Set<string>> => namesOfRecordingTests(readCalls);
    const { clauses, hollow, warnings } = await auditRun(ranTestsOf(context), recordingTests, {
      cwd,
      assertions: audit.assertions,
    });
    const counts = { ...tests, passed: tests.passed - hollow, skipped: tests.skipped + hollow };
    return audit.strict
      ? { tests: counts, clauses, warnings }
      : { tests: counts, warnings: [...clauses.map(warningOf), ...warnings] };
  },
};
