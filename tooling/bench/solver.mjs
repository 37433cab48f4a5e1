// Times warm small queries on the built-in Z3, from terms to answer, against native z3 fed their text on a pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createSolver, smt } from '../../packages/smt-bridge/dist/index.js';
import { median } from './measure.mjs';

const [QUERIES, ROUNDS, WARM_UP, LIMIT] = [100, 9, 3, 2];

/** That a withdrawal of at most `limit` cannot overdraw. */
function query(limit) {
  const [balance, amount] = ['balance', 'amount'].map((name) => smt.variable(name, smt.INT));
  const isAllowed = smt.and(smt.le(amount, balance), smt.le(amount, smt.int(limit)));
  const after = smt.ite(isAllowed, smt.sub(balance, amount), balance);
  return { assertions: [smt.ge(balance, smt.int(0)), smt.gt(amount, smt.int(0)), smt.lt(after, smt.int(0))] };
}

async function pipe() {
  const child = spawn('z3', ['-in'], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn').catch(() => {
    console.error('this benchmark needs z3 on the PATH');
    process.exit(1);
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(text) {
      child.stdin.write(`${text}\n`);
      return (await lines.next()).value;
    },
    close: () => child.stdin.end(),
  };
}

const [solver, fresh, shared] = [createSolver(), await pipe(), await pipe()];
const texts = [];
for (let at = 0; at < QUERIES; at++) texts.push((await solver.check(query(at))).script.replace('(set-logic ALL)', ''));

const contenders = [
  async (at) => (await solver.check(query(at))).status,
  // As in isl, the scope spares the query Z3's preprocessing.
  (at) => fresh.ask(`(reset)(push 1)${texts[at]}`),
  (at) => shared.ask(`(push 1)${texts[at]}(pop 1)`),
];
const samples = contenders.map(() => []);
for (let round = -WARM_UP; round < ROUNDS; round++) {
  for (const [index, ask] of contenders.entries()) {
    const start = performance.now();
    for (let at = 0; at < QUERIES; at++) if ((await ask(at)) !== 'unsat') throw new Error(`query ${at} was not unsat`);
    if (round >= 0) samples[index].push((performance.now() - start) / QUERIES);
  }
}
await Promise.all([solver, fresh, shared].map((one) => one.close()));

const [ours, withReset, withPop] = samples.map(median);
const against = (floor) => `${ours.toFixed(2)} / ${floor.toFixed(2)} = ${(ours / floor).toFixed(2)}`;
const isOver = ours / withReset > LIMIT;
console.log(`against z3, reset for each query (ms): ${against(withReset)}, ${isOver ? 'OVER' : 'within'} ${LIMIT}`);
console.log(`against z3, with push and pop (ms): ${against(withPop)}`);
if (isOver) process.exitCode = 1;
