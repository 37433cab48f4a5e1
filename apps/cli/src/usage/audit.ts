import type { Command } from 'commander';
import type { AuditFlags } from '../commands/audit.js';
import { configOption, EXIT_CODES, withOutputOptions } from './shared.js';

export function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .summary('find the tests that cannot fail')
    .description('Reads tests in TypeScript, JavaScript and Python, and reports each one that cannot fail.')
    .argument('[paths...]', 'test files, or folders to search for them (default: this folder)')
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
${EXIT_CODES}`,
    )
    .action(
      async (paths: string[], flags: AuditFlags): Promise<void> =>
        (await import('../commands/audit.js')).run(paths, flags),
    );
}
