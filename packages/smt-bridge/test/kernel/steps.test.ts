import { describe, expect, it } from 'vitest';
import { checkProof, type ProofCheck } from '../../src/kernel/check-proof.js';
import { check, DECLARATIONS, outcome, step } from './claims.js';

const CHECKED = { status: 'accepted', trusted: 0 };
const TRUSTED = { status: 'accepted', trusted: 1 };
const rejected = (reason: string): ProofCheck => ({ status: 'rejected', reason: expect.stringContaining(reason) });

describe('a step', () => {
  it.for<[string, string[], string, string]>([
    ['mp', ['p', '(= p q)'], 'q', '(not q)'],
    ['refl', [], '(= x x)', '(= x y)'],
    ['symm', ['(= x y)'], '(= y x)', '(= y 0)'],
    ['trans', ['(= x y)', '(= y 1)'], '(= x 1)', '(= x 2)'],
    ['monotonicity', ['(= x y)'], '(= (f x) (f y))', '(= (f x) (f 0))'],
    ['monotonicity', ['(= x y)'], '(= (+ x 1) (+ y 1))', '(= (+ x 1) (- y 1))'],
    ['and-elim', ['(and p (> x 0))'], 'p', 'q'],
    ['not-or-elim', ['(not (or p q))'], '(not q)', 'q'],
    ['unit-resolution', ['(or p q (> x 0))', '(not p)'], '(or q (> x 0))', 'q'],
    ['iff-true', ['p'], '(= p true)', '(= p false)'],
    ['def-axiom', [], '(or p (= (ite p x y) y))', '(or p (= (ite p x y) x))'],
    ['(_ th-lemma arith farkas 1 2)', ['(<= (* 2 x) y)', '(>= x 3)'], '(>= y 6)', '(>= y 7)'],
    ['(_ th-lemma arith triangle-eq)', ['(<= x y)', '(>= x y)'], '(= x y)', '(< x y)'],
    ['(_ th-lemma arith)', ['(> x 0)', '(> r 0.0)'], '(>= x 1)', '(>= r 1.0)'],
    ['(_ th-lemma arith)', ['(> x 9007199254740992)'], '(>= x 9007199254740993)', '(>= x 9007199254740994)'],
    ['(_ th-lemma arith)', [], '(distinct (* 2 x) (+ (* 4 y) 1))', '(distinct (* 2 x) (+ (* 3 y) 1))'],
    ['(_ th-lemma array)', [], '(= (select (store a x 1) x) 1)', '(= (select (store a x 1) y) 1)'],
    ['rewrite', [], '(= (div (- 7) 2) (- 4))', '(= (div (- 7) 2) (- 3))'],
    ['rewrite', [], '(= (div 7 (- 2)) (- 3))', '(= (div 7 (- 2)) (- 4))'],
    ['rewrite', [], '(= (mod (- 7) (- 2)) 1)', '(= (mod (- 7) (- 2)) (- 1))'],
    ['rewrite', [], '(= (to_int (- 0.5)) (- 1))', '(= (to_int (- 0.5)) 0)'],
    ['rewrite', [], '(is_int (to_real x))', '(is_int (/ x 2))'],
    ['rewrite', [], '(= (+ 0.1 0.2) 0.3)', '(= (/ 1.0 3.0) 0.3333333333333333)'],
    ['rewrite', [], '(>= (abs x) 0)', '(> (abs x) 0)'],
    ['rewrite', [], '(= (=> p q p) true)', '(= (=> p q p) p)'],
    ['rewrite', [], '(= (xor p q p) q)', '(= (xor p q p) p)'],
    ['rewrite', [], '(not (distinct x y x))', '(not (distinct x y 0))'],
  ])('%s from %j gives %s, and not %s', ([rule, premises, right, wrong]) => {
    expect(step(rule, premises, right)).toMatchObject(CHECKED);
    expect(step(rule, premises, wrong)).toEqual(rejected('does not follow'));
  });

  it.for([
    '(>= (* x x) 0)',
    '(= (div x 0) 0)',
    '(= (mod x 0) x)',
    '(= (/ r 0.0) 0.0)',
    '(= (div x x) 1)',
    '(= (bvadd v #x00) v)',
    '(fp.eq d d)',
    '(distinct "\\u{41}" "A")',
    '(distinct #x01 #b00000001)',
    '(>= (str.len s) 1)',
    '(= (store a x (select a x)) a)',
    '(forall ((z Int)) (> (+ z 1) z))',
    '(= (forall ((x Int)) (> x y)) (forall ((y Int)) (> y y)))',
    '(= (forall ((z Int)) (> z 0)) (exists ((z Int)) (> z 0)))',
  ])('is trusted, true or not, if it says %s', (claim) => {
    expect(step('rewrite', [], claim)).toMatchObject(TRUSTED);
  });

  it('is checked if it follows whatever the unknown operators mean', () => {
    expect(step('monotonicity', ['(= x y)'], '(= (* x x) (* y y))')).toMatchObject(CHECKED);
    expect(step('and-elim', ['(and (bvult v #x01) (fp.isNaN d))'], '(fp.isNaN d)')).toMatchObject(CHECKED);
    expect(step('rewrite', ['(= s "a")'], '(distinct s "b")')).toMatchObject(CHECKED);
  });

  it("may use Z3's spelling of a string of one character", () => {
    expect(step('rewrite', [], '(= "a" (seq.unit (_ Char 97)))')).toMatchObject(CHECKED);
    expect(step('rewrite', [], '(= "b" (seq.unit (_ Char 97)))')).toMatchObject(TRUSTED);
  });

  it('by an unknown rule is checked if it follows, and is otherwise trusted', () => {
    expect(step('novel', ['(and p q)'], 'q')).toMatchObject(CHECKED);
    expect(step('novel', ['(= x y)'], '(= y x)')).toMatchObject(CHECKED);
    expect(step('novel', ['p'], 'q')).toMatchObject(TRUSTED);
  });
});

