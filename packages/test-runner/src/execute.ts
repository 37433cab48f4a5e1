import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { isError } from './config-error.js';
import type { Plan } from './frameworks/framework.js';
import { FRAMEWORKS } from './frameworks/index.js';
import { runNode } from './process/run-node.js';
import { BRIEFING_VARIABLE, type Briefing } from './protocol.js';
import { readCoverage, summariseV8Coverage } from './report/coverage.js';
import { errorsOf } from './report/errors.js';
import { readReport } from './report/read.js';
import { resultsOf } from './report/results.js';
import type { TestRun } from './types.js';

type Findings = Pick<TestRun, 'tests' | 'errors' | 'output' | 'coverage'>;

/** Runs the plan, with every file of the run's own inside `folder`. */
export async function execute(plan: Plan, folder: string, signal: AbortSignal): Promise<Findings> {
  const framework = FRAMEWORKS[plan.name];
  const { cwd, timeout, selection, packageFolder, shard } = plan;
  if (selection?.files.length === 0) return { tests: [], errors: [], output: '' };
  const reportFile = path.join(folder, 'report.jsonl');
  const briefingFile = path.join(folder, 'briefing.json');
  const coverageFolder = path.join(folder, 'coverage');
  const v8Folder = plan.coverage && !framework.measuresCoverage ? path.join(folder, 'v8') : undefined;

  const briefing: Briefing = { reportFile, packageFolder, files: selection?.files, forced: selection?.forced, shard };
  writeFileSync(briefingFile, JSON.stringify(briefing));
  const env = {
    ...plan.env,
    ...framework.environment?.(plan.env),
    ...(v8Folder && { NODE_V8_COVERAGE: v8Folder }),
    [BRIEFING_VARIABLE]: briefingFile,
  };
  const exit = await runNode(framework.command(plan, coverageFolder, folder), { cwd, env, timeout, signal });

  const report = readReport(reportFile);
  const tests = resultsOf(report, plan);
  const errors = errorsOf(plan, exit, report, tests);
  const findings = { tests, errors, output: exit.output };
  if (!plan.coverage || !report.complete || exit.stopped) return findings;

  if (v8Folder) await summariseV8Coverage(v8Folder, coverageFolder, { cwd, env: plan.env, timeout, signal });
  const coverage = readCoverage(coverageFolder);
  if (!isError(coverage)) return { ...findings, coverage };
  return errors.length > 0 ? findings : { ...findings, errors: [coverage] };
}
