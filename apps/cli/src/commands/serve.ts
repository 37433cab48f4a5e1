import { once } from 'node:events';
import { type HttpOptions, serve } from '@isl-lang/gateway';
import { runServer } from '../run-server.js';

export function run(flags: HttpOptions): Promise<void> {
  return runServer(async (signal: AbortSignal): Promise<void> => {
    const stopped = once(signal, 'abort');
    const server = await serve({ ...flags, token: process.env.ISL_SERVE_TOKEN || undefined });
    process.stdout.write(`isl is listening on ${server.url}\n`);
    await stopped;
    await server.close();
  });
}
