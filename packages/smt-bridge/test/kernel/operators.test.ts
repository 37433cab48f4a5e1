import { expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { outcome, verdict } from './claims.js';

const HUGE = `1${'0'.repeat(700)}`;
const ZEROS = '((as const (Array Int Int)) 0)';

it.for([
  ['true', 'false'],
  ['(or p (not p))', '(and p (not p))'],
  ['(=> (and p q) p)', '(=> (or p q) p)'],
  ['(=> p q p)', '(=> p p q)'],
  ['(xor p (not p))', '(xor p p)'],
  ['(ite p p (not p))', '(ite p (not p) p)'],
  ['(= (ite p q q) q)', '(= (ite p q p) q)'],
  ['(=> (= p q true) p)', '(=> (= p q q) p)'],
  ['(not (distinct p q (> x 0)))', '(not (distinct p q))'],
  ['(distinct x)', '(distinct x y)'],
  ['(distinct 1 2 3)', '(distinct 1 2 1)'],
  ['(= 1 1 1)', '(= 1 1 2)'],
  ['(< 1 2 3)', '(< 1 2 2)'],
  ['(<= 1 2 2)', '(<= 1 3 2)'],
  ['(> 3 2 1)', '(> 3 2 2)'],
  ['(>= 2 2 1)', '(>= 3 1 2)'],
  ['(= (- 10 1 2) 7)', '(= (- 10 1 2) 11)'],
  ['(= (+ x (- x) 1) 1)', '(= (- x) x)'],
  ['(= -0.25 (/ (- 1) 4))', '(= -0.25 0.25)'],
  ['(= (* 2 x 3) (* 6 x))', '(= (* 2 x 3) (* 5 x))'],
  ['(= (* 0 x) 0)', '(= (* 0 x) x)'],
  ['(= (* r 0.5) (/ r 2))', '(= (* r 0.5) r)'],
  ['(= (* (- 2) x) (- 0 x x))', '(= (* (- 2) x) x)'],
  ['(= (* (/ 1 2) r 2) r)', '(= (* (- (/ 1 2)) r) r)'],
  ['(= (/ 12 2 (- 3)) (- 2))', '(= (/ 12 2 (- 3)) 2)'],
  ['(= (/ r 0.5) (+ r r))', '(= (/ r (/ 1 2)) r)'],
  ['(= (div 13 2 3) 2)', '(= (div 13 2 3) 6)'],
  ['(= (div x 1) x)', '(= (div x (- 1)) x)'],
  ['(= (div (- 6) 2) (- 3))', '(= (div (- 6) 2) (- 4))'],
  ['(<= 0 (mod x 3) 2)', '(<= 0 (mod x 3) 1)'],
  ['(<= 0 (mod x (- 3)) 2)', '(<= 1 (mod x (- 3)) 2)'],
  ['(< (- r 1) (to_int r) (+ r 0.1))', '(< (to_int r) r)'],
  ['(=> (is_int r) (is_int (* 2 r)))', '(=> (is_int (* 2 r)) (is_int r))'],
  ['(= (abs (- 2.5)) 2.5 (abs 2.5))', '(= (abs r) r)'],
  ['(is_int (ite p x 1.0))', '(is_int (ite p x 0.5))'],
  ['(is_int (* 2 (ite p (/ x 2) 0.5)))', '(is_int (ite p (/ x 2) 0.5))'],
  ['(is_int (ite p 1.0 x))', '(is_int (ite p r x))'],
  ['(= (ite true x y) (ite false y x))', '(= (ite false x y) x)'],
  ['(= (ite p x y) (ite (not p) y x))', '(= (ite p x y) (ite q x y))'],
  ['(=> (< 0 x 2) (= (f x) (f 1)))', '(=> (< 0 x 3) (= (f x) (f 1)))'],
  ['(=> (= x y) (= (f (f x)) (f (f y))))', '(=> (= (f x) (f y)) (= x y))'],
  ['(=> (<= x y x) (= (select a x) (select a y)))', '(= (select a x) (f x))'],
  ['(=> (< x y) (= (select (store a x 1) y) (select a y)))', '(= (select (store a x 1) y) (select a y))'],
  ['(= (select (ite p (store a x 1) (store a x 2)) x) (ite p 1 2))', '(= (select (ite p (store a x 1) a) x) 1)'],
  [`(= (select ${ZEROS} x) 0)`, `(= (select ${ZEROS} x) 1)`],
  ['(select (store ((as const (Array Int Bool)) false) x true) x)', '(select ((as const (Array Int Bool)) false) x)'],
  [
    '(select (store ((as const (Array Bool Bool)) true) p false) (not p))',
    '(select (store ((as const (Array Bool Bool)) true) p false) q)',
  ],
  [`(< ${HUGE} (* 2 ${HUGE}))`, `(> ${HUGE} (* 2 ${HUGE}))`],
])('%s follows, and %s is wrong', ([right, wrong]) => {
  expect([verdict(right), verdict(wrong)]).toEqual(['follows', 'wrong']);
});

it.for([
  ['(= (* x y) (* y x))', '(= (* x y) (* x x))'],
  ['(is_int (* x y))', '(is_int (* x r))'],
  ['(is_int (* (+ x 1) y))', '(is_int (* (+ r 1) y))'],
  ['(= (* (- x x) y) 0)', '(is_int (* (/ x 2) y))'],
  ['(= (* (+ 1 1) y) (+ y y))', '(= (* (+ 1 1) y) y)'],
  ['(= (* (- 3 1) y) (+ y y))', '(= (* (- 3 1) y) y)'],
  ['(= (* (abs 2) y) (+ y y))', '(= (* (abs 2) y) y)'],
  ['(= (* (/ 8.0 2.0 2.0) r) (+ r r))', '(= (* (/ 8.0 2.0 2.0) r) r)'],
  ['(= (* (- (- (- (- 1)))) y) y)', '(= (* (- (- (- (- 2)))) y) y)'],
  ['(= (* (/ r 2.0) 0.0 r) 0)', '(= (* (/ r 2.0) r) 0)'],
  ['(is_int (div x y))', '(is_int (/ x y))'],
  ['(=> (= x y) (= (div x y) (div y x)))', '(= (div x y) (div y x))'],
  ['(=> (= x y) (= (/ x 0) (/ y 0)))', '(= (/ x 0) (/ y 0))'],
  ['(is_int (div x 0))', '(is_int (/ x 0))'],
  ['(is_int (mod x y))', '(= (mod x (+ y 1)) 0)'],
  ['(= (div x (+ 1 1)) (div x 2))', '(= (div x (+ y 1)) x)'],
  ['(= (div x y) (div x (+ y 0)))', '(= (div x y) (/ x y))'],
  ['(= (mod x 0) (mod x (- 0)))', '(= (mod x (- 0)) 0)'],
  ['(= (div x 2 0) (div (div x 2) 0))', '(= (div x 2 0) 0)'],
  ['(= (/ r (/ 0 2)) (/ r 0))', '(= (/ r (/ 0 2)) 0)'],
  ['(= (* x y) (* (+ x 0) y))', '(= (* x y) (div x y))'],
  ['(is_int (str.len s))', '(= (str.len s) (str.to_int s))'],
  ['(= (rem x 2) (rem (+ x 0) 2))', '(= (rem x 2) (rem (to_real x) 2))'],
  ['(= (bvult p) (bvult (not (not p))))', '(= (bvult true) (bvult 1))'],
  ['(=> (and p q) (= (bvult p) (bvult q)))', '(= (bvult p) (bvult q))'],
  ['(distinct "" "a" "ab" "~ !#[]")', '(distinct "a" "\\x61")'],
  ['(distinct "a" "b")', '(distinct "a" "é")'],
  ['(=> (= s "a") (distinct s "b"))', '(distinct "a" "a""")'],
  ['(= "a" "a")', '(distinct (str.len |string "a"|) (str.len |string "b"|))'],
  ['(= s s)', '(= s "a")'],
  [`(= (* ${HUGE} ${HUGE}) (* ${HUGE} ${HUGE}))`, `(> (* ${HUGE} ${HUGE}) 0)`],
  [`(> (/ 1 ${HUGE}) 0)`, `(> (/ 1 ${HUGE} ${HUGE}) 0)`],
])('%s follows, and %s is only trusted', ([right, open]) => {
  expect([verdict(right), verdict(open)]).toEqual(['follows', 'trusted']);
});

it.for<[string[], string, string]>([
  [['(= s "a")', '(= "a" (ite p s "b"))'], '(= s (ite p s "b"))', 'follows'],
  [['(= x y 1)'], '(= x 1)', 'follows'],
  [['(= x y)'], '(= x y 1)', 'wrong'],
  [['(<= x y)'], '(= x y)', 'wrong'],
  [['(= x y)'], '(< x y)', 'wrong'],
  [['(= x y)'], '(= (+ x 1) (+ y 1 1))', 'wrong'],
  [['(= x y)'], '(= (+ x 1) (+ y 2))', 'wrong'],
  [['(= p q)'], 'q', 'wrong'],
  [['(<= x y)', '(<= y x)', '(>= (f x) 5)', '(>= (f y) 0)'], 'false', 'wrong'],
  [['(<= x y)', '(<= y x)', '(>= (f x) 0)', '(>= (f y) 0)'], 'false', 'wrong'],
  [['p', '(= x y)'], 'q', 'wrong'],
  [['(= (* x x) 4)'], '(= x 3)', 'trusted'],
  [['(g x)', 'p'], '(or p q)', 'trusted'],
  [['(g x)'], '(g x)', 'follows'],
])('from %j, %s is judged: %s', ([premises, claim, expected]) => {
  expect(verdict(claim, premises)).toBe(expected);
});

// These numbers are too long to compute with, which leaves only the laws of equality.
const [A, B, C, D, E] = [1, 2, 3, 4, 5].map((at) => `(* ${HUGE} ${HUGE} (f ${at}))`);

it.for<[string, string[], string, string]>([
  ['symmetry', [`(= ${A} ${B})`], `(= ${B} ${A})`, 'follows'],
  ['a chain', [`(= ${A} ${B})`, `(= ${B} ${C})`, `(= ${C} ${D})`, `(= ${D} ${E})`], `(= ${A} ${E})`, 'follows'],
  ['a cycle', [`(= ${A} ${B})`, `(= ${B} ${A})`, `(= ${A} ${C})`], `(= ${B} ${C})`, 'follows'],
  ['a broken chain', [`(= ${A} ${B})`, `(= ${C} ${D})`], `(= ${A} ${D})`, 'trusted'],
  ['congruence', [`(= ${A} ${B})`], `(= (+ ${A} x) (+ ${B} x))`, 'follows'],
  ['an equivalence', [`(> ${A} 0)`, `(= (> ${A} 0) p)`], 'p', 'follows'],
])('a step by %s needs no arithmetic', ([, premises, claim, expected]) => {
  expect(verdict(claim, premises)).toBe(expected);
});

it.for([
  ['(declare-const |string "a"| Int)', '(= |string "a"| (- 1))', "rejected: the 'mp' step at offset 8 does not follow"],
  ['(declare-const |number 1| Int)', '(= |number 1| 2)', "rejected: the 'mp' step at offset 8 does not follow"],
  ['(declare-const a (Array String Int)) (declare-const s String)', '(= (select a s) 1)', '1 trusted'],
  [
    '(declare-const a (Array Int Int)) (declare-const b (Array Int (Array Int Int)))',
    '(= (select (select b 0) 0) 1)',
    '1 trusted',
  ],
])('after %s, a step from %s to false gives %s', ([declarations, claim, expected]) => {
  const script = `${declarations} (assert ${claim}) (check-sat)`;
  expect(outcome(checkProof(script, `((proof (mp (asserted ${claim}) false)))`))).toBe(expected);
});
