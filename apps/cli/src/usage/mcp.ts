import type { CheckOptions } from '@isl-lang/gateway';
import type { Command } from 'commander';
import { withServerOptions } from './server-options.js';

export function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .summary('offer the checks to a coding agent as MCP tools')
    .description(
      'Speaks MCP on standard input and output. With --allow-exec it also offers the gate, for the project in this folder.',
    );
  withServerOptions(command).action(
    async (flags: CheckOptions): Promise<void> => (await import('../commands/mcp.js')).run(flags),
  );
}
