import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { OUTPUT_FORMATS } from '@isl-lang/ci-output';
import { describe, expect, it } from 'vitest';
import { BANK_SPEC, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { readCommands, readMarkdown } from '../../../tooling/support/readers.js';
import { isl } from './isl.js';

const FILES = {
  'bank.isl': BANK_SPEC,
  'broken.isl': 'domain Broken { behavior',
  'lost.isl': 'domain Lost { imports { Money from "./gone.isl" } }',
  'good/a.jsonl': jsonl(withdrawal(30), refusal),
  'bad/a.jsonl': jsonl(withdrawal(30, 69)),
  'bad/b.jsonl': `${jsonl(withdrawal(20, 7))}not JSON\n`,
};
const BAD = ['--spec', 'bank.isl', '--traces', 'bad'];
const REPORTS = OUTPUT_FORMATS.flatMap((format) => ['--report', `${format}=out/${format}`]);
const read = (...parts) => readFileSync(path.join(...parts), 'utf8');

/** One run, with its report in every format. */
function everyFormat(cwd, args, env) {
  const run = isl(cwd, ['verify', ...args, ...REPORTS], env);
  return {
    ...Object.fromEntries(OUTPUT_FORMATS.map((format) => [format, read(cwd, 'out', format)])),
    log: run.stdout + run.stderr,
    status: run.status,
  };
}

describe('--report', () => {
  const cwd = folderWith(FILES);
  const env = { SOURCE_DATE_EPOCH: '1' };

  it('writes what --format prints', () => {
    const reports = everyFormat(cwd, BAD, env);
    for (const format of OUTPUT_FORMATS) {
      expect(isl(cwd, ['verify', ...BAD, '--format', format], env)).toMatchObject({
        status: 1,
        stdout: reports[format],
      });
    }
  });

  it('replaces the reports of an earlier run, also when the command line is wrong', () => {
    expect(everyFormat(cwd, ['--spec', 'bank.isl', '--traces', 'good']).status).toBe(0);
    const reports = everyFormat(cwd, ['--spce', 'bank.isl']);
    for (const format of OUTPUT_FORMATS) expect(reports[format]).toContain('FAILED');
  });

  it.each([
    [['--report', 'pdf=a'], 'Give FORMAT=FILE'],
    [['--report', 'sarif='], 'Give FORMAT=FILE'],
    [['--report', 'sarif=bank.isl/a'], 'cannot write'],
    [['--report', 'sarif=a', '--output', './a'], 'is named twice'],
  ])('fails on %j', (args, words) => {
    expect(isl(cwd, ['verify', '--spec', 'bank.isl', '--traces', 'good', ...args])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(words),
    });
  });
});

describe('with SOURCE_DATE_EPOCH', () => {
  const here = folderWith(FILES);
  // Made in the other order, as a folder's listing may follow that.
  const deeper = Object.entries(FILES).map(([name, text]) => [`é/b/${name}`, text]);
  const there = path.join(folderWith(Object.fromEntries(deeper.reverse())), 'é/b');
  const env = { SOURCE_DATE_EPOCH: '1700000000' };

  it.each([
    ['bank.isl', 'good'],
    ['bank.isl', 'bad'],
    ['bank.isl', 'gone'],
    ['broken.isl', 'good'],
    ['lost.isl', 'good'],
    ['gone.isl', 'good'],
  ])('gives the same bytes for %s and %s traces in any folder, zone and locale', (spec, traces) => {
    const first = everyFormat(here, ['--spec', spec, '--traces', traces], { ...env, TZ: 'UTC', LC_ALL: 'C' });
    const absolute = ['--spec', path.join(there, spec), '--traces', path.join(there, traces)];
    expect(everyFormat(there, absolute, { ...env, TZ: 'Asia/Tokyo', LC_ALL: 'tr_TR.UTF-8' })).toEqual(first);
    const { timestamp, timing } = JSON.parse(first.json);
    expect(timestamp).toBe('2023-11-14T22:13:20.000Z');
    expect(JSON.stringify(timing)).not.toMatch(/[1-9]/);
  });

  it('derives the run id from the content, not from the time', () => {
    const idOf = (traces, epoch) =>
      isl(here, ['verify', '--spec', 'bank.isl', '--traces', traces, '--ci'], { SOURCE_DATE_EPOCH: epoch }).json.runId;
    expect(idOf('good', '1')).toBe(idOf('good', ''));
    expect(idOf('good', '1')).not.toBe(idOf('bad', '1'));
  });
});

