import { createError, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import { auditByMutation, type ConfigFile, type TestFramework } from '@isl-lang/verify-pipeline';
import { Progress } from './terminal.js';

export interface MutateFlags {
  mutate?: boolean;
  spec?: string[];
  impl?: string[];
  framework?: TestFramework;
  timeout?: number;
  budget?: number;
  jobs?: number;
}

const NEED_MUTATE = ['spec', 'impl', 'framework', 'timeout', 'budget', 'jobs'] as const;

export function idleFlagErrors(flags: MutateFlags): PipelineError[] {
  return NEED_MUTATE.filter((name) => !flags.mutate && flags[name] !== undefined).map((name) =>
    createError('config_error', `--${name} is about mutation`, { suggestion: 'add --mutate' }),
  );
}

export async function runMutation(
  paths: string[],
  flags: MutateFlags,
  config: ConfigFile,
  failOnIncomplete: boolean,
): Promise<VerificationResult> {
  const {
    tests: { coverage, ...tests },
    traces,
    mutate,
    waivers,
    functions,
    timeoutPerClause,
  } = config;
  const { spec = config.spec, framework = tests.framework, timeout = tests.timeout } = flags;
  const { impl = mutate.impl, budget = mutate.budget, jobs = mutate.jobs } = flags;
  const progress = new Progress();
  progress.show('Running the tests in a copy');
  const result = await auditByMutation(
    {
      ...{ spec, waivers, functions, timeoutPerClause, failOnIncomplete },
      tests: { ...tests, framework, timeout, pattern: paths.length > 0 ? paths : tests.pattern },
      traces: { maxEvents: traces.maxEvents, redactPii: traces.redactPii },
      mutate: { ...mutate, impl, budget, jobs },
    },
    { onProgress: ({ done, total }): void => progress.countInLog(done, total, 'mutants') },
  );
  progress.end();
  return result;
}
