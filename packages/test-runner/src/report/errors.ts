import { createError, type PipelineError } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { configError } from '../config-error.js';
import type { Plan } from '../frameworks/framework.js';
import { FRAMEWORKS } from '../frameworks/index.js';
import type { Exit } from '../process/run-node.js';
import type { TestResult } from '../types.js';
import { tellingLines } from './excerpts.js';
import type { Report } from './read.js';
import { filesIn } from './results.js';

const MAX_LISTED_FAILURES = 20;
const MISSING_PACKAGE = /MISSING DEPENDENCY\s+Cannot find dependency '([^']+)'/;
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/\.only\b/, 'Remove .only, so that every test runs.'],
  [
    /process ended before|process\.exit/,
    'Keep the tests and the code under test from calling process.exit or crashing.',
  ],
  [/defines no tests|No test (suite )?found|at least one test/, 'Add a test to the file, or leave the file out.'],
  [/snapshot/i, 'Snapshots are never written here: update them with the test framework, then run again.'],
];

function failure(message: string, suggestion: string): PipelineError {
  return createError('test_failure', message, { suggestion });
}

/** Empty only if tests ran to the end, none failed, and the runner agrees. */
export function errorsOf(plan: Plan, exit: Exit, report: Report, tests: readonly TestResult[]): PipelineError[] {
  const failed = tests.filter(({ status }) => status === 'failed');
  const errors = failed.slice(0, MAX_LISTED_FAILURES).map(errorOfTest);
  if (failed.length > errors.length) {
    const more = plural(failed.length - errors.length, 'more test');
    errors.push(failure(`${more} failed.`, 'Fix the failures above, then run again.'));
  }
  const runError = errorOfStop(plan, exit) ?? (failed.length === 0 ? errorOfRun(plan, exit, report) : undefined);
  return runError ? [...errors, runError] : errors;
}

function errorOfTest({ name, file, message = '' }: TestResult): PipelineError {
  const subject = name === file ? file : `Test "${name}"${file ? ` in ${file}` : ''}`;
  const advice = ADVICE.find(([symptom]) => symptom.test(message))?.[1];
  return failure(
    `${subject} failed${message && `: ${message}`}`,
    advice ?? 'Fix the code or the test, then run again.',
  );
}

function errorOfStop({ name, timeout }: Plan, { stopped, output }: Exit): PipelineError | undefined {
  const { label } = FRAMEWORKS[name];
  switch (stopped) {
    case 'timeout':
      return createError('timeout', `${label} did not finish within ${timeout} ms.`, {
        suggestion: 'Raise the timeout, or look for a test that hangs or leaves a server or timer open.',
      });
    case 'aborted':
      return failure(`${label} was interrupted.`, 'Run the tests again and let them finish.');
    case 'not started':
      return configError(
        `Cannot start ${label}: ${output}`,
        'Check args and env; for very many files, drop the pattern.',
      );
    case undefined:
      return undefined;
  }
}

/** What is wrong with a run in which no test failed. */
function errorOfRun(
  { name, cwd, selection, isPartial }: Plan,
  { status, output }: Exit,
  report: Report,
): PipelineError | undefined {
  const { label } = FRAMEWORKS[name];
  const missing = status !== 0 && MISSING_PACKAGE.exec(output)?.[1];
  if (missing) {
    return configError(
      `${label} needs ${missing}, which is not installed.`,
      `Run "npm install --save-dev ${missing}".`,
    );
  }
  const ending = typeof status === 'number' ? `exited with code ${status}` : `was ended by ${status}`;
  const quote = `\n${tellingLines(output, cwd)}`.trimEnd();
  const noTests = (): PipelineError =>
    failure(`${label} found no tests.`, `Add a test, or give a pattern that matches the test files.`);

  if (report.malformed)
    return failure(
      `The report of ${label} is malformed.`,
      'Check that the temporary folder has space and that no test writes to it.',
    );
  if (!report.complete) {
    // Jest starts no reporter when it has no file to run.
    if (isPartial && status === 0 && report.events.length === 0 && /^No tests found, exiting with code 0/m.test(output))
      return undefined;
    if (report.events.length === 0 && /No test(s| files) found/.test(output)) return noTests();
    return failure(
      `${label} ${ending} before it finished its report.${quote}`,
      `Run ${label} by itself to see why; look for an error in its configuration or a call of process.exit.`,
    );
  }

  const taken = filesIn(report, cwd);
  for (const [pattern, files] of selection?.byPattern ?? []) {
    if (files.some((file) => taken.has(file))) continue;
    return failure(
      `${label} ran none of the files that match "${pattern}".`,
      `Change the pattern, or the files that the configuration of ${label} includes and excludes.`,
    );
  }
  if (!isPartial && !report.events.some(({ type }) => type === 'test')) return noTests();
  if (status === 0) return undefined;
  return failure(
    `${label} ${ending} although no test failed.${quote}`,
    `Run ${label} by itself to see why; look for an unhandled error, a failing hook or a coverage threshold.`,
  );
}
