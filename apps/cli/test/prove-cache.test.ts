import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

/** Reports each thread that the run starts, as the built-in solver is one. */
const SPY = "process.on('worker', () => process.stderr.write('started a thread\\n'));";
const HOLDS = '# @isl:ensures result >= 0\ndef fee(n: int) -> int:\n    return max(n, 0)\n';
const BREAKS = '# @isl:ensures result == 0\ndef fee(n: int) -> int:\n    return 1 if 7 * n + 3 == 6049410 else 0\n';

function prove(
  folder: string,
  flags: string[] = [],
  CI = '',
): { verdict: string; clauses: unknown; isSolved: boolean } {
  const env = { CI, NODE_OPTIONS: '--require ./spy.cjs' };
  const { json, stderr } = isl(folder, ['prove', 'fee.py', '--format', 'json', ...flags], env);
  return { verdict: json.verdict, clauses: json.clauseResults, isSolved: stderr.includes('started a thread') };
}

it('starts no solver for functions that are unchanged, wherever they have moved', () => {
  const folder = folderWith({ 'fee.py': HOLDS, 'spy.cjs': SPY });
  const first = prove(folder);
  expect(first).toMatchObject({ verdict: 'PROVEN', isSolved: true });
  for (const CI of ['', 'true']) expect(prove(folder, [], CI)).toEqual({ ...first, isSolved: false });
  writeFileSync(path.join(folder, 'fee.py'), `LIMIT = 3\n\n\n${HOLDS}`);
  expect(prove(folder)).toMatchObject({ verdict: 'PROVEN', isSolved: false });
  writeFileSync(path.join(folder, 'fee.py'), HOLDS.replace('max', 'min'));
  expect(prove(folder).verdict).toBe('FAILED');
});

it('with --no-cache, neither writes nor reads it', () => {
  const folder = folderWith({ 'fee.py': HOLDS, 'spy.cjs': SPY });
  prove(folder, ['--no-cache']);
  expect(existsSync(path.join(folder, '.isl'))).toBe(false);
  prove(folder);
  expect(prove(folder, ['--no-cache']).isSolved).toBe(true);
});

it.each([
  [[], 'true'],
  [['--recheck-cache'], ''],
  [['--require', 'checked'], ''],
  [['--bundle', 'out'], ''],
])('is not deceived by forged proofs with %j and CI=%s', (flags, CI) => {
  const folder = folderWith({ 'fee.py': BREAKS, 'spy.cjs': SPY });
  expect(prove(folder).verdict).toBe('FAILED');
  const cache = path.join(folder, '.isl/cache');
  const forged = { status: 'unsat', proof: '((proof (asserted false)))', proofCheck: { steps: 1, trusted: 0 } };
  const files = readdirSync(cache).flatMap((name) => (name.endsWith('.json') ? [path.join(cache, name)] : []));
  for (const file of files)
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...forged }));
  expect(prove(folder, flags, CI)).toMatchObject({ verdict: 'FAILED', isSolved: true });
});
