import { type Formula, type Sort, smt, type Term } from '@isl-lang/smt-bridge';
import type { Dialect } from '../language.js';

/**
 * `arithmetic` has unbounded ints, and reals whose rounding is bounded but not fixed. It allows all that the code
 * does and a little more, so its proofs hold and its models need a run. `linear` is the same without
 * products of unknowns. `opaque` also knows of a sum or a product of fractions only that it depends on its
 * operands, which is enough to compare two programs. `bits` is exact, and slower.
 */
export type Theory = 'opaque' | 'linear' | 'arithmetic' | 'bits';

/** The theory cannot express something, or the run is too long. Another way may still work. */
export class GaveUp extends Error {}

/** What the terms of one symbolic run share. */
export class Context {
  /** Holds when the program gets to where the run is. */
  reach: Formula = smt.TRUE;
  /** While a claim is evaluated, `reach` starts anew, and this holds the conditions around it. */
  surroundings: Formula = smt.TRUE;
  /** Some inputs were left out, so the run can find bugs but prove nothing. */
  isRestricted = false;
  /** The arithmetic theory left something open that bits would fix. */
  isLoose = false;
  isNonlinear = false;
  /** How many loops around this point are being run from any state. */
  cuts = 0;
  /** How many sums around this point are working out the form of their addend. */
  sums = 0;
  /** What is true of a term. A query takes only the facts of the terms in it. */
  readonly facts = new Map<Term, Formula[]>();
  /** The terms that stand for doubles, each with the exact value that it is the rounding of. */
  readonly doubles = new Map<Term, Term>();
  private readonly scopes: { variable: Term; facts: Formula[] }[] = [];
  private readonly shapes = new Map<Term | string, number>();
  private names = 0;

  constructor(
    readonly dialect: Dialect,
    readonly theory: Theory,
    private fuel: number,
  ) {}

  spend(steps = 1): void {
    this.fuel -= steps;
    if (this.fuel < 0) throw new GaveUp('it takes too many steps');
  }

  refuel(steps: number): void {
    this.fuel = steps;
  }

  get depth(): number {
    return this.scopes.length;
  }

  uniqueName(hint: string): string {
    return `${hint.slice(0, 40)}.${this.names++}`;
  }

  /** Equal names and arguments give equal values. */
  symbol<S extends Sort>(name: string, sort: S, args: readonly Term[] = []): Term<S> {
    const sorts = args.map((arg) => arg.sort);
    return args.length > 0 ? smt.uninterpreted(name, sorts, sort)(...args) : smt.variable(name, sort);
  }

  /** The variables of the quantifiers around. What is chosen freely inside one depends on them. */
  get bound(): Term[] {
    return this.scopes.map(({ variable }) => variable);
  }

  fresh<S extends Sort>(hint: string, sort: S): Term<S> {
    return this.symbol(this.uniqueName(hint), sort, this.bound);
  }

  /** A fact that holds whichever way the program goes. */
  define(term: Term, fact: Formula): void {
    if (fact === smt.TRUE) return;
    const scope = this.scopes.at(-1);
    if (scope) scope.facts.push(fact);
    else this.facts.set(term, [...(this.facts.get(term) ?? []), fact]);
  }

  /** A fact that holds if the program gets here. */
  note(term: Term, fact: Formula): void {
    this.define(term, smt.implies(smt.and(this.surroundings, this.reach), fact));
  }

  under<Result>(condition: Formula, run: () => Result): Result {
    const { surroundings } = this;
    this.surroundings = smt.and(surroundings, condition);
    try {
      return run();
    } finally {
      this.surroundings = surroundings;
    }
  }

  /** Closes each of the formulas that `body` gives over `variable`. */
  forall(variable: Term, body: () => Formula[]): Formula[] {
    const facts: Formula[] = [];
    let closed: Formula[];
    this.scopes.push({ variable, facts });
    try {
      closed = body().map((formula) => smt.forall([variable], formula));
    } finally {
      this.scopes.pop();
    }
    const fact = smt.forall([variable], smt.and(...facts));
    for (const formula of closed) if (formula.binds) this.define(formula, fact);
    return closed;
  }

  /** Equal for terms of the same structure. */
  shapeOf(term: Term): number {
    const known = this.shapes.get(term);
    if (known !== undefined) return known;
    const key = `${term.head} ${[...(term.binds ?? []), ...term.args].map((arg) => this.shapeOf(arg))}`;
    const shape = this.shapes.get(key) ?? this.shapes.size;
    this.shapes.set(key, shape).set(term, shape);
    return shape;
  }
}
