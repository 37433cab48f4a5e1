// How many of Z3's proofs the kernel checks in full, and at what cost. Usage: kernel.mjs [SEED] [Z3_PROGRAM]
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'tsup';

const COUNTS = { branches: 500, functions: 500, reals: 100, long: 100, merged: 20 };
const [seed = '1', solverPath] = process.argv.slice(2);

// The tests' queries are TypeScript, which Node 20 cannot load.
const source = path.join(import.meta.dirname, '../../packages/smt-bridge');
const outDir = path.join(source, 'node_modules/.cache/kernel-bench');
const entry = { z3: path.join(source, 'test/kernel/z3.ts'), kernel: path.join(source, 'src/kernel/check-proof.ts') };
await build({
  entry,
  outDir,
  format: 'esm',
  target: 'node20',
  outExtension: () => ({ js: '.mjs' }),
  config: false,
  silent: true,
});
await copyFile(path.join(source, 'src/solver/z3-worker.cjs'), path.join(outDir, 'z3-worker.cjs'));
const load = (name) => import(pathToFileURL(path.join(outDir, `${name}.mjs`)).href);
const [{ provedQueries, startZ3 }, { checkProof }] = await Promise.all([load('z3'), load('kernel')]);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mean = (values) => Number((values.reduce((sum, value) => sum + value) / values.length).toFixed(1));

const z3 = startZ3(solverPath);
const rows = {};
for (const [family, count] of Object.entries(COUNTS)) {
  const runs = (await provedQueries(z3, family, Number(seed), count)).map(({ script, proof, ms }) => {
    const start = performance.now();
    const check = checkProof(script, proof);
    if (check.status === 'rejected') {
      console.error(`${check.reason}\n${script}`);
      process.exitCode = 1;
    }
    return { ...check, solving: ms, checking: performance.now() - start };
  });
  const tally = (test) => runs.filter(test).length;
  rows[family] = {
    proofs: count,
    'trusted: 0': tally(({ trusted }) => trusted === 0),
    unchecked: tally(({ status }) => status === 'unchecked'),
    rejected: tally(({ status }) => status === 'rejected'),
    'median steps': median(runs.flatMap(({ steps }) => steps ?? [])),
    'solving ms': mean(runs.map(({ solving }) => solving)),
    'checking ms': mean(runs.map(({ checking }) => checking)),
  };
}
await z3.close();
console.table(rows);
console.log(`Queries that Z3 gave up on, which are left out: ${z3.unknowns()}`);
if (rows.branches['trusted: 0'] < 0.95 * COUNTS.branches) process.exitCode = 1;
