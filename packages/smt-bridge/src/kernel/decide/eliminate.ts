import {
  abs,
  type Bound,
  combine,
  constantOf,
  directionOf,
  floorOf,
  isConstant,
  isIntegral,
  type Leaf,
  ONE,
  type Row,
  tighten,
} from './linear.js';

/** `why` has a bit for each case split that the bound rests on. */
export interface Fact extends Bound {
  why: bigint;
}

/** A leaf was eliminated from `facts`, or was replaced by itself plus `shift`. */
export type Stage = { leaf: Leaf; facts: Fact[] } | { leaf: Leaf; shift: Row };

const factor = ({ row }: Fact, leaf: Leaf): bigint => row.get(leaf) ?? 0n;

/** A positive combination of two facts in which `leaf` has opposite signs. */
function resolve(a: Fact, b: Fact, leaf: Leaf): Fact {
  const row = combine(abs(factor(b, leaf)), a.row, abs(factor(a, leaf)), b.row);
  return { ...tighten({ row, isStrict: a.isStrict || b.isStrict }), why: a.why | b.why };
}

/** Reals go first, then the integers whose elimination loses nothing, and of those the one that makes fewest facts. */
function cheapest(facts: Fact[]): Leaf | undefined {
  const counts = new Map<Leaf, [number, number, number, number]>();
  for (const { row } of facts)
    for (const [leaf, n] of row) {
      const count = counts.get(leaf) ?? [0, 0, 0, 0];
      count[n > 0n ? 0 : 1]++;
      if (abs(n) > 1n) count[n > 0n ? 2 : 3]++;
      if (leaf !== ONE) counts.set(leaf, count);
    }
  let [best, least]: [Leaf | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const [leaf, [above, below, wideAbove, wideBelow]] of counts) {
    const cost = above * below - above - below + (leaf.isInteger ? 1e9 + 1e4 * wideAbove * wideBelow : 0);
    if (cost < least) [best, least] = [leaf, cost];
  }
  return best;
}

/** The leaf to solve an equation for: a real, or else the one with the smallest coefficient. */
function pivot(row: Row): [Leaf, bigint] {
  const size = ([leaf, n]: [Leaf, bigint]): bigint => (leaf.isInteger ? abs(n) : 0n);
  return [...row].filter(([leaf]) => leaf !== ONE).reduce((best, next) => (size(next) < size(best) ? next : best));
}

/**
 * Fourier-Motzkin elimination, rounding over the integers. Returns the `why` of a contradiction, or else the stages.
 * Facts are only dropped, resolved, or rewritten by a one-to-one change of an integer leaf.
 */
export function eliminate(given: Fact[], spend: (units: number) => void): bigint | Stage[] {
  const stages: Stage[] = [];
  const directions = new Map<Fact, [string, string]>();
  for (let facts = given; ; ) {
    const strongest = new Map<string, Fact>();
    let equation: [Fact, Fact] | undefined;
    for (const fact of facts) {
      const { row, isStrict, why } = fact;
      const constant = constantOf(row);
      spend(row.size);
      if (isConstant(row)) {
        if (constant > 0n || (constant === 0n && isStrict)) return why;
        continue;
      }
      const [forward, backward] = directions.get(fact) ?? [directionOf(row), directionOf(row, -1n)];
      directions.set(fact, [forward, backward]);
      const [rival, opposite] = [strongest.get(forward), strongest.get(backward)];
      if (rival && constantOf(rival.row) >= constant + (isStrict && !rival.isStrict ? 1n : 0n)) continue;
      strongest.set(forward, fact);
      const excess = opposite ? constant + constantOf(opposite.row) : -1n;
      if (!opposite || excess < 0n) continue;
      if (excess > 0n || isStrict || opposite.isStrict) return why | opposite.why;
      equation ??= [fact, opposite];
    }
    facts = [...strongest.values()];
    const [leaf, n] = equation ? pivot(equation[0].row) : [cheapest(facts), 1n];
    if (!leaf) return stages;
    if (equation && abs(n) > 1n && isIntegral(equation[0].row)) {
      // A round of Euclid's algorithm on the equation's coefficients.
      const shift = new Map<Leaf, bigint>();
      for (const [other, m] of equation[0].row)
        if (other !== leaf && other !== ONE) shift.set(other, -floorOf(n < 0n ? -m : m, abs(n)));
      stages.push({ leaf, shift });
      const moved = (fact: Fact): Fact => ({ ...fact, row: combine(1n, fact.row, factor(fact, leaf), shift) });
      facts = facts.map((fact) => (fact.row.has(leaf) ? moved(fact) : fact));
      continue;
    }
    const involved = facts.filter(({ row }) => row.has(leaf));
    stages.push({ leaf, facts: involved });
    facts = facts.filter(({ row }) => !row.has(leaf));
    for (const a of equation ?? involved.filter((fact) => factor(fact, leaf) > 0n))
      for (const b of involved) {
        spend(a.row.size);
        if (factor(a, leaf) * factor(b, leaf) < 0n) facts.push(resolve(a, b, leaf));
      }
  }
}
