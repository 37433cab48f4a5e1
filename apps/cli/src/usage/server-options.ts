import type { Command } from 'commander';
import { milliseconds } from './shared.js';

/** Those that `isl serve` and `isl mcp` share. */
export function withServerOptions(command: Command): Command {
  return command
    .option(
      '--allow-exec',
      'execute submitted source, with all your rights, to confirm counterexamples and try drawn inputs',
    )
    .option('--timeout <ms>', 'give up on a query after this long (default: 10000)', milliseconds)
    .option('--deadline <ms>', 'give up on a request after this long (default: 120000)', milliseconds);
}
