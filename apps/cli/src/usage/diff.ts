import type { Command } from 'commander';
import type { DiffFlags } from '../commands/diff.js';
import { withCodeOptions } from './code-options.js';
import { EXIT_CODES } from './shared.js';

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .summary('prove that a refactoring changed no behaviour, or find the input on which it did')
    .description(
      'Compares the functions of the same name in two versions. It runs both versions, on inputs that it draws.',
    )
    .usage('[options] <old> <new>\n       isl diff [options] --base <ref> [paths...]')
    .argument('[paths...]', 'two files or two folders; with --base, what to compare (default: this folder)')
    .option('--base <ref>', 'take the old version from this git ref')
    .option('--traces <dir>', 'start from the recorded calls in this folder')
    .option('--emit-test <file>', 'write the differences as tests that the new version fails');
  withCodeOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl diff old/fees.py fees.py
  isl diff --base main src
  isl diff --base HEAD src/fees.ts --emit-test test/fees.regression.test.ts
${EXIT_CODES}`,
    )
    .action(
      async (paths: string[], flags: DiffFlags): Promise<void> =>
        (await import('../commands/diff.js')).run(paths, flags),
    );
}
