import { expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { outcome } from './claims.js';
import { type Random, seeded } from './queries.js';

/** Text, and its value at a point. */
type Expression<T> = [string, (point: number[]) => T];

const numeral = (n: number): string => (n < 0 ? `(- ${-n})` : `${n}`);
const grid = (values: number[], size: number): number[][] =>
  size === 0 ? [[]] : grid(values, size - 1).flatMap((point) => values.map((value) => [...point, value]));

function linear(random: Random, most: number): Expression<number> {
  const factors = [0, 1, 2].map(() => random(2 * most + 1) - most);
  const constant = random(9) - 4;
  return [
    `(+ ${factors.map((n, at) => `(* ${numeral(n)} x${at})`).join(' ')} ${numeral(constant)})`,
    (point) => factors.reduce((sum, n, at) => sum + n * point[at], constant),
  ];
}

function piecewise(random: Random): Expression<number> {
  const [[text, value], at, by] = [linear(random, 1), random(3), 2 + random(2)];
  const choices: Expression<number>[] = [
    [`(- (abs ${text}) 2)`, (point) => Math.abs(value(point)) - 2],
    [`(div ${text} ${by})`, (point) => Math.floor(value(point) / by)],
    [`(- (mod ${text} ${by}) 1)`, (point) => value(point) - by * Math.floor(value(point) / by) - 1],
    [`(ite (> x${at} 0) ${text} x${at})`, (point) => (point[at] > 0 ? value(point) : point[at])],
  ];
  return choices[random(4)];
}

function compared(random: Random, [text, value]: Expression<number>): Expression<boolean> {
  const choices: Expression<boolean>[] = [
    [`(< ${text} 0)`, (point) => value(point) < 0],
    [`(>= ${text} 0)`, (point) => value(point) >= 0],
    [`(= ${text} 0)`, (point) => value(point) === 0],
  ];
  return choices[random(3)];
}

function literal(random: Random): Expression<boolean> {
  const [at, sign] = [random(7), random(2)];
  return [sign ? `x${at}` : `(not x${at})`, (point) => point[at] === sign];
}

const either = (parts: Expression<boolean>[]): Expression<boolean> => [
  `(or ${parts.map(([text]) => text).join(' ')})`,
  (point) => parts.some(([, holds]) => holds(point)),
];

const INTEGERS = { sort: 'Int', points: grid([-2, -1, 0, 1, 2], 3), box: '(<= -2 x0 2) (<= -2 x1 2) (<= -2 x2 2)' };
const BOOLEANS = { sort: 'Bool', points: grid([0, 1], 7), box: '' };

const FAMILIES = [
  { name: 'clauses', ...BOOLEANS, count: 34, part: (random: Random) => either([0, 1, 2].map(() => literal(random))) },
  { name: 'integer rows', ...INTEGERS, count: 3, part: (random: Random) => compared(random, linear(random, 5)) },
  { name: 'piecewise terms', ...INTEGERS, count: 3, part: (random: Random) => compared(random, piecewise(random)) },
  {
    name: 'clauses of rows',
    ...INTEGERS,
    count: 7,
    part: (random: Random) => either([0, 1].map(() => compared(random, linear(random, 2)))),
  },
];

it.for(FAMILIES.flatMap((family) => Array.from({ length: 15 }, (_, seed) => ({ ...family, seed }))))(
  'decides $name as trying every point does, for seed $seed',
  ({ sort, points, box, count, part, seed }) => {
    const random = seeded(seed);
    const parts = Array.from({ length: count }, () => part(random));
    const claim = `(and ${box} ${parts.map(([text]) => text).join(' ')})`;
    const declarations = points[0].map((_, at) => `(declare-const x${at} ${sort})`).join(' ');
    const result = checkProof(
      `${declarations} (assert (! ${claim} :named all)) (check-sat)`,
      '((proof (mp (asserted all) false)))',
    );
    const hasModel = points.some((point) => parts.every(([, holds]) => holds(point)));
    expect(outcome(result), claim).toBe(hasModel ? "rejected: the 'mp' step at offset 8 does not follow" : '0 trusted');
  },
);
