import type { HttpOptions } from '@isl-lang/gateway';
import { type Command, InvalidArgumentError } from 'commander';
import { withServerOptions } from './server-options.js';

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .summary('serve the checks over HTTP')
    .description(
      'Answers 200 for proven, 422 for refuted or undecided, and 409 for a conflict. GET /openapi.json lists the routes.',
    )
    .option('--port <port>', 'the port, or 0 for any free one (default: 8731)', port)
    .option(
      '--host <address>',
      'the address (default: 127.0.0.1); any but the loopback needs a token in ISL_SERVE_TOKEN',
    );
  withServerOptions(command).action(
    async (flags: HttpOptions): Promise<void> => (await import('../commands/serve.js')).run(flags),
  );
}
