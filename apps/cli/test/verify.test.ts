import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { BANK_SPEC, bankTests, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { CLI, isl } from './isl.js';

const cwd = folderWith({
  'bank.isl': BANK_SPEC,
  'good/a.jsonl': jsonl(withdrawal(30), refusal),
  'bad/a.jsonl': jsonl(withdrawal(30, 69), refusal),
  'half/a.jsonl': jsonl(withdrawal(30)),
  'ci.json': JSON.stringify({
    spec: 'bank.isl',
    traces: { dir: 'half' },
    format: 'ci',
    ci: { failOnIncomplete: true },
  }),
});
const verify = (traces, ...more) => ['verify', '--spec', 'bank.isl', '--traces', traces, ...more];

it.each([
  ['good', 0, 'PROVEN'],
  ['bad', 1, 'left 69, right 70, with id = "a", amount = 30'],
  ['half', 2, 'add a test in which Withdraw fails with REFUSED'],
])('exits on %s traces with %i', (traces, status, words) => {
  expect(isl(cwd, verify(traces))).toMatchObject({ status, stdout: expect.stringContaining(words), stderr: '' });
});

it('runs only the tests it is given', () => {
  const folder = project(
    'node:test',
    { 'a.test.js': bankTests('node:test'), 'b.test.js': bankTests('node:test', 1) },
    { files: { 'bank.isl': BANK_SPEC } },
  );
  const { json } = isl(folder, ['verify', '--spec', 'bank.isl', '--tests', 'a.test.js', '--format', 'json']);
  expect(json).toMatchObject({ verdict: 'PROVEN', tests: { total: 2 } });
});

it('takes options from a config, and lets flags win', () => {
  expect(isl(cwd, ['verify', '--config', 'ci.json']).json).toMatchObject({ verdict: 'FAILED', violations: [] });
  expect(isl(cwd, ['verify', '--config', 'ci.json', '--traces', 'good', '--format', 'json']).json.summary.unknown).toBe(
    0,
  );
});

it.each([
  [['--spec', 'gone.isl'], 'spec_error'],
  [[], 'config_error'],
  [['--spce', 'x'], 'config_error'],
  [['--config', 'bank.isl'], 'config_error'],
])('answers %j in JSON too', (args, category) => {
  expect(isl(cwd, ['verify', '--format', 'json', ...args])).toMatchObject({
    status: 1,
    json: { verdict: 'FAILED', errors: [{ category }] },
  });
});

it.each(['good', 'bad', 'half', 'gone'])('writes the output file for %s traces', (traces) => {
  const { status, stdout } = isl(cwd, verify(traces, '--ci', '--output', `out/${traces}.json`));
  expect(JSON.parse(readFileSync(path.join(cwd, `out/${traces}.json`), 'utf8')).exitCode).toBe(status);
  expect(stdout).toBe('');
});

it('fails if the output cannot be written', () => {
  expect(isl(cwd, verify('good', '--output', 'bank.isl/x'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot write'),
  });
});

it('lets NO_COLOR win', () => {
  expect(isl(cwd, verify('good'), { FORCE_COLOR: '1' }).stdout).toContain('\x1b[');
  expect(isl(cwd, verify('good'), { FORCE_COLOR: '1', NO_COLOR: '1' }).stdout).not.toContain('\x1b[');
});

it('explains itself, and passes nothing when given no command', () => {
  expect(isl(cwd, ['verify', '--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Exit codes') });
  expect(isl(cwd, []).status).toBe(1);
});

// Python lends a real terminal, which Node cannot open.
it.skipIf(process.platform === 'win32' || spawnSync('python3', ['-V']).error)('shows progress on a terminal', () => {
  const args = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, ...verify('good')];
  expect(
    spawnSync('python3', args, { cwd, encoding: 'utf8', env: { ...process.env, TERM: 'xterm' } }).stdout,
  ).toContain('Checking the recorded calls...');
});

it.skipIf(process.platform === 'win32')('ends the tests and removes their traces on Ctrl-C', async () => {
  const body =
    "it('hangs', () => { require('node:fs').writeFileSync('run.json', JSON.stringify([process.pid, process.env.ISL_TRACE_DIR])); for (;;); });";
  const folder = project('node:test', { 'a.test.js': body }, { files: { 'bank.isl': BANK_SPEC } });
  const child = spawn(process.execPath, [CLI, 'verify', '--spec', 'bank.isl'], { cwd: folder });
  const [pid, traceDir] = await vi.waitFor(() => JSON.parse(readFileSync(path.join(folder, 'run.json'), 'utf8')), {
    timeout: 60_000,
  });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(existsSync(traceDir)).toBe(false);
  await vi.waitFor(
    () => expect(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout).toMatch(/^\s*(Z|$)/),
    { timeout: 10_000 },
  );
});
