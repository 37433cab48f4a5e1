import { setImmediate } from 'node:timers/promises';
import { valueText } from '@isl-lang/evidence/internal/text';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import manifest from '../../package.json' with { type: 'json' };
import { type CheckOptions, MAX_BODY_BYTES } from '../options.js';
import { createPool, type Pool } from '../pool/pool.js';
import { refusal } from '../reply.js';
import { CHECKS, type CheckName, TEXT_CHECKS } from '../requests.js';
import { briefOf, briefSchema, textOf } from './brief.js';

const INSTRUCTIONS =
  'These tools check code against stated intent. Only PROVEN passes. FAILED names what is wrong, and INCOMPLETE_PROOF what is missing.';

async function call(pool: Pool, name: CheckName, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
  const body = JSON.stringify(args);
  const { status, reply } =
    Buffer.byteLength(body) > MAX_BODY_BYTES
      ? refusal(413, 'the arguments are larger than 1 MiB', 'send less at once')
      : await pool.run({ name, body }, signal);
  const brief = briefOf(reply);
  const isError = reply.checker === 'TOOL_ERROR' || status === 503;
  return { content: [{ type: 'text', text: textOf(brief) }], structuredContent: brief, isError };
}

export async function serveOnStdio({ signal, ...options }: CheckOptions & { signal?: AbortSignal }): Promise<void> {
  const pool = createPool(options);
  const server = new McpServer({ name: 'isl', version: manifest.version }, { instructions: INSTRUCTIONS });
  const calls = new Set<Promise<unknown>>();
  for (const name of options.allowExec ? [...TEXT_CHECKS, 'gate' as const] : TEXT_CHECKS) {
    const { summary: description, request: inputSchema, lane } = CHECKS[name];
    const executes = options.allowExec === true && lane === 'solving' && !name.startsWith('verify');
    const annotations = { readOnlyHint: !executes, openWorldHint: executes };
    server.registerTool(
      name,
      { description, inputSchema, outputSchema: briefSchema, annotations },
      (args: unknown, extra: { signal: AbortSignal }): Promise<CallToolResult> => {
        const result = call(pool, name, args, extra.signal).finally(() => calls.delete(result));
        calls.add(result);
        return result;
      },
    );
  }
  const stopped = new Promise<void>((resolve) => {
    server.server.onclose = resolve;
    signal?.addEventListener('abort', () => resolve());
    if (signal?.aborted) resolve();
  });
  server.server.onerror = ({ message }: Error): void =>
    void process.stderr.write(`isl mcp: a message was dropped: ${valueText(message)}\n`);
  const inputEnded = new Promise((resolve) => process.stdin.once('end', resolve));
  await server.connect(new StdioServerTransport());
  // A client may write its requests, close the pipe, and still read the answers.
  await Promise.race([stopped, inputEnded.then(() => setImmediate()).then(() => Promise.all(calls))]);
  await pool.close();
  await setImmediate();
  await server.close();
}
