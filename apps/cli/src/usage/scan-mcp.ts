import type { Command } from 'commander';
import type { ScanFlags } from '../commands/scan-mcp.js';
import { configOption, milliseconds, withOutputOptions } from './shared.js';

export function addScanMcp(program: Command): void {
  const command = program
    .command('scan-mcp')
    .summary('look for hidden instructions in the tools of an MCP server')
    .description(
      'Looks through every string of each tool for overrides, requests for secrets, concealment and invisible characters. It is a heuristic.',
    )
    .argument('<source...>', 'a saved reply to tools/list or, with --stdio, a command and its arguments')
    .option('--stdio', 'execute this server, and list its tools')
    .option(
      '--env <name>',
      'with --stdio: hand this variable to the server; repeatable',
      (name: string, earlier: string[] = []): string[] => [...earlier, name],
    )
    .option('--timeout <ms>', 'with --stdio: give up after this long (default: 30000)', milliseconds)
    .option('--save <file>', 'with --stdio: write the tools to this JSON file, which isl lock can seal')
    .addOption(configOption());
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl scan-mcp tools.json
  isl scan-mcp --stdio --save tools.json -- node server.js`,
    )
    .action(
      async (source: string[], flags: ScanFlags): Promise<void> =>
        (await import('../commands/scan-mcp.js')).run(source, flags),
    );
}
