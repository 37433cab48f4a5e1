import type { Command } from 'commander';
import type { LockFlags } from '../commands/lock.js';
import { configOption, withOutputOptions } from './shared.js';

export function addLock(program: Command): void {
  const command = program
    .command('lock')
    .summary('seal the contracts, so that no change weakens them unnoticed')
    .description(
      'Seals every clause, type, directive on code and waiver in isl.lock.json. With --check, exits with 2 if a seal is broken.',
    )
    .argument(
      '[paths...]',
      "spec files, source files, folders, globs of specs, or saved MCP tools, besides those sealed already (default: 'spec' in the config)",
    )
    .option('--check', 'compare the contracts with the lock, and write nothing')
    .option('--base <ref>', 'with --check, also compare with the lock as this git ref has it')
    .addOption(configOption());
  withOutputOptions(command).action(
    async (paths: string[], flags: LockFlags): Promise<void> => (await import('../commands/lock.js')).run(paths, flags),
  );
}
