import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { serve } from '../dist/index.js';
import { send } from './client.js';
import { fee } from './samples.js';

const [plain, executing] = await Promise.all([serve({ port: 0 }), serve({ port: 0, allowExec: true })]);
afterAll(() => Promise.all([plain.close(), executing.close()]));

const python = (mark, body, type = ': int') =>
  `try:\n    open(${mark}, "w").close()\nexcept BaseException:\n    pass\n# @isl:ensures result >= 0\ndef f(n${type}) -> int:\n    return ${body}\n`;
const script = (mark, body) =>
  `import fs from 'node:fs';\ntry { fs.writeFileSync(${mark}, ''); } catch {}\n// @isl:ensures result >= 0\nexport function f(n: number): number { return ${body}; }`;

describe.each([
  ['a counterexample', 'prove', (mark) => ({ language: 'python', source: python(mark, 'n') })],
  ['drawn inputs', 'prove', (mark) => ({ language: 'python', source: python(mark, 'int(repr(n))') })],
  ['a counterexample', 'prove', (mark) => ({ language: 'ts', source: script(mark, 'n') })],
  ['a difference', 'diff', (mark) => ({ language: 'python', old: python(mark, 'n'), new: python(mark, 'n + 1') })],
  [
    'a difference',
    'diff',
    (mark) => ({ language: 'ts', old: script(mark, 'n'), new: script(mark, 'JSON.parse("1")') }),
  ],
])('%s in /%s', (kind, route, requestFor) => {
  it.each([
    ['runs nothing', plain, false],
    ['runs the code, with allowExec', executing, true],
  ])('%s', async (_, { url }, isRun) => {
    const mark = path.join(folderWith({}), 'ran');
    const { status, json, text } = await send(url, route, requestFor(JSON.stringify(mark)));
    expect(status).toBe(422);
    // Drawn inputs run under a guard that keeps the code from writing.
    expect(existsSync(mark)).toBe(isRun && kind === 'a counterexample');
    expect(
      json.clauseResults.some(({ counterexample }) => counterexample?.confirmed),
      text,
    ).toBe(isRun);
  });
});

describe('submitted text', () => {
  const folder = folderWith({
    'rate.ts': 'export const RATE = 424242n;',
    'rate.py': 'RATE = 424242',
    'rate.h': '#define RATE 424242',
    'helper.js': "import assert from 'node:assert'; export const check = (n) => assert.equal(n, 424242);",
    'types.isl': 'type Rate = Int { max: 424242 }',
  });
  const relative = `${'../'.repeat(30)}${folder.slice(1)}`;
  const importer = (from) =>
    `import { RATE } from '${from}/rate.js';\n// @isl:ensures result > 0n\nexport const f = (): bigint => RATE;`;

  it.each([
    ['prove', { language: 'ts', source: importer(relative) }],
    ['prove', { language: 'ts', source: importer(folder) }],
    [
      'prove',
      {
        language: 'c',
        source: `#include "${folder}/rate.h"\n// @isl:ensures result > 0\nint f(void) { return RATE; }`,
      },
    ],
    ['diff', { language: 'ts', old: importer(relative), new: importer(relative).replace('=> RATE', '=> 1n') }],
    [
      'audit',
      { language: 'js', source: `import { check } from '${relative}/helper.js'; it('a', () => { check(f()); });` },
    ],
    [
      'firewall',
      {
        spec: `imports { Rate from "${relative}/types.isl" }\nbehavior Pay { input { n: Rate } }`,
        action: { tool: 'pay', args: { n: 1 } },
      },
    ],
  ])('reads no file: %# in /%s', async (route, body) => {
    const { json, text } = await send(plain.url, route, body);
    expect(json.belnap_state, text).toBe('N');
    expect(text).not.toContain('424242');
  });
});

it('keeps secrets from executed code, and survives code that ends its checker', async () => {
  vi.stubEnv('ISL_SERVE_TOKEN', 'a-token-of-some-length');
  const server = await serve({ port: 0, allowExec: true });
  const seen = path.join(folderWith({}), 'seen');
  const source = `import os\nwith open(${JSON.stringify(seen)}, "w") as f:\n    f.write(os.environ.get("ISL_SERVE_TOKEN", "unset") + "\\n" + os.getcwd())\nos.kill(os.getppid(), 9)\n${fee(-1)}`;
  const { status, json } = await send(server.url, 'prove', { language: 'python', source });
  const [token, scratch] = readFileSync(seen, 'utf8').split('\n');
  expect([status, json.checker, token, existsSync(scratch)]).toEqual([422, 'TOOL_ERROR', 'unset', false]);
  expect((await send(server.url, 'prove', { language: 'python', source: fee(0) })).status).toBe(200);
  await server.close();
});
