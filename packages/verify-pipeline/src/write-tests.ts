import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { detectFramework, TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import type { PipelineConfig } from './config/schema.js';
import type { Stage, StageContext, StageReport } from './stage.js';
import { codeOptionsOf } from './stages/generator.js';
import { setup } from './stages/setup.js';
import { writeStamped } from './stamped-file.js';
import { verify } from './verify.js';

export interface WrittenTests {
  /** Absent if there are errors. */
  written?: { file: string; framework: string; tests: number; notes: string[] };
  errors: PipelineError[];
}

function refusal(message: string, suggestion: string): StageReport {
  return { errors: [createError('config_error', message, { suggestion })] };
}

function testWriter(file: string | undefined): Stage {
  return {
    name: 'test_writer',
    async run({ config, specs, functions }: StageContext): Promise<StageReport> {
      const { cwd, impl, tests, waivers, generate } = config;
      const framework = tests.framework ?? detectFramework(path.resolve(cwd, tests.cwd ?? '.'));
      if (impl === undefined) return refusal('there is no code to write tests for', 'name its file with --impl');
      if (!framework)
        return refusal(
          'package.json names no test framework, or cannot be read',
          `pass --framework with one of ${TEST_FRAMEWORKS.join(', ')}`,
        );
      const { testSourceFor } = await import('@isl-lang/input-gen');
      const { seed, runs } = generate;
      const source = await testSourceFor(specs, {
        ...codeOptionsOf(config),
        functions,
        framework,
        file,
        waivers,
        seed,
        runs,
      });
      if ('errors' in source) return source;
      const { text, ...written } = source;
      const fault = writeStamped(path.resolve(cwd, source.file), text, 'gen');
      if (fault)
        return refusal(
          `no test was written to ${source.file}: ${fault}`,
          'name another file with --output, or remove this one',
        );
      return { output: { ...written, framework } };
    },
  };
}

/** Writes property tests of `spec` for the code in `impl`, which it loads in a child process. */
export async function writeTests(config: PipelineConfig, file?: string): Promise<WrittenTests> {
  const { errors, stages } = await verify(config, {}, [setup, testWriter(file)]);
  return { written: stages.testWriter?.output as WrittenTests['written'], errors };
}
