import type { Command } from 'commander';

export function addInit(program: Command): void {
  program
    .command('init')
    .summary('write a starter spec and config')
    .description('Writes a starter spec and isl.config.json for the project in this folder. Overwrites nothing.')
    .action(async (): Promise<void> => (await import('../commands/init.js')).run());
}
