import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const CHECK = fileURLToPath(new URL('../checks/layers.mjs', import.meta.url));

type Packages = Record<string, { source?: string; needs?: string[] }>;

function check(packages: Packages): { status: number | null; faults: string[] } {
  const root = mkdtempSync(path.join(tmpdir(), 'isl-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const workspace: Packages = { evidence: {}, 'isl-parser': {}, ...packages };
  for (const [name, { source = '', needs = [] }] of Object.entries(workspace)) {
    const folder = path.join(root, 'packages', name);
    const dependencies = Object.fromEntries(needs.map((need) => [`@isl-lang/${need}`, 'workspace:*']));
    const exports = { '.': './dist/index.js', './internal/values': './dist/values.js' };
    mkdirSync(path.join(folder, 'src'), { recursive: true });
    writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies, exports }));
    writeFileSync(path.join(folder, 'src/index.ts'), source);
  }
  const { status, stderr } = spawnSync(process.execPath, [CHECK, root], { encoding: 'utf8' });
  return { status, faults: stderr.split('\n').filter(Boolean) };
}

test('accepts imports of the entry points that the table allows', () => {
  const source = "import '@isl-lang/evidence'; import '@isl-lang/evidence/internal/values'; import './own.js';";
  expect(check({ 'ci-output': { source, needs: ['evidence'] } })).toEqual({ status: 0, faults: [] });
});

test.each([
  ['an import against the table', "import '@isl-lang/isl-parser';", 'ci-output may not import isl-parser'],
  ['the same, on demand', "await import('@isl-lang/isl-parser');", 'ci-output may not import isl-parser'],
  ['a deep import', "import '@isl-lang/evidence/dist/call.js';", 'is not an entry point'],
  ['a relative path into another package', "import '../../evidence/src/index.js';", 'leaves the package'],
  ['I/O in a pure package', "import 'node:fs/promises';", 'ci-output does no I/O'],
])('refuses %s', (_, source, fault) => {
  expect(check({ 'ci-output': { source, needs: ['evidence'] } })).toEqual({
    status: 1,
    faults: [expect.stringMatching(`index.ts: .*: ${fault}$`)],
  });
});

test.each<[string, Packages, string]>([
  ['a dependency on a later row', { 'input-gen': { needs: ['gateway'] } }, 'may not depend on @isl-lang/gateway'],
  ['an undeclared import', { 'ci-output': { source: "import '@isl-lang/evidence';" } }, 'not among the dependencies'],
  ['a package that the table lacks', { extras: {} }, 'extras has no row'],
])('refuses %s', (_, packages, fault) => {
  expect(check(packages)).toEqual({ status: 1, faults: [expect.stringContaining(fault)] });
});
