import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runTests } from '../dist/index.js';
import { FAILING, filesWith, listing, messagesOf, PASSING, project } from './project.js';

const SNAPSHOT = "it('snapshot', () => { expect(1).toMatchSnapshot(); });";
const READY = "it('is set up', () => assert.equal(globalThis.ready, true));";
const SETUP = 'globalThis.ready = true;';
const NAME = "globalThis[Symbol.for('isl.currentTest')]";
const PAUSE = 'await new Promise((done) => setTimeout(done, 10));';

describe.concurrent('Vitest', () => {
  it('keeps the config and the script, but neither watches nor writes snapshots', async () => {
    const test = { watch: true, update: true, passWithNoTests: true, setupFiles: ['./setup.js'], exclude: ['e2e/**'] };
    const cwd = project(
      'vitest',
      { 'a.test.js': READY + SNAPSHOT, 'empty.test.js': '', 'e2e/b.test.js': FAILING },
      {
        script: 'vitest watch --config custom.mjs --coverage --reporter verbose -u',
        files: { 'custom.mjs': `export default ${JSON.stringify({ test })}`, 'setup.js': SETUP },
      },
    );
    const before = listing(cwd);
    const run = await runTests({ cwd, pattern: '**/*.test.js' });
    expect(run.tests.map(({ name, status }) => `${status} ${name}`)).toEqual([
      'passed is set up',
      'failed snapshot',
      'skipped e2e/b.test.js',
      'failed empty.test.js',
    ]);
    expect(listing(cwd)).toEqual(before);
  });

  it('names a missing coverage provider', async () => {
    const files = { 'vitest.config.mjs': "export default { test: { coverage: { provider: 'istanbul' } } }" };
    const run = await runTests({ cwd: project('vitest', { 'a.test.js': PASSING }, { files }), coverage: true });
    expect(messagesOf(run)).toMatch(/^config_error: .*@vitest\/coverage-istanbul/);
  });

  it('fails when its worker is killed', async () => {
    const test = `${PASSING} it('dies', async () => { ${PAUSE} process.kill(process.pid, 'SIGKILL'); });`;
    const run = await runTests({ cwd: project('vitest', { 'a.test.js': test }) });
    expect(run.summary.failed).toBeGreaterThan(0);
  });
});

describe.concurrent('Jest', () => {
  it('keeps the config and the script, finds .only in workers and writes no snapshots', async () => {
    const cwd = project(
      'jest',
      { 'unit/a.test.js': READY + SNAPSHOT, 'unit/b.test.js': "it.only('one', () => {});", 'c.test.js': FAILING },
      {
        script: 'node --experimental-vm-modules node_modules/jest/bin/jest.js --watchAll -u --no-cache -w 2 unit',
        files: {
          'jest.config.json': '{"setupFilesAfterEnv": ["./setup.js"]}',
          'setup.js': SETUP,
          'unit/esm.test.js': "it('imports', () => import('../module.mjs'));",
          'module.mjs': 'export {};',
        },
      },
    );
    const before = listing(cwd);
    const run = await runTests({ cwd });
    expect(run.tests.map(({ name, status }) => `${status} ${name}`)).toEqual([
      'passed is set up',
      'failed snapshot',
      'failed unit/b.test.js',
      'passed one',
      'passed imports',
    ]);
    expect(listing(cwd)).toEqual(before);
  });

  it("lets a pattern replace the script's files and testRegex, but not what the config ignores", async () => {
    const files = { 'jest.config.json': '{"testRegex": "test.js$", "testPathIgnorePatterns": ["e2e"]}' };
    const tests = { 'a.test.js': FAILING, 'check.js': PASSING, 'e2e/b.test.js': FAILING };
    const cwd = project('jest', tests, { script: 'jest --runInBand a.test.js', files });
    const run = await runTests({ cwd, pattern: ['check.js', 'e2e'] });
    expect(filesWith('passed', run)).toEqual(['check.js']);
    expect(messagesOf(run)).toBe('test_failure: Jest ran none of the files that match "e2e".');
  });

  it('quotes the output when there is no report', async () => {
    const files = { 'jest.config.js': "throw new Error('broken config');" };
    const run = await runTests({ cwd: project('jest', { 'a.test.js': PASSING }, { files }) });
    expect(messagesOf(run)).toMatch(/^test_failure: Jest exited with code 1 before.*broken config/s);
  });
});

