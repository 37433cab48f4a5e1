import { expect, it } from 'vitest';
import { check, outcome } from './claims.js';

const NAMES = `(declare-fun k () Int) (declare-fun m () Int) (declare-fun b () Bool) (declare-fun c () Bool)
  (declare-fun g (Int) Int) (declare-fun e () (Array Int Int))`;

/** The outcome of a proof in which only these steps are in doubt. */
const judged = (steps: string): string =>
  outcome(check(['false'], `(mp ${steps} (asserted false) false)`, NAMES)).replace(/ at offset \d+/, '');

const wrong = (rule: string): string => `rejected: the '${rule}' step does not follow`;

it.for([
  '(intro-def (= k (+ x 1))) (refl (> k x))',
  '(intro-def (= (+ x 1) k)) (refl (> k x))',
  '(intro-def (= k m)) (intro-def (= m 1)) (refl (= k 1))',
  '(intro-def (or (not b) (> x 0))) (refl (= b (> x 0)))',
  '(intro-def (and (or (not b) p) (or b (not p)))) (refl (= b p))',
  '(intro-def (and (or b (not p)) (or (not b) p))) (refl (= b p))',
  '(intro-def (and (or (not p) b) (or (not b) p))) (refl (= b p))',
  '(intro-def (and (or (not b) (= x y)) (or b (not (= x y))))) (refl (= b (= x y)))',
  '(intro-def (and (or (not b) (= x y)) (or (not b) (= y x)))) (refl (= b (= x y)))',
  '(intro-def (and (or (not p) (= k x)) (or p (= k y)))) (refl (= k (ite p x y)))',
  '(intro-def (= e (store a x 1))) (refl (= (select e x) 1))',
  '(intro-def true) (intro-def (not false)) (rewrite true) (rewrite (not false))',
  '(rewrite (= (+ x 1) k)) (refl (> k x))',
  '(rewrite (= (< (+ x 1) (f y)) (< k m))) (refl (= m (f y)))',
  '(intro-def (= k (+ m 1))) (rewrite (= (+ (f x) 1) k)) (refl (= m (f x)))',
  '(rewrite (= (+ k 0) k))',
  '(rewrite (= k k)) (rewrite (= 1 k))',
  '(rewrite (= (+ x 1) (+ 1 x 0))) (rewrite (= (+ 1 x 0) (+ x 1)))',
  '(rewrite (= (* 0 k) (- k k))) (rewrite (= 1 k))',
  '(rewrite (= (+ 0 k) (+ k 0 0))) (rewrite (= 1 k))',
])('names are given their meaning in %s', (steps) => {
  expect(judged(steps)).toBe('0 trusted');
});

it.for([
  ['(intro-def (= k 1)) (refl (= k 2))', wrong('refl')],
  ['(intro-def (= x y))', wrong('intro-def')],
  ['(intro-def (or p q))', wrong('intro-def')],
  ['(intro-def (or (not p) q))', wrong('intro-def')],
  ['(intro-def (and p q))', wrong('intro-def')],
  ['(intro-def (and (or (not p) (= x 1)) (or p (= x 2))))', wrong('intro-def')],
  ['(intro-def (= k (+ k 1)))', 'rejected: the proof defines a name in terms of itself'],
  ['(intro-def (or (not b) (not b)))', 'rejected: the proof defines a name in terms of itself'],
  ['(intro-def (= (g x) 1))', '1 trusted'],
  ['(intro-def (or (and b p) q))', '1 trusted'],
  ['(intro-def (or (not b)))', '1 trusted'],
  ['(intro-def (and (= k 1) (= m 1)))', '1 trusted'],
  ['(intro-def (and (or (not p) (<= k x)) (or p (<= k y))))', '1 trusted'],
  ['(intro-def (and (or (not p) (= k x)) (or p (= r 0.5))))', '1 trusted'],
  ['(intro-def (and (or (not p) (= k x)) q))', '1 trusted'],
  ['(intro-def (and (or (not p) (= k x)) (or p q)))', '1 trusted'],
  ['(intro-def (distinct (or p (= k x)) (bvult x (= k y)))) (refl (or (= k x) (= k y)))', '2 trusted'],
  ['(intro-def (= k (* x x))) (refl (>= k 0))', '1 trusted'],
  ['(refl (= 1 k))', '1 trusted'],
  ['(rewrite (= (+ k 1) k))', '1 trusted'],
  ['(rewrite (= 1 k)) (rewrite (= 2 k))', '1 trusted'],
  ['(rewrite (bvult 0.5 k)) (refl (= (* 2 k) 1))', '2 trusted'],
])('%s gives %s', ([steps, expected]) => {
  expect(judged(steps)).toBe(expected);
});
