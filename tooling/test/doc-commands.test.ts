import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProgram } from '../../apps/cli/src/program.js';
import { blocksOf, FENCE, pages, ROOT, read } from '../support/markdown.js';
import { folderWith } from '../support/projects.js';

const CLI = path.join(ROOT, 'apps/cli/dist/isl.js');
const EXIT_CODES = { PROVEN: 0, FAILED: 1, INCOMPLETE_PROOF: 2 };
const AUTHOR = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.com'],
  ]),
);

function shell(script, cwd) {
  // The real npx and pnpm would only add their start-up.
  const prelude = `exec 2>&1; isl() { node "$CLI" "$@"; }; npx() { "$@"; }; pnpm() { isl "$@"; }`;
  const env = {
    ...process.env,
    ...AUTHOR,
    CLI,
    GIT_CONFIG_GLOBAL: '/dev/null',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
    NODE_PATH: '',
  };
  return spawnSync('sh', ['-c', `${prelude}\n${script}`], { cwd, env, encoding: 'utf8' });
}

function patternOf(output) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(
    `^${output
      .split(/\.\.\.\n/)
      .map(literal)
      .join('[^]*')}$`,
  );
}

describe.each(pages)('%s', (page) => {
  const [text, blocks] = [read(page), blocksOf(read(page))];

  it('names only commands and flags that exist', () => {
    const inline = [...text.replace(FENCE, '').matchAll(/`(isl [^`]*)`/g)].map(([, command]) => command);
    const shown = blocks.filter(({ language }) => /^(?:sh|console|yaml)$/.test(language));
    const commands = [...inline, ...shown.flatMap(({ code }) => code.match(/(?<=npx |^)isl [^#;&|\n]*/gm) ?? [])];
    const unknown = commands.filter((line) => {
      const words = line
        .replace(/ -- .*/, '')
        .split(/[ [\]]+/)
        .slice(1);
      const command = words.reduce(
        (outer, word) => outer.commands.find((each) => each.name() === word) ?? outer,
        createProgram(),
      );
      const isFlag = (word) => word === '--help' || command.options.some(({ long }) => long === word);
      return (
        (/^[a-z]/.test(words[0]) && !command.parent) || !words.filter((word) => word.startsWith('--')).every(isFlag)
      );
    });
    expect(unknown).toEqual([]);
  });

  if (blocks.some(({ language }) => language === 'console'))
    it('prints what its transcripts show', { timeout: 300_000 }, () => {
      const cwd = folderWith({});
      mkdirSync(path.join(cwd, 'node_modules'));
      symlinkSync(ROOT, path.join(cwd, 'node_modules/isl'), 'junction');
      for (const { title, language, code } of blocks) {
        if (title) writeFileSync(path.join(cwd, title), code);
        if (language !== 'console') continue;
        const commands = code.match(/(?<=^\$ ).*/gm);
        const { stdout } = shell(commands.map((command) => `echo '$'; ${command}`).join('\n'), cwd);
        expect(stdout).toMatch(patternOf(code.replace(/^\$ .*/gm, '$')));
      }
    });

  const promises = page.startsWith('examples/')
    ? [...text.matchAll(/^(.+?) +# (PROVEN|FAILED|INCOMPLETE_PROOF)/gm)]
    : [];
  for (const [, command, verdict] of promises)
    it(`gives ${verdict} for ${command}`, { timeout: 300_000 }, () => {
      const { status, stdout } = shell(command, path.join(ROOT, path.dirname(page)));
      expect(stdout).toMatch(new RegExp(`^${verdict}: `, 'm'));
      expect(status).toBe(EXIT_CODES[verdict]);
    });
});

it('opens the README with a failure that the bank really has', () => {
  const [{ code }] = blocksOf(read('README.md'));
  expect(shell('isl verify --tests buggy', path.join(ROOT, 'examples/bank')).stdout).toContain(code);
});
