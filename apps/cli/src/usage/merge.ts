import type { Command } from 'commander';
import type { OutputFlags } from '../emit.js';
import { configOption, withOutputOptions } from './shared.js';

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .summary('join the results of a sharded run')
    .description('Joins the results of all shards into the result that one run would have given.')
    .argument('<files...>', 'what isl verify --shard I/N --format json wrote; files or globs')
    .addOption(configOption());
  withOutputOptions(command).action(
    async (files: string[], flags: OutputFlags): Promise<void> =>
      (await import('../commands/merge.js')).run(files, flags),
  );
}
