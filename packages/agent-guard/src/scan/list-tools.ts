import { createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { readTools, type ToolList } from './tool-list.js';

export interface ServerOptions {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  cwd?: string;
  /** Added to the few variables, such as PATH and HOME, that a server always gets. */
  env?: Record<string, string>;
  /** For the whole listing, in milliseconds. Default: 30000. */
  timeout?: number;
}

const MAX_PAGES = 1000;
const SHOWN_STDERR = 400;
/** The SDK's own schema drops the keys that it does not know, and they have to be scanned too. */
const pageSchema = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

/** Starts an MCP server on stdio, reads every page of its tools, and ends it. It calls no tool. */
export async function listTools({
  command: [command = '', ...args],
  cwd,
  env,
  timeout = 30_000,
}: ServerOptions): Promise<ToolList | PipelineError> {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/stdio.js'),
  ]);
  const client = new Client({ name: 'isl', version: manifest.version });
  const transport = new StdioClientTransport({ command, args, cwd, env, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk: Buffer): void => {
    stderr = (stderr + chunk).slice(-SHOWN_STDERR);
  });
  const limit = { signal: AbortSignal.timeout(timeout), timeout };
  try {
    await client.connect(transport, limit);
    const [pages, cursors] = [[] as unknown[][], new Set<string | undefined>()];
    let cursor: string | undefined;
    do {
      if (cursors.has(cursor) || cursors.size >= MAX_PAGES) throw new Error('its pages do not end');
      cursors.add(cursor);
      const request = { method: 'tools/list', params: cursor === undefined ? {} : { cursor } };
      const page = await client.request(request, pageSchema, { ...limit, signal: AbortSignal.any([limit.signal]) });
      pages.push(page.tools);
      // An empty text is a cursor too.
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
    return readTools({ tools: pages.flat(), instructions: client.getInstructions() });
  } catch (thrown) {
    const why = limit.signal.aborted
      ? `it did not answer within ${timeout} ms`
      : messageOf(thrown).slice(0, SHOWN_STDERR);
    return createError(
      'config_error',
      `cannot list the tools of ${command}: ${why}${stderr && `; it wrote: ${stderr.trim()}`}`,
      {
        suggestion: 'check that the command starts an MCP server on stdio, and that it gets the variables it needs',
      },
    );
  } finally {
    await client.close();
  }
}
