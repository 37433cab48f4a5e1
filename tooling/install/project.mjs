import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { succeed } from './run.mjs';

export const CHECKOUT = path.resolve(fileURLToPath(import.meta.url), '../../..');

/** A user's project: the bank example, importing `record` from `recorder`, with nothing installed. */
export function createProject(folder, recorder) {
  for (const name of ['bank.isl', 'isl.config.json', 'src', 'test', 'buggy']) {
    cpSync(path.join(CHECKOUT, 'examples/bank', name), path.join(folder, name), { recursive: true });
  }
  const bank = path.join(folder, 'src/bank.js');
  writeFileSync(bank, readFileSync(bank, 'utf8').replace('@isl-lang/trace-collector/record', recorder));
  const manifest = { name: 'bank', private: true, type: 'module', scripts: { test: 'node --test' } };
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
}

/**
 * Others have published under the `@isl-lang` scope, and npm looks names up even when it has their tarballs.
 * With the scope pointed at an empty registry, a missing tarball fails the install instead of being fetched.
 */
export async function install(folder, specifiers) {
  const registry = createServer((_, response) => response.writeHead(404).end());
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  const scope = `--@isl-lang:registry=http://127.0.0.1:${registry.address().port}/`;
  try {
    await succeed('npm', ['install', '--no-audit', '--no-fund', scope, ...specifiers], folder);
  } finally {
    registry.close();
  }
}
