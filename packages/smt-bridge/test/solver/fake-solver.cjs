#!/usr/bin/env node
// Says unsat to every query, but misbehaves in the way that a variable of the query names.
const { spawn } = require('node:child_process');
const { appendFileSync } = require('node:fs');
const { createInterface } = require('node:readline');

const say = (text) => process.stdout.write(`${text}\n`);
const note = (pid) => appendFileSync(`${__filename}.pids`, `${pid}\n`);

const ANSWERS = {
  crash: () => process.kill(process.pid, 'SIGKILL'),
  lastWords: () => process.stdout.write('unsat\n', () => process.exit(3)),
  error: () => say('(error "line 1 column 2: no such sort")\nunsat'),
  unknown: () => say('unknown'),
  garbage: () => say('unsatisfactory'),
  twice: () => say('unsat\nsat'),
  noModel: () => say('sat'),
  flood: () => say('x'.repeat(33 * 2 ** 20)),
  hang: () => note(spawn(process.execPath, ['-e', 'setTimeout(() => {}, 200_000)']).pid),
};
const PROOFS = {
  forged: '((proof (asserted false)))',
  oversized: `((proof ${' '.repeat(5_000_000)}(asserted false)))`,
};

note(process.pid);
let mode = '';
createInterface({ input: process.stdin }).on('line', (line) => {
  if (line.includes('(reset)')) mode = '';
  mode = /declare-fun v\.(\w+)/.exec(line)?.[1] ?? mode;
  if (line.includes('(check-sat)')) (ANSWERS[mode] ?? (() => say('unsat')))();
  if (line.includes('(get-info')) say('(:reason-unknown "it is a mystery")');
  if (line.includes('(get-value')) say('()');
  if (line.includes('(get-proof)')) say(PROOFS[mode] ?? 'none');
  if (line.startsWith('(echo') && mode !== 'hang' && mode !== 'lastWords') say(line.slice(7, -2));
});
