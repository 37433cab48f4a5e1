import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { send } from '../../../packages/gateway/test/client.js';
import { fee, HARD } from '../../../packages/gateway/test/samples.js';
import { CLI, isl } from './isl.js';

async function start(flags = [], env = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...flags], { env: { ...process.env, ...env } });
  onTestFinished(() => child.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(await once(child.stdout, 'data'));
  return { child, url };
}

const processes = () =>
  execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state = 'Z']) => !state.startsWith('Z'));

it.each([
  ['SIGINT', 0],
  ['SIGTERM', 0],
  ['SIGKILL', null],
])('proves over HTTP, and leaves no process after %s', async (signal, exitCode) => {
  const { child, url } = await start(['--timeout', '100000']);
  const hard = send(url, 'verify', { smt: HARD }).catch(() => 'lost');
  expect((await send(url, 'prove', { language: 'python', source: fee(0) })).status).toBe(200);
  const children = processes().flatMap(([pid, parent]) => (Number(parent) === child.pid ? pid : []));
  expect(children).toHaveLength(2);
  child.kill(signal);
  expect((await once(child, 'exit'))[0]).toBe(exitCode);
  expect((await hard).status).toBe(exitCode === 0 ? 503 : undefined);
  await expect.poll(() => processes().filter(([pid]) => children.includes(pid)), { timeout: 30_000 }).toEqual([]);
});

it('takes its token from the environment, and --allow-exec from the flags', async () => {
  const { url } = await start(['--allow-exec'], { ISL_SERVE_TOKEN: '0123456789abcdef' });
  expect((await send(url, 'health')).status).toBe(401);
  const { json } = await send(url, 'health', undefined, { headers: { Authorization: 'Bearer 0123456789abcdef' } });
  expect(json.allowExec).toBe(true);
});

it.each([
  [['--host', '0.0.0.0'], 'ISL_SERVE_TOKEN'],
  [['--port', '70000'], '65535'],
])('does not start with %j', (flags, words) => {
  const { status, stdout, stderr } = isl('.', ['serve', ...flags], { ISL_SERVE_TOKEN: '' });
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(words);
});
