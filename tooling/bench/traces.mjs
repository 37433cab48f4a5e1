// Times whole processes against a floor measured in the same run. Arguments select benchmarks by name.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { BARE, ISL, mebibytes, milliseconds } from './measure.mjs';
import * as load from './workloads.mjs';

const folder = mkdtempSync(path.join(tmpdir(), 'isl-bench-'));
const made = new Set();

function file(name, text) {
  writeFileSync(path.join(folder, name), text);
  return name;
}

function calls(callAt, count, name = `${callAt.name}-${count}`) {
  if (!made.has(name)) load.writeCalls(path.join(folder, name), count, callAt);
  made.add(name);
  return name;
}

const verify = (spec, traces) => [ISL, 'verify', '--spec', file('spec.isl', spec), '--traces', traces];
const againstBare = (spec, traces) => milliseconds([verify(spec, traces), [BARE, traces]], folder);

/** What ten times the input costs, net of start-up: 10 is linear and 100 quadratic. */
function growth(commandFor, size) {
  const [large, small, empty] = milliseconds([size * 10, size, 1].map(commandFor), folder);
  return [large - empty, small - empty];
}

const BENCHMARKS = {
  calls: ['500,000 calls, against reading them (ms)', 2, () => againstBare(load.BANK, calls(load.transfer, 500_000))],
  costly: [
    '200,000 calls with secrets, decimals and times, against reading them (ms)',
    undefined,
    () => againstBare(load.CHECKOUT, calls(load.checkout, 200_000)),
  ],
  memory: [
    'peak memory at 500,000 calls, against 50,000 (MiB)',
    1.5,
    () =>
      mebibytes(
        [500_000, 50_000].map((count) => verify(load.BANK, calls(load.transfer, count))),
        folder,
      ),
  ],
  files: [
    '10,000 event files, against reading them (ms)',
    2.5,
    () => {
      load.writeEventFiles(path.join(folder, 'events'), 10_000);
      return againstBare(load.BANK, 'events');
    },
  ],
  start: [
    '20 calls, against node -e 0 (ms)',
    5,
    () => milliseconds([verify(load.BANK, calls(load.transfer, 20)), ['-e', '0']], folder, 21),
  ],
  rows: [
    '20 calls with 10,000 rows, against 1,000 (ms)',
    15,
    () =>
      growth(
        (rows) =>
          verify(
            load.TABLE,
            calls(() => load.promotion(rows), 20, `rows-${rows}`),
          ),
        1000,
      ),
  ],
  parse: [
    'a spec of 210,000 characters, against 21,000 (ms)',
    15,
    () => growth((size) => [ISL, 'check', file(`${size}.isl`, load.specOfSize(size))], 21_000),
  ],
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) {
    const [what, limit, measure] = BENCHMARKS[name];
    const [measured, floor] = measure();
    const ratio = measured / floor;
    const judged = limit === undefined ? '' : `, ${ratio > limit ? 'OVER' : 'within'} ${limit}`;
    console.log(
      `${name.padEnd(7)}${what}: ${measured.toFixed(0)} / ${floor.toFixed(0)} = ${ratio.toFixed(2)}${judged}`,
    );
    if (ratio > limit) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
