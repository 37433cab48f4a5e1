import path from 'node:path';
import { buildResult, Redactor, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import type { MutateOptions } from '@isl-lang/test-audit/mutate';
import type { TestRun } from '@isl-lang/test-runner';
import type * as z from 'zod';
import { configErrors } from '../config/problems.js';
import { mutateConfigSchema, SIGN_SECRET_VARIABLE } from '../config/schema.js';
import type { Stage } from '../stage.js';
import { invariantChecker, postconditionEvaluator, traceCollector } from '../stages/clauses.js';
import { setup } from '../stages/setup.js';
import { verify } from '../verify.js';

export type MutateConfig = z.input<typeof mutateConfigSchema>;

/** Checks the calls of a test run that has already been made, if there is a spec. */
function judgeOf(config: z.output<typeof mutateConfigSchema>): MutateOptions['judge'] {
  const { spec, cwd, functions, waivers, timeoutPerClause, traces } = config;
  return async ({ summary: tests, errors }: TestRun, dir: string): Promise<VerificationResult> => {
    if (spec === undefined) {
      const redactor = new Redactor({ redactPii: traces.redactPii });
      return buildResult({ clauses: [], tests, errors: errors.map((error) => redactor.error(error)) });
    }
    const testRunner: Stage = { name: 'test_runner', run: () => ({ tests, errors }) };
    const stages = [setup, testRunner, traceCollector, postconditionEvaluator, invariantChecker];
    return verify({ spec, cwd, functions, waivers, timeoutPerClause, traces: { ...traces, dir } }, {}, stages);
  };
}

/** Shows that the tests and the spec can fail, by running them on faulty copies of the code. It never throws for bad input. */
export async function auditByMutation(
  config: MutateConfig,
  { onProgress }: Pick<MutateOptions, 'onProgress'> = {},
): Promise<VerificationResult> {
  const start = now();
  const { data, error } = mutateConfigSchema.safeParse(config);
  if (error) return buildResult({ clauses: [], errors: configErrors(mutateConfigSchema, error) });
  const { mutate } = await import('@isl-lang/test-audit/mutate');
  const { tests, failOnIncomplete } = data;
  const parts = await mutate({
    ...data.mutate,
    impl: data.mutate.impl === undefined ? undefined : [data.mutate.impl].flat(),
    cwd: path.resolve(data.cwd ?? '.'),
    // The code under test must not be able to sign a bundle.
    tests: { ...tests, env: { ...tests.env, [SIGN_SECRET_VARIABLE]: undefined } },
    judge: judgeOf(data),
    onProgress,
  });
  return buildResult({ ...parts, failOnIncomplete, timing: { totalMs: now() - start } });
}
