import { describe, expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { times } from './claims.js';
import { seeded } from './queries.js';

const variables = (count: number, sort: string): string => times(count, (at) => `(declare-const x${at} ${sort})`);
const long = (seed: number): string => `${BigInt(2 * seed + 3) ** 2000n}`.slice(0, 600);
const FALSE = '((proof (asserted false)))';

describe('a script', () => {
  it.for([
    ['(assert false)', "no 'check-sat'"],
    ['(exit) (assert false) (check-sat)', "no 'check-sat'"],
    ['(assert false) (check-sat) (check-sat)', 'more than one'],
    ['(push 1) (assert false) (pop 1) (check-sat)', "'push'"],
    ['(assert false) (reset-assertions) (check-sat)', "'reset-assertions'"],
    ['; \r(assert false)\n(check-sat)', 'carriage return'],
    ['(declare-const false Bool) (assert false) (check-sat)', 'more than one meaning'],
    ['(declare-const x Int) (declare-const x Real) (check-sat)', 'more than one meaning'],
    ['(define-fun f () Bool (not f)) (assert f) (check-sat)', 'more than one meaning'],
    ['(declare-const |-1| Int) (check-sat)', 'used as a name'],
    ['(declare-const |a\\| Int) (check-sat)', 'backslash'],
    ['(define-fun f () Int 0.5) (check-sat)', 'wrong sort'],
    ['(assert (< true 1)) (check-sat)', 'cannot be read'],
    ['(assert false', 'cannot be read'],
  ])('leaves the proof unchecked if it is %j', ([script, reason]) => {
    expect(checkProof(script, FALSE)).toEqual({ status: 'unchecked', reason: expect.stringContaining(reason) });
  });

  it.for([
    ['a let that shadows', '(declare-const p Bool) (assert (let ((p (not p))) p))', '(not p)', 'p'],
    ['a parallel let', '(declare-const p Bool) (assert (let ((p true) (q p)) (not q)))', '(not p)', 'false'],
    [
      'a function whose body names a constant that a let shadows',
      '(declare-const p Bool) (define-fun f ((x Int)) Bool p) (assert (let ((p false)) (f 0)))',
      'p',
      'false',
    ],
  ])('is read rightly with %s', ([, script, right, wrong]) => {
    const claim = (premise: string): unknown => checkProof(`${script} (check-sat)`, `((proof (asserted ${premise})))`);
    expect(claim(right)).toMatchObject({ reason: 'the proof does not end in false' });
    expect(claim(wrong)).toMatchObject({ reason: expect.stringContaining('is no assertion') });
  });

  it('does not have an integer and an equal real taken for one value', () => {
    const [integer, real] = ['(^ x 1)', '(fp.to_real d)'];
    const unspecified = (value: string): string => `(seq.nth (seq.unit ${value}) 5)`;
    const claims = [`(= ${integer} ${real})`, `(not (= ${unspecified(integer)} ${unspecified(real)}))`];
    const script = `(declare-const x Int) (declare-const d Float64) ${claims.map((one) => `(assert ${one})`).join('')}`;
    const proof = `((proof (mp ${claims.map((one) => `(asserted ${one})`).join(' ')} false)))`;
    expect(checkProof(`${script} (check-sat)`, proof)).toMatchObject({ status: 'accepted', trusted: 1 });
  });
});

describe('a proof', () => {
  it.for([
    '',
    'unsat',
    '(error "proof is not available")',
    '((proof))',
    '((proof false))',
    '((proof @x1))',
    '((proof (asserted)))',
    '((proof (let ((@x1 (mp @x1 false))) @x1)))',
    '((proof (asserted (+ true 1))))',
    '((proof (asserted false))',
    `${FALSE} ${FALSE}`,
  ])('is rejected if it is %j', (proof) => {
    expect(checkProof('(assert false) (check-sat)', proof)).toMatchObject({ status: 'rejected' });
  });

  it('gets an ordinary answer wherever it is damaged', () => {
    const script = '(declare-const x Int) (assert (> x 0)) (assert (< x 2)) (check-sat)';
    const proof = `((declare-fun k () Int) (proof (let (($a (> x 0))) (let ((@b (intro-def (= k (ite $a x 1)))))
      ((_ th-lemma arith farkas 1 1) @b (lemma (hypothesis (! $a :named n)) (forall ((y Int)) $a)) false)))))`;
    const tokens = proof.match(/[()]|[^\s()]+/g) as string[];
    const random = seeded(6);
    for (let round = 0; round < 2000; round++) {
      const damaged = tokens.toSpliced(random(tokens.length), random(3), tokens[random(tokens.length)]).join(' ');
      const check = checkProof(script, damaged);
      expect(JSON.stringify(check), damaged).not.toMatch(/could not finish|"trusted":0/);
    }
  });
});

describe('what is oversized', () => {
  const doubling = times(60, (at) => `(define-fun f${at + 1} ((x Int)) Int (+ (f${at} (abs x)) (f${at} (- x))))`);
  const fractions = `(let ((a (/ ${long(1)} ${long(2)})) (b (/ ${long(4)} ${long(5)})))`;

  it.for([
    { name: 'a long proof', claim: `true${' '.repeat(4_000_000)}`, reason: 'characters' },
    { name: 'a deep list', claim: '('.repeat(200_000), reason: 'nests deeper' },
    { name: 'a deep term', claim: `${'(not '.repeat(700)}true${')'.repeat(700)}`, reason: 'nests deeper' },
    { name: 'a long number', claim: `(< 0 ${'9'.repeat(2000)})`, reason: 'digits' },
    { name: 'functions that double', script: `(define-fun f0 ((x Int)) Int x) ${doubling}`, claim: 'true' },
    {
      name: 'a long body used often',
      script: `(define-fun f ((x Int)) Int (! x ${':a '.repeat(50_000)}))`,
      claim: `(< ${times(50_000, (at) => `(f ${at})`)})`,
    },
    { name: 'a wide distinct', script: variables(5000, 'Int'), claim: `(distinct ${times(5000, (at) => `x${at}`)})` },
    { name: 'long fractions', claim: `${fractions} (and ${times(50_000, (at) => `(< a b a ${at})`)}))` },
  ])('is unchecked: $name', ({ script = '', claim, reason = 'units of work' }) => {
    expect(checkProof(`${script} (check-sat)`, `((proof (rewrite ${claim})))`)).toEqual({
      status: 'unchecked',
      reason: expect.stringContaining(reason),
    });
  });

  it('is trusted if it is one step that takes too long a search', () => {
    const holes = 11;
    const placed = times(holes + 1, (bird) => `(or ${times(holes, (hole) => `x${bird * holes + hole}`)})`);
    const apart = times(holes * (holes + 1), (at) =>
      times(Math.floor(at / holes), (bird) => `(not (and x${at} x${bird * holes + (at % holes)}))`),
    );
    const claim = `(and ${placed} ${apart})`;
    const script = `${variables(holes * (holes + 1), 'Bool')} (assert ${claim}) (check-sat)`;
    expect(checkProof(script, `((proof (mp (asserted ${claim}) false)))`)).toMatchObject({ trusted: 1 });
  });
});
