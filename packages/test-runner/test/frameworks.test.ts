import { describe, expect, it } from 'vitest';
import { runTests, TEST_FRAMEWORKS } from '../dist/index.js';
import { FAILING, filesWith, listing, messagesOf, PASSING, project } from './project.js';

describe.concurrent.each(TEST_FRAMEWORKS)('%s', (framework) => {
  const isVitest = framework === 'vitest';

  it('passes a green project, measures its coverage and leaves no files', async () => {
    const load = isVitest ? "import { sign } from '../sign.js';" : "const { sign } = require('../sign.js');";
    const source = [
      'function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}',
      'function unused() {\n  return 0;\n}',
      isVitest ? 'export { sign, unused };' : 'module.exports = { sign, unused };',
    ].join('\n');
    const test = `${load} describe('sign', () => it('is 1', () => assert.equal(sign(2), 1)));`;
    const cwd = project(framework, { 'test/sign.test.js': test }, { files: { 'sign.js': source } });
    const before = listing(cwd);
    const run = await runTests({ cwd, coverage: true });
    expect(run.errors).toEqual([]);
    expect(run.framework).toBe(framework);
    expect(run.tests).toEqual([{ name: 'sign > is 1', file: 'test/sign.test.js', status: 'passed' }]);
    expect(run.coverage?.functions).toBe(50);
    expect(run.coverage?.lines).toBeGreaterThan(30);
    expect(run.coverage?.lines).toBeLessThan(80);
    expect(listing(cwd)).toEqual(before);
  });

  it('reports failures, skips, failing hooks and files without tests', async () => {
    const todo = framework === 'mocha' ? "it('later');" : "it.todo('later');";
    const cwd = project(framework, {
      'test/a.test.js': `${PASSING} it('breaks', () => { throw new Error('\\x1b[31mred\\x1b[0m'); });
        it.skip('off', () => {}); ${todo}`,
      'test/empty.test.js': '',
      'test/hollow.test.js': "describe('nothing', () => {});",
      'test/hook.test.js': `describe('set-up', () => { before(() => { throw new Error('no database'); }); ${PASSING} });`,
    });
    const run = await runTests({ cwd, env: { FORCE_COLOR: '1' } });
    expect(run.tests.slice(0, 4)).toEqual([
      { name: 'passes', file: 'test/a.test.js', status: 'passed' },
      { name: 'breaks', file: 'test/a.test.js', status: 'failed', message: expect.stringMatching(/^(Error: )?red$/) },
      { name: 'off', file: 'test/a.test.js', status: 'skipped' },
      { name: 'later', file: 'test/a.test.js', status: 'skipped' },
    ]);
    expect(filesWith('failed', run)).toEqual(['a', 'empty', 'hollow', 'hook'].map((name) => `test/${name}.test.js`));
    expect(run.summary.passed).toBe(1);
    expect(run.errors).toHaveLength(run.summary.failed);
    expect(messagesOf(run)).toMatch(/test_failure: Test "breaks" in test\/a.test.js failed.*no database/s);
    expect(run.output).toContain('breaks');
    expect(run.output).not.toContain('\x1b');
  });

  it('fails without test files', async () => {
    const run = await runTests({ cwd: project(framework, {}) });
    expect(messagesOf(run)).toMatch(/^test_failure: .* found no tests/);
  });

  it('counts a file that fails to load as a failed test', async () => {
    const cwd = project(framework, { 'test/a.test.js': PASSING, 'test/b.test.js': "throw new Error('cannot load');" });
    const run = await runTests({ cwd });
    expect(run.summary.failed).toBe(1);
    expect(messagesOf(run)).toBe(messagesOf(run).match(/test_failure: test\/b.test.js failed: .*cannot load/)?.[0]);
  });

  it('refuses .only', async () => {
    const test = "describe('group', () => { it.only('chosen', () => {}); it('other', () => {}); });";
    const run = await runTests({ cwd: project(framework, { 'test/a.test.js': test }) });
    expect(filesWith('failed', run)).toEqual(['test/a.test.js']);
    expect(run.errors[0]?.suggestion).toContain('Remove .only');
  });

  it('fails on process.exit(0) after a test has passed', async () => {
    const exits = "it('exits', async () => { await new Promise((done) => setTimeout(done, 100)); process.exit(0); });";
    const run = await runTests({ cwd: project(framework, { 'test/a.test.js': PASSING + exits }) });
    expect(filesWith('failed', run)).toEqual(['test/a.test.js']);
    expect(run.errors[0]?.suggestion).toContain('process.exit');
  });

  it('fails on an unhandled rejection', async () => {
    const test = `it('leaks', () => { Promise.reject(new Error('stray')); });
      it('waits', () => new Promise((done) => setTimeout(done, 50)));`;
    const run = await runTests({ cwd: project(framework, { 'test/a.test.js': test }) });
    expect(messagesOf(run)).toMatch(/^test_failure: .*stray/s);
  });

  it('runs exactly the files that the patterns name', async () => {
    const odd = ['-dash.test.js', 'a.test.js', 'odd/[id] (1)+$.test.js', 'odd/{x,y}.test.js'];
    const others = [
      'data.test.js',
      'test/a.test.js',
      'odd/i (1)+$.test.js',
      'unit/node_modules/x/x.test.js',
      'unit/no.test.js',
    ];
    const wanted = [...odd, 'checks/plain.js', 'unit/deep/b.spec.js'];
    const cwd = project(
      framework,
      Object.fromEntries([...wanted.map((file) => [file, PASSING]), ...others.map((file) => [file, FAILING])]),
      { files: { 'unit/server.js': 'throw new Error("not a test");', '.mocharc.json': '{"spec": "test"}' } },
    );
    const run = await runTests({ cwd, pattern: [...odd, 'checks/*.js', 'unit', '!**/no.test.js'] });
    expect(run.errors).toEqual([]);
    expect(run.tests.map(({ file }) => file)).toEqual(wanted.sort());
  });
});
