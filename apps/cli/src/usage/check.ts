import { DIAGNOSTIC_FORMATS } from '@isl-lang/ci-output';
import { type Command, Option } from 'commander';
import type { CheckFlags } from '../commands/check.js';
import { configOption } from './shared.js';

export function addCheck(program: Command): void {
  program
    .command('check')
    .summary('report the errors and warnings in specs')
    .description('Reads specs and reports all their errors and warnings. Runs no test. Exits with 1 on an error.')
    .argument('[paths...]', "spec files, folders or globs (default: 'spec' in the config)")
    .option('--syntax-only', 'follow no imports and resolve no names')
    .addOption(
      new Option('--format <format>', 'how to print the diagnostics (default: human)').choices(DIAGNOSTIC_FORMATS),
    )
    .option('--output <file>', 'write the diagnostics to this file')
    .addOption(configOption())
    .action(
      async (paths: string[], flags: CheckFlags): Promise<void> =>
        (await import('../commands/check.js')).run(paths, flags),
    );
}
