// Runs the built package, as a project that has installed it would.
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { folderWith, type Read, read } from './support.js';

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
const ENTRY = "'@isl-lang/trace-collector/record'";
const IMPORT = `import { record, logSink } from ${ENTRY};`;
const REQUIRE = `const { record } = require(${ENTRY});`;
const JEST = [path.join(PACKAGE, 'node_modules/jest/bin/jest.js'), '--config={"transform":{}}', '--no-cache'];
const VITEST = [path.join(PACKAGE, 'node_modules/vitest/vitest.mjs'), 'run'];

async function run(
  files: Record<string, string>,
  args = Object.keys(files).slice(0, 1),
  traceDir = 'traces',
): Promise<SpawnSyncReturns<string> & Read> {
  const cwd = folderWith({ ...files, 'package.json': '{}' });
  mkdirSync(path.join(cwd, 'node_modules/@isl-lang'), { recursive: true });
  symlinkSync(PACKAGE, path.join(cwd, 'node_modules/@isl-lang/trace-collector'), 'junction');
  symlinkSync(path.join(PACKAGE, 'node_modules/vitest'), path.join(cwd, 'node_modules/vitest'), 'junction');
  const env = { PATH: process.env.PATH, ISL_TRACE_DIR: traceDir };
  const child = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  return { ...child, ...(await read(path.join(cwd, 'traces'))) };
}

it('does nothing outside a run, and loads no zod', async () => {
  const main = `${REQUIRE} const fn = () => 1;
    require(${ENTRY}).logSink().write('harmless');
    console.log(record('B', fn) === fn, Object.keys(require.cache).some((file) => file.includes('zod')));`;
  expect(await run({ 'main.cjs': main }, ['main.cjs'], '')).toMatchObject({ stdout: 'true false\n', files: 0 });
});

it('loses no call across processes, threads and module formats', async () => {
  const work = `const count = record('Count', (n) => n); for (let n = 0; n < 300; n++) count(n); process.exit(0);`;
  const main = `import { fork } from 'node:child_process'; import { Worker } from 'node:worker_threads';
    for (const file of ['./work.mjs', './work.cjs', './work.mjs']) { fork(file); new Worker(file); }`;
  const { calls, errors, files } = await run({
    'main.mjs': main,
    'work.mjs': IMPORT + work,
    'work.cjs': REQUIRE + work,
  });
  expect([calls.length, files, errors]).toEqual([1800, 6, []]);
});

it('shares calls in flight between its ESM and CommonJS copies', async () => {
  const main = `${IMPORT} import { createRequire } from 'node:module';
    const other = createRequire(import.meta.url)(${ENTRY}).record;
    await record('Parent', () => other('Child', async () => console.log('once'))())();
    await Promise.all([record('A', async () => 1)(), other('B', async () => 2)()]);`;
  const { calls, stdout } = await run({ 'main.mjs': main });
  const seen = calls.map(({ behavior, overlapped = false, logs }) => `${behavior} ${overlapped} ${logs}`).sort();
  expect([stdout, seen]).toEqual(['once\n', ['A true ', 'B true ', 'Child false once', 'Parent false once']]);
});

it('survives a change of directory, of environment and of fs', async () => {
  const main = `${REQUIRE} const fs = require('node:fs');
    process.chdir('node_modules'); process.env = {};
    for (const name of ['openSync', 'writeSync', 'mkdirSync', 'appendFileSync']) fs[name] = () => undefined;
    record('B', () => 1)();`;
  expect(await run({ 'main.cjs': main })).toMatchObject({ status: 0, calls: [{ result: 1 }] });
});

describe('a rejection', () => {
  const rejecting = 'const fail = async () => { await null; throw new Error("boom"); }; const ignore = () => {};';
  it.each([
    [1, 'record("B", fail)();'],
    [1, 'record("B", () => fail())();'],
    [1, 'record("B", () => record("C", fail)())();'],
    [1, 'record("B", () => Object.freeze(fail()))();'],
    [1, 'record("B", fail, { state: async () => ({}) })();'],
    [0, 'record("B", fail)().catch(ignore);'],
    [0, 'try { await record("B", () => record("C", fail)())(); } catch {}'],
    [0, 'const p = record("B", fail)(); for (let i = 0; i < 9; i++) await null; p.catch(ignore);'],
    [0, 'record("B", () => { const p = fail(); p.catch(ignore); return p; })();'],
    [0, 'let p; record("B", () => (p = fail()))(); p.catch(ignore);'],
  ])('exits with %i, recorded or not: %s', async (status, code) => {
    const files = { 'main.mjs': IMPORT + rejecting + code };
    expect((await run(files, ['main.mjs'], '')).status).toBe(status);
    const recording = await run(files);
    expect(recording.status).toBe(status);
    expect(recording.calls[0]?.error?.message).toBe('boom');
  });
});

describe('a failed write', () => {
  const swallowed = `const fn = record('B', () => 1);
    process.getBuiltinModule('fs').rmSync('traces', { recursive: true });
    try { fn(); } catch {}`;
  it.each([
    ['node', 'main.cjs', REQUIRE + swallowed, ['main.cjs']],
    ['Jest', 'a.test.js', `${REQUIRE} test('t', () => { ${swallowed} });`, JEST],
    ['Vitest', 'a.test.mjs', `${IMPORT} import { test } from 'vitest'; test('t', () => { ${swallowed} });`, VITEST],
  ])('fails the run under %s, even if the throw is caught', async (_, file, code, args) => {
    const { status, stderr } = await run({ [file]: code }, args);
    expect(stderr).toContain('isl could not write to the trace folder');
    expect(status).toBe(1);
  });
});

describe('parallel test workers', () => {
  const names = ['a', 'b', 'c', 'd'];
  const body = (name: string, mocks: string): string => `
    ${mocks}.mock('node:fs'); ${mocks}.mock('fs');
    test('${name}', async () => {
      ${mocks}.useFakeTimers({ now: 0 });
      process.env = {};
      const log = ${mocks}.spyOn(console, 'log').mockImplementation(() => {});
      const count = record('Count', async ({ n }) => console.log('line'), { state: () => ({ Row: new Map([[1, 2]]) }) });
      for (let n = 0; n < 200; n++) await count({ n });
      expect(log).toHaveBeenCalledTimes(200);
      expect(console.log).toBe(log);
    });`;
  const vitestHead = `${IMPORT} import { expect, test, vi } from 'vitest';`;

  it.each([
    ['Jest', 'js', REQUIRE, 'jest', JEST],
    ['Vitest forks', 'mjs', vitestHead, 'vi', [...VITEST, '--pool=forks']],
    ['Vitest threads', 'mjs', vitestHead, 'vi', [...VITEST, '--pool=threads']],
  ])('lose no call under %s, with fs mocked and time faked', async (_, extension, head, mocks, args) => {
    const files = Object.fromEntries(names.map((name) => [`${name}.test.${extension}`, head + body(name, mocks)]));
    const { status, stderr, calls, errors } = await run(files, [...args, '--maxWorkers=2']);
    expect([status, errors], stderr).toEqual([0, []]);
    expect(names.map((name) => calls.filter((call) => call.test === name).length)).toEqual([200, 200, 200, 200]);
    const expected = { logs: ['line'], before: { Row: [2] }, startedAt: '1970-01-01T00:00:00.000Z' };
    for (const call of calls) expect(call).toMatchObject(expected);
  });
});
