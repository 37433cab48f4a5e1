import { type Fact, Facts } from './facts.js';
import { abs, combine, floorOf, isIntegral, type Leaf, ONE, type Row, tighten, weightOf } from './linear.js';

/** A leaf was eliminated from `facts`, or was replaced by itself plus `shift`. */
export type Stage = { leaf: Leaf; facts: Fact[] } | { leaf: Leaf; shift: Row };

const factor = ({ row }: Fact, leaf: Leaf): bigint => row.get(leaf) ?? 0n;

/** A positive combination of two facts in which `leaf` has opposite signs. */
function resolve(a: Fact, b: Fact, leaf: Leaf): Fact {
  const row = combine(abs(factor(b, leaf)), a.row, abs(factor(a, leaf)), b.row);
  const bound = tighten({ row, isStrict: a.isStrict || b.isStrict });
  return { row: bound.row, isStrict: bound.isStrict, why: a.why | b.why };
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
  const facts = new Facts();
  for (let fresh = given; ; ) {
    for (const fact of fresh) {
      spend(2 * weightOf(fact.row));
      const why = facts.add(fact);
      if (why !== undefined) return why;
    }
    spend(facts.leaves >> 4);
    const equation = facts.equation();
    const [leaf, n] = equation ? pivot(equation[0].row) : [facts.cheapest(), 1n];
    if (!leaf) return stages;
    const involved = facts.take(leaf);
    if (equation && abs(n) > 1n && isIntegral(equation[0].row)) {
      // A round of Euclid's algorithm on the equation's coefficients.
      const shift = new Map<Leaf, bigint>();
      for (const [other, m] of equation[0].row)
        if (other !== leaf && other !== ONE) shift.set(other, -floorOf(n < 0n ? -m : m, abs(n)));
      stages.push({ leaf, shift });
      spend(involved.length * weightOf(shift));
      fresh = involved.map((fact) => ({ ...fact, row: combine(1n, fact.row, factor(fact, leaf), shift) }));
      continue;
    }
    stages.push({ leaf, facts: involved });
    fresh = [];
    for (const a of equation ?? involved.filter((fact) => factor(fact, leaf) > 0n))
      for (const b of involved) {
        spend(weightOf(a.row) + weightOf(b.row));
        if (factor(a, leaf) > 0n !== factor(b, leaf) > 0n) fresh.push(resolve(a, b, leaf));
      }
  }
}
