import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { runTests, TEST_FRAMEWORKS, type TestFramework } from '../dist/index.js';
import { folderWith, messagesOf, project } from './project.js';

const PATIENCE = { timeout: 60_000, interval: 100 };

// The launcher ends at once, which leaves an orphan in a session of its own.
const LAUNCHER = `const { spawn } = require('node:child_process');
  const orphan = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 100000)'], { detached: true, stdio: 'ignore' });
  orphan.unref();
  require('node:fs').writeFileSync('pids.json', JSON.stringify([orphan.pid, process.ppid]));`;

function spawningProject(framework: TestFramework, ending: string): string {
  const launch = "process.getBuiltinModule('node:child_process').execFileSync(process.execPath, ['launcher.cjs']);";
  const test = `it('spawns', () => { console.log('a secret'); ${launch} ${ending} });`;
  return project(framework, { 'test/a.test.js': test }, { files: { 'launcher.cjs': LAUNCHER } });
}

const HANG =
  'for (const end = Date.now() + 100000; Date.now() < end; ) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);';

function pidsIn(cwd: string): Promise<number[]> {
  return vi.waitFor(() => JSON.parse(readFileSync(path.join(cwd, 'pids.json'), 'utf8')), PATIENCE);
}

async function expectEnded(pids: number[]): Promise<void> {
  const states = (): string => spawnSync('ps', ['-o', 'stat=', '-p', pids.join()], { encoding: 'utf8' }).stdout;
  await vi.waitFor(() => expect(states().replace(/Z\S*/g, '').trim()).toBe(''), { timeout: 10_000 });
}

describe.concurrent.skipIf(process.platform === 'win32')('the process tree', () => {
  it.each(TEST_FRAMEWORKS)('of %s ends on abort', async (framework) => {
    const cwd = spawningProject(framework, HANG);
    const controller = new AbortController();
    const running = runTests({ cwd, signal: controller.signal });
    const pids = await pidsIn(cwd);
    controller.abort();
    expect(messagesOf(await running)).toMatch(/^test_failure: .* was interrupted/);
    await expectEnded(pids);
  });

  it('ends on timeout', async () => {
    const run = await runTests({ cwd: spawningProject('mocha', HANG), timeout: 500 });
    expect(messagesOf(run)).toBe('timeout: Mocha did not finish within 500 ms.');
  });

  it('leaves nothing behind after a normal end', async () => {
    const cwd = spawningProject('node:test', '');
    expect((await runTests({ cwd })).errors).toEqual([]);
    await expectEnded(await pidsIn(cwd));
  });

  it.each([
    ['SIGINT', '', [null, 'SIGINT'], ''],
    ['SIGTERM', '', [null, 'SIGTERM'], ''],
    ['SIGHUP', '', [null, 'SIGHUP'], ''],
    ['SIGINT', "process.once('SIGINT', () => {});", [0, null], 'node:test was interrupted.\n'],
    ['SIGUSR2', "process.once('SIGUSR2', () => process.exit(7));", [7, null], ''],
  ] as const)('ends on %s, with the listener "%s"', async (signal, listener, ending, printed) => {
    const cwd = spawningProject('node:test', HANG);
    const temporary = folderWith({});
    const program = `import { runTests } from '${new URL('../dist/index.js', import.meta.url)}'; ${listener}
      console.log((await runTests()).errors[0].message);`;
    const env = { ...process.env, TMPDIR: temporary };
    const caller = spawn(process.execPath, ['--input-type=module', '-e', program], { cwd, env });
    const output = Promise.all([text(caller.stdout), text(caller.stderr)]);
    const pids = await pidsIn(cwd);
    caller.kill(signal);
    expect(await once(caller, 'exit')).toEqual(ending);
    expect(await output).toEqual([printed, '']);
    expect(readdirSync(temporary)).toEqual([]);
    await expectEnded(pids);
  });
});
