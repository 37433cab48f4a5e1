// Runs isl diff on untyped algorithms with one example call each: against a one-line bug, and against a rewrite.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ISL, median } from './measure.mjs';

const FOUND_SHARE = 0.9;
const [seed = '1'] = process.argv.slice(2);
const folder = mkdtempSync(path.join(tmpdir(), 'isl-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

function compare(old, next) {
  writeFileSync(path.join(folder, 'old.py'), old);
  writeFileSync(path.join(folder, 'new.py'), next);
  const start = performance.now();
  const args = [ISL, 'diff', 'old.py', 'new.py', '--seed', seed, '--no-cache', '--format', 'json'];
  const [clause] = JSON.parse(
    spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }).stdout,
  ).clauseResults;
  return { clause, ms: performance.now() - start };
}

const [, ...cases] = readFileSync(path.join(import.meta.dirname, 'diff-pairs.txt'), 'utf8').split(/^== /m);
const runs = cases.map((text) => {
  const [, example, marked, rewrite] = /^(.*)\n([\s\S]*)^--\n([\s\S]*)/m.exec(text);
  const [right, buggy] = ['$1', '$2'].map((side) => marked.replace(/«(.*?)\|(.*?)»/g, side));
  const old = right.replace(':\n', () => `:\n    """>>> ${example}"""\n`);
  const [floor, bug, alike] = [right, buggy, rewrite].map((next) => compare(old, next));
  if (bug.clause.status !== 'violated') console.log(`missed ${example}: ${bug.clause.reason}`);
  // A search that tried nothing raises no alarm either.
  if (!/^no difference on \d{2}/.test(alike.clause.reason))
    console.log(`rewrite of ${example}: ${alike.clause.reason} ${JSON.stringify(alike.clause.counterexample)}`);
  return { floor, bug, alike };
});

const violated = (kind) => runs.filter((run) => run[kind].clause.status === 'violated').length;
const floor = median(runs.map((run) => run.floor.ms));
for (const [kind, name] of Object.entries({ bug: 'bugs found', alike: 'false alarms' })) {
  const times = runs.map((run) => run[kind].ms);
  const [middle, longest] = [median(times), Math.max(...times)].map(
    (ms) => `${Math.round(ms)} ms (${(ms / floor).toFixed(1)})`,
  );
  console.log(`${name}: ${violated(kind)} of ${runs.length}; median ${middle}, longest ${longest}`);
}
console.log(`an unchanged function: ${Math.round(floor)} ms (1.0)`);
process.exitCode = violated('bug') >= FOUND_SHARE * runs.length && violated('alike') === 0 ? 0 : 1;
