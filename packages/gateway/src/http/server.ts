import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { CheckOptions } from '../options.js';
import { createPool } from '../pool/pool.js';
import { isLoopback } from './access.js';
import { routesOf, unreadable } from './routes.js';

export interface HttpOptions extends CheckOptions {
  /** Default: 127.0.0.1. */
  host?: string;
  /** Default: 8731. With 0, any free one. */
  port?: number;
  /** Every request has to carry it. Any host but the loopback needs one. */
  token?: string;
}

export interface HttpServer {
  url: string;
  /** Answers every request that it has taken, and ends all its processes. */
  close(): Promise<void>;
}

const UPLOAD_MS = 30_000;
const MAX_CONNECTIONS = 4096;
/** For the last replies to leave. */
const DRAIN_MS = 500;

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'the port is in use; choose another, or 0 for any free one',
  EACCES: 'this user may not use the port; choose one above 1023',
  EADDRNOTAVAIL: 'this machine does not have that address',
};

export async function listen({ host = '127.0.0.1', port = 8731, token, ...options }: HttpOptions): Promise<HttpServer> {
  if (token === undefined && !isLoopback(host))
    throw new RangeError(`other machines can reach '${host}', so it needs a token; set ISL_SERVE_TOKEN`);
  if (token !== undefined && !/^[!-~]{16,}$/.test(token))
    throw new RangeError('the token must have at least 16 characters, all ASCII and none a space');
  const pool = createPool(options);
  const { fetch } = routesOf(pool, { host, token }, options.allowExec === true);
  const server = createServer(
    { requestTimeout: UPLOAD_MS },
    getRequestListener(fetch, { overrideGlobalObjects: false, errorHandler: unreadable }),
  );
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ host, port, backlog: MAX_CONNECTIONS }), 'listening').catch(
    ({ code = '' }: NodeJS.ErrnoException) => {
      throw new Error(`cannot listen on ${host}:${port}: ${LISTEN_FAULTS[code] ?? code}`);
    },
  );
  const { address, family, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      await pool.close();
      const timer = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}
