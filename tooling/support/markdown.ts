import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export interface Block {
  language: string;
  title?: string;
  code: string;
  line: number;
  /** The text between this block and the one before it. */
  lead: string;
}

export const ROOT = path.join(import.meta.dirname, '../..');
export const FENCE = /^( *)(`{3,})([\w-]*)([^\n`]*)\n([\s\S]*?)^\1\2 *$/gm;

export const read = (file: string): string => readFileSync(path.join(ROOT, file), 'utf8').replaceAll('\r\n', '\n');

export const pages = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '*.md'], {
  cwd: ROOT,
  encoding: 'utf8',
})
  .split('\0')
  .filter((file) => file !== '' && existsSync(path.join(ROOT, file)));

export function blocksOf(text: string): Block[] {
  let end = 0;
  return [...text.matchAll(FENCE)].map(({ 0: whole, 1: indent, 3: language, 4: info, 5: body, index }): Block => {
    const lead = text.slice(end, index).trim();
    end = index + whole.length;
    const code = body.replace(new RegExp(`^${indent}`, 'gm'), '');
    return {
      language,
      title: /title="([^"]+)"/.exec(info)?.[1],
      code,
      line: text.slice(0, index).split('\n').length,
      lead,
    };
  });
}
