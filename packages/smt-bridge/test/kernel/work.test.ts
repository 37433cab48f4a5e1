import { expect, it } from 'vitest';
import { Formulas } from '../../src/kernel/decide/formulas.js';
import { MergingFormulas } from '../../src/kernel/decide/merging.js';
import { definitionsOf } from '../../src/kernel/definitions.js';
import { Judge } from '../../src/kernel/judge.js';
import { Budget, LIMITS, Stop } from '../../src/kernel/limits.js';
import { readProof } from '../../src/kernel/read/proof.js';
import { readScript } from '../../src/kernel/read/script.js';
import { Symbols } from '../../src/kernel/read/symbols.js';
import { TermReader } from '../../src/kernel/read/term-reader.js';
import { type Term, Terms } from '../../src/kernel/read/terms.js';
import { DECLARATIONS, times, verdict } from './claims.js';

const EXHAUSTED = new Stop('unchecked', 'checking takes more than 10000000 units of work');

function thrownBy(run: () => unknown): unknown {
  try {
    return void run();
  } catch (error) {
    return error;
  }
}

class Ledger extends Budget {
  readonly charges = new Set<number>();

  override spend(units: number): void {
    this.charges.add(units);
    super.spend(units);
  }
}

function judging(claim: string, budget: Budget): [Judge, Term] {
  const terms = new Terms(budget);
  const reader = new TermReader(new Symbols(terms));
  readScript(`${DECLARATIONS} (define-fun one ((l Int) (m Int) (n Int)) Int 1) (check-sat)`, reader);
  const steps = readProof(`((declare-fun k () Int) (proof (rewrite ${claim})))`, reader);
  return [new Judge(terms, definitionsOf(steps, terms)), steps[0].conclusion];
}

function choosing(make: Formulas): void {
  const [x, y] = ['abc', 'def'].map((name) => make.call(name, [], true));
  make.choose(make.all([make.equal(x, y), make.atMost(x, make.call('f', [x], true)), make.atMost(y, x)]), y, x);
}

it('may use up the budget, and no more', () => {
  const budget = new Budget();
  budget.spend(LIMITS.work - 40);
  budget.keep();
  expect(budget.spent).toBe(10_000_000);
  expect(thrownBy(() => budget.spend(1))).toEqual(EXHAUSTED);
});

it('pays for keeping a leaf only once', () => {
  const make = new Formulas(new Budget());
  const [first, second] = [0, 1].map(() => {
    const before = make.budget.spent;
    make.call('x', [], true);
    return make.budget.spent - before;
  });
  expect(first - second).toBe(40);
});

it('charges whole units, and never gives any back', () => {
  const ledger = new Ledger();
  const [judge, claim] = judging(
    '(= (< (+ x y 1) 0 (one 1 2 3)) (or (< k 0) (= (* 3 x) (+ (* 7 y) (* 5 (f x))))))',
    ledger,
  );
  expect(judge.entails([], claim)).toBe('trusted');
  const [guessing, rewrite] = judging('(= (+ (+ x y 1) 1) (+ k 1))', ledger);
  expect(guessing.entails([], rewrite)).toBe('follows');
  choosing(new MergingFormulas(ledger));
  expect([...ledger.charges].filter((units) => units < 0 || !Number.isInteger(units))).toEqual([]);
});

it.for<[string, (budget: Budget) => () => unknown]>([
  [
    'a step',
    (budget) => {
      const [judge, claim] = judging('(< x y)', budget);
      return () => judge.entails([], claim);
    },
  ],
  [
    'a normal form',
    (budget) => {
      const [judge, claim] = judging('(< x y)', budget);
      return () => judge.normalForm(claim);
    },
  ],
  [
    'a merge',
    (budget) => {
      const make = new MergingFormulas(budget);
      const [x, y] = ['x', 'y'].map((name) => make.call(name, [], true));
      return () => make.choose(make.equal(x, y), y, x);
    },
  ],
])('ends the whole check if the budget runs out at the end of %s', ([, prepare]) => {
  const [ample, short] = [new Budget(), new Budget()];
  prepare(ample)();
  short.spend(LIMITS.work - ample.spent + 1);
  expect(thrownBy(prepare(short))).toEqual(EXHAUSTED);
});

it('looks at a shared subterm once', () => {
  const doubled = (name: string, from: string): string =>
    `(let ((${name} ${from})) ${times(40, () => `(let ((${name} (+ ${name} ${name})))`)} ${name}${')'.repeat(41)}`;
  const [judge, claim] = judging(`(= ${doubled('m', 'x')} ${doubled('n', 'y')})`, new Budget());
  expect(judge.entails([], claim)).toBe('wrong');
});

it('tries again with more work when a step is too hard at first', () => {
  const gap = '9'.repeat(1000);
  const links = times(4, (at) => `(< (+ (f ${at}) ${gap}) (f ${(at + 1) % 4}))`);
  expect(verdict(`(not (and ${links}))`)).toBe('follows');
});
