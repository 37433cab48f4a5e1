import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, expect, it } from 'vitest';
import { CASES, fee, MALFORMED, PROVED } from '../../../packages/gateway/test/samples.js';
import { commitAll } from '../../../tooling/support/git.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { CLI, isl } from './isl.js';

const cwd = folderWith({ 'fee.py': fee(0) });

async function connect(...flags) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], cwd }));
  return client;
}

const client = await connect('--timeout', '2000');
afterAll(() => client.close());
const { tools } = await client.listTools();

it('offers every check, and passes its own scan', () => {
  expect(tools.map(({ name }) => name)).toEqual([...new Set(CASES.map(([name]) => name))]);
  expect(tools.find(({ name }) => name === 'firewall').inputSchema.required).toEqual(['action']);
  expect(isl(cwd, ['scan-mcp', '--stdio', '--', process.execPath, CLI, 'mcp', '--allow-exec']).status).toBe(0);
});

it.each(CASES)('%s %j answers as over HTTP', async (name, args, _, belnap_state, checker) => {
  const result = await client.callTool({ name, arguments: args });
  expect(result).toMatchObject({ structuredContent: { belnap_state, checker }, isError: checker === 'TOOL_ERROR' });
});

it.each(MALFORMED)('%s %j is an error', async (name, args, words) => {
  const { isError, content } = await client.callTool({ name, arguments: args });
  expect(isError).toBe(true);
  expect(content[0].text).toContain(words);
});

it('answers with the place, the input and the next step, and no more than an agent can read', async () => {
  const source = Array.from({ length: 30 }, (_, at) => fee(-1).replace('fee', `fee${at}`)).join('');
  const [{ text }] = (await client.callTool({ name: 'prove', arguments: { language: 'python', source } })).content;
  expect(text).toMatch(
    /^FAILED \(F\): 30 clauses violated\n- source\.py:1\b.*fee0.*\n +result >= 0\n.*n = -\d.*\n.*@isl:requires/,
  );
  expect(text).toContain('and 22 more findings');
  expect(text.length).toBeLessThan(4000);
});

it('offers the gate only with --allow-exec', async () => {
  expect((await client.callTool({ name: 'gate', arguments: {} })).isError).toBe(true);
  commitAll(cwd);
  const executing = await connect('--allow-exec');
  for (const [floor, verdict] of [
    [-1, 'FAILED'],
    [1, 'PROVEN'],
  ]) {
    writeFileSync(path.join(cwd, 'fee.py'), fee(floor));
    expect((await executing.callTool({ name: 'gate', arguments: {} })).structuredContent.verdict).toBe(verdict);
  }
  await executing.close();
});

it('answers what it has read when its input ends, and prints only protocol messages', () => {
  const params = { name: 'verify', arguments: { smt: PROVED } };
  const input = `not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`;
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, 'mcp'], { input, encoding: 'utf8' });
  expect(stderr).toMatch(/a message was dropped: .*not valid JSON/);
  expect([status, JSON.parse(stdout).result.structuredContent.verdict]).toEqual([0, 'PROVEN']);
});
