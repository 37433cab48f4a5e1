import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { BANK_SPEC, bankTests, jsonl, refusal, withdrawal } from '../support/bank.js';
import { commitAll } from '../support/git.js';
import { folderWith, project } from '../support/projects.js';
import { readCommands } from '../support/readers.js';
import { lacks } from '../support/tools.js';

const ROOT = path.join(import.meta.dirname, '../..');
const read = (...parts) => readFileSync(path.join(...parts), 'utf8');
const action = parse(read(ROOT, 'action.yml'));
const documented = (title) => read(ROOT, 'docs/ci.md').split(`title="${title}"`)[1].split('```')[0];

/** As a runner starts a `run` step. */
function runStep(script, cwd, env) {
  const file = path.join(folderWith({ 'step.sh': script }), 'step.sh');
  const args = ['--noprofile', '--norc', '-eo', 'pipefail', file];
  return spawnSync('bash', args, { cwd, encoding: 'utf8', env: { PATH: process.env.PATH, ...env } });
}

describe.skipIf(lacks('actionlint'))('actionlint', () => {
  const lint = (workflow) => {
    const cwd = folderWith({ '.git/HEAD': '', '.github/workflows/a.yml': workflow, 'action.yml': stringify(action) });
    const { status, stdout, stderr, error } = spawnSync('actionlint', ['-no-color'], { cwd, encoding: 'utf8' });
    return { status, text: error?.message ?? stdout + stderr };
  };
  const using = documented('action-workflow.yml').replace('OWNER/isl@COMMIT', './');

  it('accepts the documented workflows, and holds them to the inputs and outputs of the Action', () => {
    expect([using, documented('plain-workflow.yml')].map(lint)).toEqual(Array(2).fill({ status: 0, text: '' }));
    expect(lint(using.replace('spec:', 'spce:')).text).toContain('"spce" is not defined');
    expect(lint(using.replace('outputs.sarif-file', 'outputs.sarfi')).text).toContain('"sarfi" is not defined');
  });

  // It reads the steps of workflows only.
  it("accepts the Action's steps as a reusable workflow", () => {
    const mapped = (object, change) =>
      Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
    const inputs = mapped(action.inputs, (input) => ({ ...input, type: 'string' }));
    const job = {
      'runs-on': 'ubuntu-latest',
      outputs: mapped(action.outputs, ({ value }) => value),
      steps: action.runs.steps,
    };
    expect(lint(stringify({ on: { workflow_call: { inputs } }, jobs: { job } }))).toEqual({ status: 0, text: '' });
  });
});