describe('a premise', () => {
  const proof = '(unit-resolution (asserted (> x 0)) (asserted (< x 0)) false)';

  it('may be an assertion in another spelling', () => {
    expect(check(['(> x 0)', '(< x 0)'], proof)).toEqual({ ...CHECKED, steps: 3 });
    expect(check(['(>= x 1)', '(not (<= 0 x))'], proof)).toMatchObject(CHECKED);
  });

  it.for([[['(> x 0)']], [['(> x 0)', '(<= x 0)']], [['(> x 0)', '(or p (< x 0))']], [[]]])(
    'is missing from %j',
    ([assertions]) => {
      expect(check(assertions as string[], proof)).toEqual(rejected('is no assertion'));
    },
  );

  it.for(['(check-sat) (assert (< x 0))', '; (assert (< x 0))\n(check-sat)', '(echo "(assert (< x 0))") (check-sat)'])(
    'is not asserted by %j',
    (rest) => {
      const script = `${DECLARATIONS} (assert (> x 0)) ${rest}`;
      expect(checkProof(script, `((proof ${proof}))`)).toEqual(rejected('is no assertion'));
    },
  );
});

describe('a hypothesis', () => {
  const clash = '(unit-resolution (hypothesis p) (hypothesis q) (asserted (not (and p q))) false)';
  const refute = (lemma: string): ProofCheck =>
    check(['(not (and p q))', `(not ${lemma})`], `(mp (lemma ${clash} ${lemma}) (asserted (not ${lemma})) false)`);

  it('is discharged by a lemma that denies it', () => {
    expect(refute('(or (not p) (not q))')).toMatchObject(CHECKED);
    expect(refute('(not p)')).toEqual(rejected("the 'lemma' step"));
  });

  it('is not discharged by a lemma whose premise is no contradiction', () => {
    const proof = '(mp (lemma (hypothesis p) (not p)) (asserted p) false)';
    expect(check(['p'], proof)).toEqual(rejected("the 'lemma' step"));
  });

  it('may not stay open, even through a trusted step or a shared one', () => {
    expect(check(['(not (and p q))'], clash)).toEqual(rejected('hypothesis open'));
    expect(check([], '(novel (hypothesis p) false)')).toEqual(rejected('hypothesis open'));
    const shared = '(let ((@x1 (hypothesis p))) (mp (lemma (mp @x1 (asserted (not p)) false) (not p)) @x1 false))';
    expect(check(['(not p)'], shared)).toEqual(rejected('hypothesis open'));
  });

  it('may stay open if it is true anyway, as in some proofs by Z3 4.8', () => {
    const proof = '(mp (hypothesis (not (= x (- x 3)))) (asserted (< y y)) false)';
    expect(check(['(< y y)'], proof)).toMatchObject(CHECKED);
  });
});

