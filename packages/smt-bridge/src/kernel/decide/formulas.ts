import type { Budget } from '../limits.js';
import {
  type Bound,
  combine,
  constantOf,
  directionOf,
  floorOf,
  isConstant,
  isIntegral,
  keyOf,
  type Leaf,
  minus,
  ONE,
  plus,
  type Row,
  ratio,
  type Sum,
  single,
  tighten,
} from './linear.js';

type Shape = { kind: 'all' | 'any'; parts: Formula[] } | { kind: 'bound'; bound: Bound };

/** Equal formulas are one object, and each is made together with its negation. */
export type Formula = Shape & { id: number; height: number; not: Formula };

const heightOf = (row: Row): number => [...row.keys()].reduce((most, { height }) => Math.max(most, height), 0);

/** Makes formulas and leaves in a normal form, in which most of Z3's rewrites change nothing. */
export class Formulas {
  private readonly formulas = new Map<string, Formula>();
  private readonly leaves = new Map<string, Leaf>();
  readonly true: Formula;

  constructor(readonly budget: Budget) {
    this.true = this.pair('', 0, { kind: 'all', parts: [] }, { kind: 'any', parts: [] });
  }

  all(operands: Formula[]): Formula {
    this.budget.spend(1 + operands.length);
    const set = new Set(operands);
    set.delete(this.true);
    const parts = [...set].sort((a, b) => a.id - b.id);
    if (parts.some((part) => part === this.true.not || set.has(part.not))) return this.true.not;
    if (parts.length === 1) return parts[0] as Formula;
    const key = parts.map(({ id }) => id).join();
    const height = parts.reduce((most, part) => Math.max(most, part.height + 1), 0);
    return (
      this.formulas.get(key) ??
      this.pair(key, height, { kind: 'all', parts }, { kind: 'any', parts: parts.map(({ not }) => not) })
    );
  }

  any(operands: Formula[]): Formula {
    return this.all(operands.map(({ not }) => not)).not;
  }

  branch(condition: Formula, yes: Formula, no: Formula): Formula {
    return yes === no ? yes : this.all([this.any([condition.not, yes]), this.any([condition, no])]);
  }

  iff(a: Formula, b: Formula): Formula {
    return this.branch(a, b, b.not);
  }

  atMost(a: Sum, b: Sum): Formula {
    const { row } = minus(a, b);
    if (isConstant(row)) return constantOf(row) <= 0n ? this.true : this.true.not;
    const bound = tighten({ row, isStrict: false });
    const key = `${directionOf(bound.row)}${constantOf(bound.row)}<=`;
    this.budget.spend(key.length);
    const known = this.formulas.get(key);
    if (known) return known;
    const opposite = tighten({ row: combine(-1n, bound.row), isStrict: true });
    const formula = this.pair(key, heightOf(row), { kind: 'bound', bound }, { kind: 'bound', bound: opposite });
    if (!opposite.isStrict) this.formulas.set(`${directionOf(opposite.row)}${constantOf(opposite.row)}<=`, formula.not);
    return formula;
  }

  equal(a: Sum, b: Sum): Formula {
    return this.all([this.atMost(a, b), this.atMost(b, a)]);
  }

  choose(condition: Formula, yes: Sum, no: Sum): Sum {
    if (condition.id % 2 === 1) return this.choose(condition.not, no, yes);
    const [first, second] = [keyOf(yes), keyOf(no)];
    if (condition === this.true || first === second) return yes;
    const isInteger = [yes, no].every(({ row, over }) => over === 1n && isIntegral(row));
    const height = Math.max(condition.height, heightOf(yes.row), heightOf(no.row));
    const sum: Sum = this.leaf(`ite ${condition.id},${first},${second}`, height, {
      isInteger,
      axiom: () => this.branch(condition, this.equal(sum, yes), this.equal(sum, no)),
    });
    return sum;
  }

  floor(of: Sum): Sum {
    if (isConstant(of.row)) return ratio(floorOf(constantOf(of.row), of.over));
    if (of.over === 1n && isIntegral(of.row)) return of;
    const sum: Sum = this.leaf(`floor ${keyOf(of)}`, heightOf(of.row), {
      isInteger: true,
      axiom: () => this.all([this.atMost(sum, of), this.atMost(plus(sum, single(ONE)), of).not]),
    });
    return sum;
  }

  call(symbol: string, args: Sum[], isInteger: boolean): Sum {
    const height = args.reduce((most, { row }) => Math.max(most, heightOf(row)), 0);
    return this.leaf(`call ${args.map(keyOf)}|${symbol}`, height, { isInteger, call: { symbol, args } });
  }

  private leaf(key: string, below: number, traits: Omit<Leaf, 'id' | 'height'>): Sum {
    this.budget.spend(key.length);
    if (!this.leaves.has(key)) this.budget.keep();
    const leaf = this.leaves.get(key) ?? { id: this.leaves.size + 1, height: below + 3, ...traits };
    this.leaves.set(key, leaf);
    return single(leaf);
  }

  /** The first has an even id. */
  private pair(key: string, height: number, shape: Shape, opposite: Shape): Formula {
    this.budget.keep();
    const id = 2 * this.formulas.size;
    const formula = { id, height, ...shape } as Formula;
    formula.not = { id: id + 1, height, not: formula, ...opposite };
    this.formulas.set(key, formula);
    return formula;
  }
}
