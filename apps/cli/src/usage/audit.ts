import { TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import { type Command, Option } from 'commander';
import type { AuditFlags } from '../commands/audit.js';
import { configOption, EXIT_CODES, milliseconds, wholeNumberFrom, withOutputOptions } from './shared.js';

export function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .summary('find the tests that cannot fail')
    .description('Reads tests in TypeScript, JavaScript and Python, and reports each one that cannot fail.')
    .argument('[paths...]', 'test files, or folders to search for them (default: this folder)')
    .option('--mutate', 'instead, execute the tests on faulty copies of the code, and report what goes unnoticed')
    .option('--spec <paths...>', 'with --mutate: the spec, whose every clause some mutant should violate')
    .option(
      '--impl <paths...>',
      "with --mutate: the code to mutate (default: the project's source that the tests load)",
    )
    .addOption(new Option('--framework <name>', 'with --mutate: the test framework').choices(TEST_FRAMEWORKS))
    .option(
      '--timeout <ms>',
      'with --mutate: end the unmutated test run after this long (default: 60000)',
      milliseconds,
    )
    .option('--budget <ms>', 'with --mutate: run no more mutants after this long (default: 600000)', milliseconds)
    .option(
      '--jobs <n>',
      'with --mutate: how many mutants run at once (default: as the cores allow)',
      wholeNumberFrom(1),
    )
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED')
    .addOption(configOption());
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
To waive one finding:
  // isl-audit-ignore no-assertion: it only has to load

Examples:
  isl audit
  isl audit test/fees.test.ts --format sarif
  isl audit --mutate --spec bank.isl
${EXIT_CODES}`,
    )
    .action(
      async (paths: string[], flags: AuditFlags): Promise<void> =>
        (await import('../commands/audit.js')).run(paths, flags),
    );
}