describe.skipIf(lacks('bash'))('the Action', () => {
  const FILES = {
    'app/bank.isl': BANK_SPEC,
    'app/good/a.jsonl': jsonl(withdrawal(30), refusal),
    'app/bad/a.jsonl': jsonl(withdrawal(30, 69), refusal),
    'app/half/a.jsonl': jsonl(withdrawal(30)),
    'app/verify-results.json': '{ "verdict": "PROVEN", "score": 100 }',
  };

  function workspaceWith(name = 'isl', target = ROOT) {
    const workspace = folderWith(FILES);
    const link = path.join(workspace, 'node_modules', name);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(target, link, 'junction');
    return workspace;
  }

  function runAction(workspace, given) {
    const inputs = { spec: 'bank.isl', 'working-directory': 'app', ...given };
    const [step] = action.runs.steps;
    const fill = (text) =>
      text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? '');
    const runner = folderWith({ output: '', summary: '' });
    const { status, stdout } = runStep(step.run, workspace, {
      ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)])),
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: path.join(runner, 'output'),
      GITHUB_STEP_SUMMARY: path.join(runner, 'summary'),
    });
    const set = [...read(runner, 'output').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)];
    const outputs = Object.fromEntries(set.map(([, name, , value]) => [name, value]));
    expect(Object.keys(outputs)).toEqual(Object.keys(action.outputs));
    return { status, outputs, commands: readCommands(stdout), summary: read(runner, 'summary') };
  }

  it('judges a change when it is given a base', () => {
    const workspace = workspaceWith();
    commitAll(workspace);
    writeFileSync(path.join(workspace, 'app/test_a.py'), 'def test_a():\n    pass\n');
    const { status, commands } = runAction(workspace, { spec: '', base: 'HEAD' });
    expect([status, commands.flatMap(({ properties }) => properties.file ?? [])]).toEqual([1, ['app/test_a.py']]);
  });

  it.each([
    ['good', 0, 'PROVEN', []],
    ['bad', 1, 'FAILED', ['app/bank.isl']],
    ['half', 2, 'INCOMPLETE_PROOF', ['app/bank.isl']],
  ])('ends on %s traces with %i and %s', (traces, exitCode, verdict, annotated) => {
    const inputs = { args: `--traces\r\n${traces}\n`, 'sarif-file': 'out/isl.sarif' };
    const { status, outputs, commands, summary } = runAction(workspaceWith(), inputs);
    expect([status, outputs.verdict]).toEqual([exitCode, verdict]);
    expect(JSON.parse(read(outputs.file))).toMatchObject({ verdict, exitCode, score: Number(outputs.score) });
    expect(JSON.parse(read(outputs['sarif-file'])).runs[0].properties.outcome).toBe(verdict);
    expect([...new Set(commands.flatMap(({ properties }) => properties.file ?? []))]).toEqual(annotated);
    expect(summary).toContain(verdict);
  });

  it('finds the command when the packages are installed one by one', () => {
    const workspace = workspaceWith('@isl-lang/cli', path.join(ROOT, 'apps/cli'));
    expect(runAction(workspace, { args: '--traces=good' })).toMatchObject({ status: 0, outputs: { 'sarif-file': '' } });
  });

  it('lets no shell read an input', () => {
    const workspace = workspaceWith();
    const spec = '$(touch made); bank "2".isl';
    const { commands } = runAction(workspace, { spec, args: '--traces=good' });
    expect(commands.map(({ message }) => message).join()).toContain(spec);
    expect(['made', 'app/made'].filter((file) => existsSync(path.join(workspace, file)))).toEqual([]);
  });

  it.each([
    ['isl is not installed', () => folderWith(FILES), {}, 'add it to devDependencies'],
    ['the folder is missing', workspaceWith, { 'working-directory': 'gone' }, 'does not exist'],
    ['an argument is wrong', workspaceWith, { args: '--spce' }, "unknown option '--spce'"],
    ['isl checks nothing', workspaceWith, { args: '--help' }, 'without a result'],
    [
      'a report cannot be written',
      workspaceWith,
      { args: '--traces=good\n--report=junit=bank.isl/a' },
      'did not finish',
    ],
  ])('fails when %s, whatever an old result says', (_, makeWorkspace, inputs, words) => {
    const { status, outputs, commands } = runAction(makeWorkspace(), inputs);
    expect([status, outputs.verdict]).toEqual([1, 'FAILED']);
    expect(commands.at(-1)).toMatchObject({ name: 'error', message: expect.stringContaining(words) });
  });
});

describe.skipIf(lacks('bash', 'npx', 'jq'))('the workflow without the Action', () => {
  const [, verify, gate] = parse(documented('plain-workflow.yml')).jobs.verify.steps.flatMap(({ run }) => run ?? []);
  const tests = bankTests('node:test');

  it.each([
    ['PROVEN', 0, tests, BANK_SPEC],
    ['FAILED', 1, bankTests('node:test', 1), BANK_SPEC],
    ['FAILED', 1, tests, 'not a spec'],
    ['INCOMPLETE_PROOF', 2, tests.replace("it('refuses'", "it.skip('refuses'"), BANK_SPEC],
  ])('writes %s to its file', (verdict, exitCode, body, spec) => {
    const cwd = project('node:test', { 'a.test.js': body }, { files: { 'auth/login.isl': spec } });
    mkdirSync(path.join(cwd, 'node_modules/.bin'));
    symlinkSync(path.join(ROOT, 'apps/cli/dist/isl.js'), path.join(cwd, 'node_modules/.bin/isl'));
    const env = { HOME: cwd, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
    expect(runStep(verify, cwd, env).status).toBe(exitCode);
    expect(JSON.parse(read(cwd, 'verify-results.json')).verdict).toBe(verdict);
    expect(runStep(gate, cwd, env).status).toBe(exitCode === 0 ? 0 : 1);
  });
});