describe.concurrent('Mocha', () => {
  it.each([[[]], [['--parallel', '--jobs', '2']]])('keeps its settings and names the test, with %j', async (args) => {
    const named = (title: string): string =>
      `describe('s', () => it('${title}', async () => { ${PAUSE} assert.equal(${NAME}, 's > ${title}'); }));`;
    const cwd = project(
      'mocha',
      {
        'spec/a.js': `${named('one')} it('env', () => assert.deepEqual([process.env.MODE, imported], ['a b', true]));`,
        'spec/deep/b.js': named('two') + READY,
        'spec/helper.js': '',
        'spec/slow.spec.js': "it('slow', () => assert.fail());",
        'test/c.js': FAILING,
      },
      {
        script: `cross-env MODE="a b" mocha 'spec/**/*.js' -R dot --grep slow --invert`,
        files: {
          '.mocharc.json': '{"require": "./setup.js", "watch": true, "dry-run": true}',
          'setup.js': SETUP,
          'imported.mjs': 'globalThis.imported = true;',
        },
      },
    );
    const run = await runTests({ cwd, args: [...args, '--import', './imported.mjs'] });
    expect(run.errors).toEqual([]);
    expect(run.summary).toEqual({ total: 4, passed: 4, failed: 0, skipped: 0 });
  });

  it('finds the traps in parallel workers', async () => {
    const cwd = project('mocha', {
      'test/a.test.js': PASSING,
      'test/empty.test.js': '',
      'test/exit.test.js': "it('exits', () => process.exit(0));",
      'test/only.test.js': "it.only('one', () => {});",
    });
    const run = await runTests({ cwd, args: ['--parallel', '--jobs=2'] });
    expect(filesWith('failed', run)).toEqual(['test/empty.test.js', 'test/exit.test.js', 'test/only.test.js']);
  });

  it('fails on a green report with a non-zero exit', async () => {
    const test =
      "it('passes', () => { setTimeout(() => { console.error('late error'); process.reallyExit(3); }, 200); });";
    const run = await runTests({ cwd: project('mocha', { 'test/a.js': test }) });
    expect(messagesOf(run)).toBe('test_failure: Mocha exited with code 3 although no test failed.\nlate error');
  });

  it('fails on a malformed report', async () => {
    const test = `it('scribbles', () => {
      const fs = require('node:fs');
      fs.appendFileSync(JSON.parse(fs.readFileSync(process.env.ISL_TEST_BRIEFING)).reportFile, '{"type":"test"}\\n');
    });`;
    const run = await runTests({ cwd: project('mocha', { 'test/a.js': test }) });
    expect(messagesOf(run)).toContain('malformed');
  });

  it('caps the errors, their length and the output', async () => {
    const test = "for (let i = 0; i < 30; i++) it('t' + i, () => { throw new Error('word '.repeat(1000)); });";
    const run = await runTests({ cwd: project('mocha', { 'test/a.js': test }) });
    expect(run.summary.failed).toBe(30);
    expect(run.errors.map(({ message }) => message.length < 600)).toEqual(Array(21).fill(true));
    expect(run.errors[20]?.message).toBe('10 more tests failed.');
    expect(run.output.length).toBeLessThanOrEqual(32_000);
  });
});

describe.concurrent('node:test', () => {
  it('keeps the script and NODE_OPTIONS, and does not count a helper as a pass', async () => {
    const cwd = project(
      'node:test',
      {
        'test/a.js': `${READY} it('env', () => assert(globalThis.required));`,
        'test/helper.js': '',
        'b.test.js': FAILING,
      },
      {
        script: 'node --import ./setup.mjs --test --watch --test-reporter tap test/',
        files: { 'setup.mjs': SETUP, 'required.cjs': 'globalThis.required = true;' },
      },
    );
    const env = { NODE_OPTIONS: '--require ./required.cjs --test-reporter=dot' };
    const run = await runTests({ cwd, env });
    expect(run.errors).toEqual([]);
    expect(run.summary).toEqual({ total: 2, passed: 2, failed: 0, skipped: 0 });
  });

  it('names the running test, also among concurrent ones', async () => {
    const test = `assert.equal(${NAME}, undefined);
      describe('s', { concurrency: true }, () => {
        for (const title of ['a', 'b']) it(title, async () => { ${PAUSE} assert.equal(${NAME}, 's > ' + title); });
      });
      let late;
      it('outer', async (t) => {
        await t.test('inner', () => assert.equal(${NAME}, 'outer > inner'));
        assert.equal(${NAME}, 'outer');
        late = new Promise((done) => setTimeout(() => done(${NAME}), 50));
      });
      it('after', async () => assert.equal(await late, undefined));`;
    const run = await runTests({ cwd: project('node:test', { 'a.test.js': test }) });
    expect(run.errors).toEqual([]);
    expect(run.summary.passed).toBe(5);
  });

  it('allows a forced exit, a name filter and a forked process that exits', async () => {
    const test = `it('forks', (t, done) => { setInterval(() => {}, 1000); require('node:child_process').fork('./exits.cjs').on('exit', done); });`;
    const files = { 'exits.cjs': 'process.exit(0);' };
    const cwd = project('node:test', { 'a.test.js': test, 'b.test.js': FAILING }, { files });
    const run = await runTests({ cwd, args: ['--test-force-exit', '--test-name-pattern', 'forks'] });
    expect(run.errors).toEqual([]);
    expect(run.summary.passed).toBe(1);
  });

  it('fails on an exit that is passed as a callback', async () => {
    const test = `${PASSING} it('exits', () => new Promise(() => setTimeout(process.exit, 50)));`;
    expect((await runTests({ cwd: project('node:test', { 'a.test.js': test }) })).summary.failed).toBe(1);
  });

  it("hides an outer runner's variables", async () => {
    const test = "it('looks', () => require('node:fs').writeFileSync('seen', String(process.env.VITEST)));";
    const cwd = project('node:test', { 'a.test.js': test });
    await runTests({ cwd });
    expect([process.env.VITEST, readFileSync(path.join(cwd, 'seen'), 'utf8')]).toEqual(['true', 'undefined']);
  });
});
