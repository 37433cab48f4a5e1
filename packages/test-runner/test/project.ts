import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import type { TestFramework, TestRun } from '../dist/index.js';

const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'isl runner ')));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const IMPORTS: Record<TestFramework, string> = {
  vitest: "import assert from 'node:assert'; import { describe, it, expect, beforeAll as before } from 'vitest';",
  jest: "const assert = require('node:assert'); const before = beforeAll;",
  mocha: "const assert = require('node:assert');",
  'node:test': "const assert = require('node:assert'); const { describe, it, before } = require('node:test');",
};

export const PASSING = "it('passes', () => {});";
export const FAILING = "it('fails', () => { throw new Error('must not run'); });";

export function folderWith(files: Record<string, string>): string {
  const folder = mkdtempSync(path.join(root, 'project-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** A project with the real framework installed. Each of `tests` gets `describe`, `it`, `before` and `assert`. */
export function project(
  framework: TestFramework,
  tests: Record<string, string>,
  { script, files }: { script?: string; files?: Record<string, string> } = {},
): string {
  const test = script ?? (framework === 'node:test' ? 'node --test' : framework);
  const folder = folderWith({
    'package.json': JSON.stringify({ scripts: { test } }),
    ...Object.fromEntries(Object.entries(tests).map(([name, body]) => [name, `${IMPORTS[framework]}\n${body}\n`])),
    ...files,
  });
  mkdirSync(path.join(folder, 'node_modules'), { recursive: true });
  for (const name of ['vitest', '@vitest', 'jest', 'mocha']) {
    symlinkSync(
      path.join(import.meta.dirname, '../node_modules', name),
      path.join(folder, 'node_modules', name),
      'junction',
    );
  }
  return folder;
}

export function listing(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .flatMap((entry) => [entry.name, ...(entry.isDirectory() ? listing(path.join(folder, entry.name)) : [])]);
}

export function filesWith(status: string, { tests }: TestRun): (string | undefined)[] {
  return [...new Set(tests.filter((test) => test.status === status).map(({ file }) => file))];
}

export function messagesOf({ errors }: TestRun): string {
  return errors.map(({ category, message }) => `${category}: ${message}`).join('\n');
}