describe('a name that the proof introduces', () => {
  it('stands for one term', () => {
    const name = '(declare-fun k () Int)';
    const proof = '(mp (intro-def (= k x)) (asserted (< x 0)) (asserted (> x 0)) false)';
    expect(check(['(< x 0)', '(> x 0)'], proof, name)).toMatchObject(CHECKED);
    expect(check([], '(mp (intro-def (= k 0)) (intro-def (= k 1)) false)', name)).toEqual(rejected('does not follow'));
  });

  it('is not defined by itself', () => {
    const proof = '(mp (intro-def (= k (+ m 1))) (intro-def (= m k)) false)';
    expect(check([], proof, '(declare-fun k () Int) (declare-fun m () Int)')).toEqual(rejected('in terms of itself'));
  });

  it('is not a name of the script', () => {
    const proof = '(mp (intro-def (= x 0)) (asserted (> x 0)) false)';
    expect(check(['(> x 0)'], proof)).toEqual(rejected('does not follow'));
    expect(check(['(> x 0)'], proof, '(declare-fun x () Int)')).toMatchObject({ status: 'unchecked' });
  });
});

it('rejects a proof whose root is not false', () => {
  expect(check(['p', '(not p)'], '(asserted p)')).toEqual(rejected('does not end in false'));
  expect(check(['false'], '(let ((@x1 (asserted false))) (refl true))')).toEqual(rejected('does not end in false'));
});

it.for(
  `true-axiom mp mp~ refl symm trans trans* monotonicity commutativity distributivity and-elim not-or-elim rewrite
  rewrite* unit-resolution iff-true iff-false iff~ def-axiom intro-def apply-def nnf-pos nnf-neg th-lemma`.split(/\s+/),
)('rejects a counterexample to %s', (rule) => {
  expect(outcome(check([], `(${rule} false)`))).toBe(`rejected: the '${rule}' step at offset 9 does not follow`);
});

it('counts each trusted step', () => {
  expect(check([], '(mp (sk p) (|| (not p)) false)')).toEqual({ status: 'accepted', steps: 3, trusted: 2 });
});

describe('whether a premise is asserted', () => {
  const HUGE = `1${'0'.repeat(700)}`;
  const MISSING = "rejected: the 'asserted' step at offset 13 is no assertion of the script";

  it.for<[string[], string, string]>([
    [['p', '(and p (or p q))', 'q'], '(and q (or p q))', '0 trusted'],
    [['(and p q)'], 'p', MISSING],
    [['p'], '(and p q)', MISSING],
    [[], '(or (> x 0) (< x 5))', MISSING],
    [[], '(=> (> x 5) (> x 0))', '0 trusted'],
    [[], '(=> p q)', MISSING],
    [[], '(=> p (> (* x x) 0))', MISSING],
    [['(> (* x x) 0)'], 'p', MISSING],
    [['(> (* x x) 0)'], '(> (* y y) 0)', '1 trusted'],
    [['(> (* x x) 1)'], '(> (* x x) 0)', '1 trusted'],
    [['(> (* x x) 0)'], '(> (* x x) 1)', '1 trusted'],
    [['(and p (or (> (* x x) 0) true))'], 'p', '0 trusted'],
    [['(g x)'], '(g x)', '0 trusted'],
    [['(g x)'], '(g (+ x 0))', '1 trusted'],
    [[`(> (* ${HUGE} ${HUGE} x) 0)`], `(> (* ${HUGE} ${HUGE} y) 0)`, '1 trusted'],
  ])('is decided in case %$', ([assertions, premise, expected]) => {
    const proof = `(mp (asserted ${premise}) (asserted false) false)`;
    expect(outcome(check([...assertions, 'false'], proof))).toBe(expected);
  });
});

describe('a lemma', () => {
  const SQUARE = '(< (* x x) 0)';

  it.for<[string[], string, string]>([
    [[], `(lemma (hypothesis ${SQUARE}) false)`, '1 trusted'],
    [['false'], `(lemma (mp (hypothesis ${SQUARE}) (asserted false) false) false)`, '1 trusted'],
    [[SQUARE], `(lemma (asserted ${SQUARE}) false)`, '1 trusted'],
    [[], '(lemma false)', "rejected: the 'lemma' step at offset 9 does not follow"],
    [
      [SQUARE],
      `(lemma (hypothesis p) (asserted ${SQUARE}) false)`,
      "rejected: the 'lemma' step at offset 9 does not follow",
    ],
    [[], `(novel (hypothesis ${SQUARE}) false)`, 'rejected: the proof leaves a hypothesis open'],
    [[], '(hypothesis false)', 'rejected: the proof leaves a hypothesis open'],
  ])('with the assertions %j, %s gives %s', ([assertions, proof, expected]) => {
    expect(outcome(check(assertions, proof))).toBe(expected);
  });
});
