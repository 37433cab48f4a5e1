import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'isl test ')));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const IMPORTS: Record<string, string> = {
  vitest: "import assert from 'node:assert'; import { describe, it, expect, beforeAll as before } from 'vitest';",
  jest: "const assert = require('node:assert'); const before = beforeAll;",
  mocha: "const assert = require('node:assert');",
  'node:test': "const assert = require('node:assert'); const { describe, it, before } = require('node:test');",
};

export function folderWith(files: Record<string, string>): string {
  const folder = mkdtempSync(path.join(root, 'project-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** A project with the real framework and the recorder installed. Each of `tests` gets `describe`, `it`, `before` and `assert`. */
export function project(
  framework: string,
  tests: Record<string, string>,
  { script, files }: { script?: string; files?: Record<string, string> } = {},
): string {
  const test = script ?? (framework === 'node:test' ? 'node --test' : framework);
  const folder = folderWith({
    'package.json': JSON.stringify({ scripts: { test } }),
    ...Object.fromEntries(Object.entries(tests).map(([name, body]) => [name, `${IMPORTS[framework]}\n${body}\n`])),
    ...files,
  });
  mkdirSync(path.join(folder, 'node_modules/@isl-lang'), { recursive: true });
  for (const name of ['trace-collector', 'input-gen']) {
    symlinkSync(
      path.join(import.meta.dirname, '../../packages', name),
      path.join(folder, 'node_modules/@isl-lang', name),
      'junction',
    );
  }
  for (const name of ['vitest', '@vitest', 'jest', 'mocha']) {
    symlinkSync(
      path.join(import.meta.dirname, '../../packages/test-runner/node_modules', name),
      path.join(folder, 'node_modules', name),
      'junction',
    );
  }
  return folder;
}
