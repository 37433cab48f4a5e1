import {
  type ConfigFile,
  loadConfig,
  type PipelineConfig,
  type TestFramework,
  verify,
} from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { noSpecError } from '../no-spec.js';
import { Progress } from '../terminal.js';

export interface VerifyFlags extends OutputFlags {
  spec?: string[];
  traces?: string;
  framework?: TestFramework;
  tests?: string[];
  timeout?: number;
  coverage?: boolean;
  failOnIncomplete?: boolean;
}

const ACTIVITIES: Record<string, string> = {
  setup: 'Reading the spec',
  test_runner: 'Running the tests',
  trace_collector: 'Checking the recorded calls',
};

function pipelineConfig(
  spec: string[],
  flags: VerifyFlags,
  { tests, traces, ci, waivers, functions, timeoutPerClause }: ConfigFile,
): PipelineConfig {
  const {
    framework = tests.framework,
    timeout = tests.timeout,
    coverage = tests.coverage,
    failOnIncomplete = ci.failOnIncomplete,
  } = flags;
  const asksForTests = flags.tests !== undefined || flags.framework !== undefined;
  return {
    spec,
    tests: { ...tests, framework, timeout, coverage, pattern: flags.tests ?? tests.pattern },
    traces: { ...traces, dir: flags.traces ?? (asksForTests ? undefined : traces.dir) },
    ci: { failOnIncomplete },
    waivers,
    functions,
    timeoutPerClause,
  };
}

export async function run(flags: VerifyFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const destination = destinationOf(flags, config);
  const spec = flags.spec ?? [config.spec ?? []].flat();
  if (errors.length === 0 && spec.length === 0) errors.push(noSpecError('pass --spec FILE'));
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const progress = new Progress();
  const result = await verify(pipelineConfig(spec, flags, config), {
    beforeStage: (stage: string): void => progress.show(ACTIVITIES[stage] ?? 'Finishing'),
  });
  progress.end();
  emit(result, destination);
}
