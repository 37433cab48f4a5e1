import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasErrors } from '../../packages/isl-parser/src/diagnostics.js';
import { BUILT_IN_NAMES, signatureOf } from '../../packages/isl-parser/src/meaning/built-ins.js';
import { parse } from '../../packages/isl-parser/src/parse.js';
import { type Block, blocksOf, FENCE, pages, ROOT, read } from '../support/markdown.js';
import { folderWith } from '../support/projects.js';

const PACKAGES = readdirSync(path.join(ROOT, 'packages'));
const LINK = /\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)/gm;
const DECLARATION = /^(?:\s*(?:#|\/\/).*\n)*\s*(?:domain|module|imports?|use|type|enum|entity|const|behaviou?r) /;
const SHORT_SENTENCE = /^(?!#).{0,120}$/;

function relativeLinksOf(text: string): string[] {
  const prose = text.replace(FENCE, '').replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(LINK)]
    .map(([, inline, defined]) => decodeURIComponent((inline ?? defined).replace(/#.*/, '')))
    .filter((target) => target !== '' && !/^[a-z]+:/i.test(target));
}

/** Runs `example` beside the files that the blocks before it name. A package's README gets that package alone. */
function run(
  page: string,
  example: Block,
  earlier: Block[],
): { stdout: string; stderr: string; status: number | null } {
  const script = example.title ?? 'example.mjs';
  const folder = folderWith({
    'package.json': '{ "type": "module" }',
    ...Object.fromEntries(earlier.flatMap(({ title, code }) => (title ? [[title, code]] : []))),
    [script]: example.code,
  });
  const own = /^packages\/([^/]+)\/README\.md$/.exec(page)?.[1];
  mkdirSync(path.join(folder, 'node_modules/@isl-lang'), { recursive: true });
  for (const name of own ? [own] : PACKAGES) {
    symlinkSync(path.join(ROOT, 'packages', name), path.join(folder, 'node_modules/@isl-lang', name), 'junction');
  }
  const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, ISL_TRACE_DIR: undefined };
  return spawnSync(process.execPath, [script], { cwd: folder, env, encoding: 'utf8', timeout: 60_000 });
}

describe.each(pages)('%s', (page) => {
  const text = read(page);
  const blocks = blocksOf(text);

  it('links to files that exist', () => {
    const broken = relativeLinksOf(text).filter((target) => !existsSync(path.join(ROOT, path.dirname(page), target)));
    expect(broken).toEqual([]);
  });

  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    if (block.language === 'js' && next?.language === 'text' && SHORT_SENTENCE.test(next.lead)) {
      it(`prints what it shows after line ${block.line}`, () => {
        const { stdout, stderr, status } = run(page, block, blocks.slice(0, index));
        expect(stdout, stderr).toBe(next.code);
        expect(status, stderr).toBe(0);
      });
    }
    if (block.language === 'isl' && DECLARATION.test(block.code)) {
      it(`has a spec that parses at line ${block.line}`, () => {
        const { diagnostics } = parse(block.code);
        expect(hasErrors(diagnostics), diagnostics.map(({ message }) => message).join('\n')).toBe(false);
      });
    }
  }
});

describe('the reference', () => {
  const unnamed = (names: string[], page: string): string[] => {
    const text = read(page);
    return names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(text));
  };

  it('names every diagnostic code', () => {
    // The parser exports its codes only as a type.
    const source = read('packages/isl-parser/src/diagnostics.ts');
    const codes = [...source.matchAll(/^ +'?([\w-]+)'?: '(?:error|warning)',$/gm)].map(([, code]) => code);
    expect(codes).toContain('informal-clause');
    expect(unnamed(codes, 'docs/diagnostics.md')).toEqual([]);
  });

  it('names every built-in function and its aliases', () => {
    const names = BUILT_IN_NAMES.flatMap((name) => [name, ...(signatureOf(name).aliases ?? [])]);
    expect(unnamed(names, 'docs/language.md')).toEqual([]);
  });
});
