import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { TestRun } from '../dist/index.js';

export { folderWith, project } from '../../../tooling/support/projects.js';

export const PASSING = "it('passes', () => {});";
export const FAILING = "it('fails', () => { throw new Error('must not run'); });";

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
