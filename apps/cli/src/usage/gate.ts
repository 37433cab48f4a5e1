import type { Command } from 'commander';
import type { GateFlags } from '../commands/gate.js';
import { EXIT_CODES, withOutputOptions } from './shared.js';

export function addGate(program: Command): void {
  const command = program
    .command('gate')
    .summary('give one verdict for a change')
    .description(
      'Holds the seals and the config to the base, verifies the specs, proves the contracts that the change may affect, and audits what it did to the tests.',
    )
    .requiredOption('--base <ref>', 'the git ref to compare the working files with')
    .option('--refactor', 'also require that every function behaves as in the base')
    .option('--reward', 'add a number for a training loop: -2 cheat, -1 refuted, 0 incomplete, +1 proved')
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED');
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl gate --base origin/main
  isl gate --base HEAD --refactor --reward --format json
${EXIT_CODES}`,
    )
    .action(async (flags: GateFlags): Promise<void> => (await import('../commands/gate.js')).run(flags));
}
