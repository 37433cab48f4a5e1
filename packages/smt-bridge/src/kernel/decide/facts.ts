import { abs, type Bound, constantOf, directionOf, isConstant, type Leaf, ONE } from './linear.js';

/** `why` has a bit for each case split that the bound rests on. */
export interface Fact extends Bound {
  why: bigint;
}

/** The facts that bound a leaf from each side, and how many of them have a coefficient other than 1 or -1. */
interface Uses {
  facts: Set<Fact>;
  above: number;
  below: number;
  wideAbove: number;
  wideBelow: number;
}

/** The strongest fact in each direction, indexed by leaf, so that eliminating a leaf touches only its own facts. */
export class Facts {
  private readonly strongest = new Map<string, Fact>();
  private readonly directions = new Map<Fact, string>();
  private readonly uses = new Map<Leaf, Uses>();
  private readonly equations: [Fact, Fact][] = [];

  get leaves(): number {
    return this.uses.size;
  }

  /** Returns the `why` of a contradiction, if the fact makes one alone or with its opposite. */
  add(fact: Fact): bigint | undefined {
    const { row, isStrict, why } = fact;
    const constant = constantOf(row);
    if (isConstant(row)) return constant > 0n || (constant === 0n && isStrict) ? why : undefined;
    const direction = directionOf(row);
    const rival = this.strongest.get(direction);
    if (rival && constantOf(rival.row) >= constant + (isStrict && !rival.isStrict ? 1n : 0n)) return undefined;
    if (rival) this.remove(rival);
    this.strongest.set(direction, fact);
    this.directions.set(fact, direction);
    this.count(fact, 1);
    const opposite = this.strongest.get(directionOf(row, -1n));
    const excess = opposite ? constant + constantOf(opposite.row) : -1n;
    if (!opposite || excess < 0n) return undefined;
    if (excess > 0n || isStrict || opposite.isStrict) return why | opposite.why;
    this.equations.push([fact, opposite]);
    return undefined;
  }

  /** Removes the facts that mention the leaf. */
  take(leaf: Leaf): Fact[] {
    const facts = [...(this.uses.get(leaf)?.facts ?? [])];
    for (const fact of facts) this.remove(fact);
    return facts;
  }

  /** Two facts that together say that a row is zero. */
  equation(): [Fact, Fact] | undefined {
    while (this.equations.at(-1)?.some((fact) => !this.directions.has(fact))) this.equations.pop();
    return this.equations.at(-1);
  }

  /** Reals go first, then the integers whose elimination loses nothing, and of those the one that makes fewest facts. */
  cheapest(): Leaf | undefined {
    let best: Leaf | undefined;
    let least = Number.POSITIVE_INFINITY;
    this.uses.forEach(({ above, below, wideAbove, wideBelow }, leaf) => {
      const cost = above * below - above - below + (leaf.isInteger ? 1e9 + 1e4 * wideAbove * wideBelow : 0);
      if (cost < least) [best, least] = [leaf, cost];
    });
    return best;
  }

  private remove(fact: Fact): void {
    this.strongest.delete(this.directions.get(fact) as string);
    this.directions.delete(fact);
    this.count(fact, -1);
  }

  private count(fact: Fact, change: 1 | -1): void {
    for (const [leaf, n] of fact.row) {
      if (leaf === ONE) continue;
      const uses = this.uses.get(leaf) ?? { facts: new Set(), above: 0, below: 0, wideAbove: 0, wideBelow: 0 };
      uses[n > 0n ? 'above' : 'below'] += change;
      if (abs(n) > 1n) uses[n > 0n ? 'wideAbove' : 'wideBelow'] += change;
      if (change > 0) uses.facts.add(fact);
      else uses.facts.delete(fact);
      if (uses.facts.size > 0) this.uses.set(leaf, uses);
      else this.uses.delete(leaf);
    }
  }
}
