import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { CLI, isl } from './isl.js';

const BANK = path.join(import.meta.dirname, '../../../examples/bank');

test('exposes the clause of the bank example that is too weak to catch its bug', () => {
  expect(isl(BANK, ['verify', '--spec', 'weak.isl', '--tests', 'buggy']).status).toBe(0);
  const { status, json, stderr } = isl(BANK, ['audit', '--mutate', '--spec', 'weak.isl', '--format', 'json']);
  expect(json.clauseResults.filter((clause) => clause.status !== 'proven')).toMatchObject([
    { expression: 'sum(Account, a => a.balance) > 0', reason: expect.stringMatching(/^no mutant violated it/) },
  ]);
  expect(json).toMatchObject({ summary: { proven: 10 }, errors: [], warnings: [] });
  expect(stderr).toMatch(/^(\d+)\/\1 mutants$/m);
  expect(status).toBe(2);
});

test('an interrupt leaves the source as it was, and no copy', async () => {
  const [code, TMPDIR] = [`exports.a = [${Array.from({ length: 50 }, (_, at) => at)}];`, folderWith({})];
  const cwd = project(
    'node:test',
    { 'a.test.js': "it('t', () => assert(require('./a.js').a));" },
    { files: { 'a.js': code } },
  );
  const child = spawn(process.execPath, [CLI, 'audit', '--mutate'], { cwd, env: { ...process.env, TMPDIR } });
  await once(child.stderr, 'data');
  expect(readdirSync(TMPDIR)).not.toEqual([]);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(readFileSync(path.join(cwd, 'a.js'), 'utf8')).toBe(code);
});

test('a flag of --mutate is refused without it', () => {
  const { status, stdout } = isl(folderWith({}), ['audit', '--impl', 'src']);
  expect(stdout).toContain('add --mutate');
  expect(status).toBe(1);
});
