import { TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import { type Command, Option } from 'commander';
import type { GenFlags } from '../commands/gen.js';
import { configOption } from './shared.js';

export function addGen(program: Command): void {
  program
    .command('gen')
    .summary('write property tests from a spec')
    .description(
      'Writes a test for each clause and scenario of the spec. It executes the --impl file, to see what that exports, and replaces no file that you wrote or edited.',
    )
    .option('--spec <paths...>', 'spec files, folders or globs')
    .option('--impl <files...>', 'the JavaScript or TypeScript that exports the functions, or an adapter')
    .addOption(
      new Option('--framework <name>', 'the test framework (default: from package.json)').choices(TEST_FRAMEWORKS),
    )
    .option('--output <file>', 'the test file (default: test/SPEC.generated.test.js, or .ts)')
    .addOption(configOption())
    .addHelpText('after', '\nExample:\n  isl gen --spec refund.isl --impl src/refund.js')
    .action(async (flags: GenFlags): Promise<void> => (await import('../commands/gen.js')).run(flags));
}
