import type { HttpOptions, HttpServer } from './http/server.js';
import type { CheckOptions } from './options.js';

export type { Reply } from './reply.js';
export type { CheckOptions, HttpOptions, HttpServer };

/** Starts the HTTP server. It rejects, with a message for the user, if an option is wrong or the address is taken. */
export async function serve(options: HttpOptions = {}): Promise<HttpServer> {
  return (await import('./http/server.js')).listen(options);
}

/** Serves MCP on this process's standard input and output, until the input ends or `signal` aborts. */
export async function serveMcp(options: CheckOptions & { signal?: AbortSignal } = {}): Promise<void> {
  return (await import('./mcp/server.js')).serveOnStdio(options);
}