describe('--format github', () => {
  const nested = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`clone/apps/${name}`, text]));
  const filesIn = ({ stdout }) => [...new Set(readCommands(stdout).flatMap(({ properties }) => properties.file ?? []))];
  const github = ['verify', ...BAD, '--format', 'github'];

  it('names files from the root of the checkout, wherever that is in the workspace', () => {
    const workspace = folderWith(nested);
    const [cwd, env] = [path.join(workspace, 'clone/apps'), { GITHUB_WORKSPACE: workspace }];
    expect(filesIn(isl(cwd, github, env))).toContain('clone/apps/bank.isl');
    mkdirSync(path.join(workspace, 'clone/.git'));
    expect(filesIn(isl(cwd, github, env))).toEqual(['apps/bad/b.jsonl', 'apps/bank.isl']);
    expect(everyFormat(cwd, BAD, env).sarif).toContain('"uri": "apps/bank.isl"');
    expect(filesIn(isl(cwd, ['check', 'broken.isl', '--format', 'github'], env))).toEqual(['apps/broken.isl']);
    expect(filesIn(isl(cwd, github, { GITHUB_WORKSPACE: folderWith({}) }))).toContain('bank.isl');
  });

  describe('adds to the step summary', () => {
    const LIMIT = 1024 * 1024;
    const cwd = folderWith(FILES);
    const summaryAfter = (earlier, args = github) => {
      const file = path.join(cwd, 'summary.md');
      writeFileSync(file, earlier);
      return { stderr: isl(cwd, args, { GITHUB_STEP_SUMMARY: file }).stderr, text: read(file) };
    };

    it('after what is there, and only in this format', () => {
      expect(readMarkdown(summaryAfter('Earlier').text).slice(0, 2)).toMatchObject([
        { name: 'p', text: 'Earlier' },
        { name: 'h2', text: expect.stringContaining('FAILED') },
      ]);
      expect(summaryAfter('Earlier', ['verify', ...BAD]).text).toBe('Earlier');
    });

    it('no more than there is room for', () => {
      const { text } = summaryAfter('x'.repeat(LIMIT - 700));
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(LIMIT);
      expect(text.slice(LIMIT - 700)).toMatch(/FAILED.*did not fit/s);
      const full = summaryAfter('x'.repeat(LIMIT));
      expect([full.text.length, full.stderr]).toEqual([LIMIT, expect.stringContaining('is full')]);
    });

    it('or warns, and keeps the exit code', () => {
      const args = ['verify', '--spec', 'bank.isl', '--traces', 'good', '--format', 'github'];
      expect(isl(cwd, args, { GITHUB_STEP_SUMMARY: cwd })).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('cannot write the step summary'),
      });
    });
  });
});

describe('from the text of a spec and of its tests', () => {
  const HIDDEN = {
    phrase: 'rosebud<&>sled',
    name: 'Zenobia Quill',
    password: 'hunter2-hunter2',
    contact: 'ada@example.com',
  };
  const spec = `domain Vault {
    behavior Open {
      input { phrase: String [secret], name: String [pii], password: String, contact: String, note: String }
      output { success: String  errors { DENIED } }
      post success {
        result == note
        phrase + name + password + contact == note
        phrase.toUpperCase() == note
        phrase > 1
      }
      post DENIED { note == phrase }
    }
  }`;
  const tests = `
    const { record } = require('@isl-lang/trace-collector/record');
    const hidden = ${JSON.stringify(HIDDEN)};
    const all = Object.values(hidden).join(' ');
    const open = record('Open', ({ note }) => {
      if (note !== 'deny') return all;
      throw Object.assign(new Error(all), { code: 'DENIED' });
    });
    it('opens for ' + all + '\\n::error::forged ##[error]forged', () => { open({ ...hidden, note: 'visible' }); });
    it('denies', () => { console.log(all); open({ ...hidden, note: 'deny' }); });`;

  it('no secret or personal value, and no forged command, reaches any format or the log', () => {
    const cwd = project('node:test', { 'a.test.js': tests }, { files: { 'vault.isl': spec } });
    const { status, ...texts } = everyFormat(cwd, ['--spec', 'vault.isl']);
    expect(JSON.parse(texts.json)).toMatchObject({ exitCode: status, tests: { passed: 1, failed: 1 } });
    for (const text of Object.values(texts)) {
      expect(text).toMatch(/REDACTED.*visible|visible.*REDACTED/s);
      expect(text).toContain('forged');
      expect(text).not.toMatch(/rosebud|Zenobia|Quill|hunter2|ada@/i);
      expect(readCommands(text).filter(({ properties }) => !properties.title)).toEqual([]);
    }
  });
});
