import { plural } from '@isl-lang/evidence/internal';
import { printable } from '@isl-lang/evidence/internal/text';
import { loadConfig, type TestFramework, type WrittenTests, writeTests } from '@isl-lang/verify-pipeline';
import { emitErrors } from '../emit.js';
import { noSpecError } from '../no-spec.js';

export interface GenFlags {
  spec?: string[];
  impl?: string[];
  framework?: TestFramework;
  output?: string;
  config?: string;
}

async function perform(flags: GenFlags): Promise<WrittenTests> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  if (errors.length > 0) return { errors };
  const { tests, traces, functions, waivers, generate, smt } = config;
  const { spec = config.spec, impl = config.impl, framework = tests.framework } = flags;
  if (spec === undefined) return { errors: [noSpecError('pass --spec FILE')] };
  return writeTests(
    { spec, impl, tests: { ...tests, framework }, traces, functions, waivers, generate, smt },
    flags.output,
  );
}

export async function run(flags: GenFlags): Promise<void> {
  const { written, errors } = await perform(flags);
  if (!written) {
    emitErrors(errors, { format: 'human' });
    return;
  }
  const { file, framework, tests, notes } = written;
  const lines = [`Wrote ${plural(tests, 'test')} for ${framework} to ${file}.`, ...notes];
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
  process.exitCode = 0;
}
