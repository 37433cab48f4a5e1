// Asks one solver many queries in a row, and holds each answer to a search of all the values.
// node tooling/bench/soak.mjs [COUNT] [SEED]
import { createSolver, smt } from '../../packages/smt-bridge/dist/index.js';

const [count = 20_000, seed = 1] = process.argv.slice(2).map(Number);
const MAX_GROWTH = 1.2;
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7];
const POINTS = VALUES.flatMap((a) => VALUES.flatMap((b) => VALUES.map((c) => [a, b, c])));

/** Integers and bit-vectors take different ways through the solver. */
const INTEGERS = { ...smt, sort: smt.INT, literal: smt.int, wrap: (value) => value };
const BYTES = {
  ...{ sort: smt.bitVecSort(8), literal: (value) => smt.bv.literal(value, 8), wrap: (value) => value & 255 },
  ...{ add: smt.bv.add, mul: smt.bv.mul, le: smt.bv.ule },
};

let state = BigInt(seed);
function random(below) {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return Number(state >> 33n) % below;
}

/** A formula over `variables`, and the same in JavaScript. */
function comparison({ add, mul, le, literal, wrap }, variables) {
  const [factors, bound, isEquation] = [variables.map(() => random(9) - 4), random(21) - 10, random(3) === 0];
  const sum = variables.map((variable, at) => mul(literal(factors[at]), variable)).reduce((a, b) => add(a, b));
  const sumAt = (point) => wrap(point.reduce((total, value, at) => total + factors[at] * value, 0));
  return isEquation
    ? { formula: smt.eq(sum, literal(bound)), holds: (point) => sumAt(point) === wrap(bound) }
    : { formula: le(sum, literal(bound)), holds: (point) => sumAt(point) <= wrap(bound) };
}

async function ask(solver, kind, proof) {
  const { sort, literal, le } = kind;
  const variables = ['a', 'b', 'c'].map((name) => smt.variable(name, sort));
  const clauses = Array.from({ length: 5 }, () =>
    Array.from({ length: 1 + random(2) }, () => comparison(kind, variables)),
  );
  const assertions = [
    ...variables.map((variable) => smt.and(le(literal(0), variable), le(variable, literal(7)))),
    ...clauses.map((clause) => smt.or(...clause.map(({ formula }) => formula))),
  ];
  const solutions = POINTS.filter((point) => clauses.every((clause) => clause.some(({ holds }) => holds(point))));
  const answer = await solver.check({ assertions, proof });
  const found = answer.status === 'sat' && variables.map((variable) => answer.model.get(variable)).join();
  const isRight = found ? solutions.some((point) => point.join() === found) : solutions.length === 0;
  if (answer.status !== 'unknown' && isRight) return answer.status;
  console.log(`${answer.reason ?? `${answer.status} is wrong`}\n${answer.script}`);
  return answer.status === 'unknown' ? 'unknown' : 'wrong';
}

const solver = createSolver();
const tally = { sat: 0, unsat: 0, unknown: 0, wrong: 0 };
const mebibytes = [];
for (let at = 1; at <= count; at++) {
  tally[await ask(solver, at % 20 === 0 ? BYTES : INTEGERS, Math.floor(at / 50) % 4 === 0)] += 1;
  if (at % Math.ceil(count / 10) === 0) mebibytes.push(Math.round(process.memoryUsage.rss() / 2 ** 20));
}
await solver.close();
// Memory climbs at first, while the solver's code is compiled.
const growth = mebibytes.at(-1) / Math.max(...mebibytes.slice(0, 3));
const answers = Object.entries(tally).map(([name, number]) => `${number} ${name}`);
console.log(`seed ${seed}: ${answers.join(', ')}`);
console.log(`memory at each tenth (MiB): ${mebibytes.join(' ')}; growth ${growth.toFixed(2)}, limit ${MAX_GROWTH}`);
process.exitCode = tally.wrong + tally.unknown > 0 || !(growth <= MAX_GROWTH) ? 1 : 0;
