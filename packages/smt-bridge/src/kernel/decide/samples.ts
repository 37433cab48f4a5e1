import type { Formula } from './formulas.js';
import { type Leaf, ONE, type Sum } from './linear.js';

const POINTS = Array.from({ length: 64 }, (_, at) => at);
const RANGES = [2, 5, 20, 300];

/** A number that depends only on the text and the point. Small ranges make equations true now and then. */
function arbitrary(text: string, at: number): number {
  let hash = at + 1;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  const range = RANGES[at % RANGES.length] as number;
  return ((hash >>> 0) % (2 * range + 1)) - range;
}

/** Approximate values at fixed points. They only suggest what to try to prove, so no verdict rests on them. */
export class Samples {
  private readonly leaves = new Map<Leaf, number[]>([[ONE, POINTS.map(() => 1)]]);
  private readonly truths = new Map<Formula, boolean[]>();

  constructor(private readonly spend: (units: number) => void) {}

  /** Gives these values to the sum's leaf. False if it has no new leaf. */
  adopt({ row }: Sum, values: () => number[]): boolean {
    const leaf = [...row.keys()].find((one) => !this.leaves.has(one));
    if (leaf) this.leaves.set(leaf, values());
    return leaf !== undefined;
  }

  of({ row, over }: Sum): number[] {
    this.spend(8 * (1 + row.size));
    const parts = [...row].map(([leaf, n]) => ({ values: this.leaves.get(leaf), factor: Number(n) }));
    return POINTS.map(
      (at) => parts.reduce((sum, { values, factor }) => sum + factor * (values?.[at] ?? 0), 0) / Number(over),
    );
  }

  ofChoice(condition: Formula, yes: Sum, no: Sum): number[] {
    const [first, second] = [this.of(yes), this.of(no)];
    return this.truth(condition).map((holds, at) => (holds ? first : second)[at] as number);
  }

  ofCall(symbol: string, args: Sum[]): number[] {
    this.spend(8 * symbol.length);
    const values = args.map((arg) => this.of(arg));
    return POINTS.map((at) => arbitrary(`${symbol} ${values.map((value) => value[at])}`, at));
  }

  private truth(formula: Formula): boolean[] {
    const truths = this.truths.get(formula) ?? this.evaluate(formula);
    this.truths.set(formula, truths);
    return truths;
  }

  private evaluate(formula: Formula): boolean[] {
    if (formula.kind === 'bound') {
      const { row, isStrict } = formula.bound;
      return this.of({ row, over: 1n }).map((value) => (isStrict ? value < 0 : value <= 0));
    }
    this.spend(8 * formula.parts.length);
    const parts = formula.parts.map((part) => this.truth(part));
    return POINTS.map((at) => parts[formula.kind === 'all' ? 'every' : 'some']((part) => part[at]));
  }
}
