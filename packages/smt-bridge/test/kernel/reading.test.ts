import { describe, expect, it } from 'vitest';
import { checkProof } from '../../src/kernel/check-proof.js';
import { Budget } from '../../src/kernel/limits.js';
import { readScript } from '../../src/kernel/read/script.js';
import { Symbols } from '../../src/kernel/read/symbols.js';
import { parse, sizeOf, textOf } from '../../src/kernel/read/syntax.js';
import { TermReader } from '../../src/kernel/read/term-reader.js';
import { type Term, Terms } from '../../src/kernel/read/terms.js';
import { DECLARATIONS, outcome, times } from './claims.js';

const FALSE = '((proof (asserted false)))';
const after = (commands: string): string => outcome(checkProof(`${commands} (assert false) (check-sat)`, FALSE));
const nested = (open: string, depth: number, inner: string): string => open.repeat(depth) + inner + ')'.repeat(depth);

function read(texts: string[], commands = ''): Term[] {
  const script = `${DECLARATIONS} ${commands} ${texts.map((text) => `(assert ${text})`).join('')} (check-sat)`;
  return readScript(script, new TermReader(new Symbols(new Terms(new Budget()))));
}

const shown = ({ op, args }: Term): string => (args.length > 0 ? `${op}(${args.map(shown).join(', ')})` : op);

describe('a script', () => {
  it.for([
    '(set-logic ALL) (set-option :a 1) (set-info :a 1) (echo "a")',
    '(get-proof) (get-model) (get-value (1)) (get-info :a) (get-option :a)',
    '(get-unsat-core) (get-assignment) (get-assertions)',
    '; a comment\r\n',
    '(declare-sort T 0) (declare-sort U 0) (declare-const t T) (declare-fun g (T Int) U)',
    '(define-sort N () Int) (define-const n N 1) (define-fun g ((m N)) Int (+ m n))',
    '(define-fun g () Int (^ 2 2))',
    '(declare-const a-1 Int) (declare-const -a Int) (declare-const lets Int) (declare-const has Int)',
    '(assert (let () true))',
  ])('may have %j', (commands) => {
    expect(after(commands)).toBe('0 trusted');
  });

  it('may have anything after its check-sat, and ends at exit', () => {
    expect(outcome(checkProof('(assert false) (check-sat) (pop 1) (exit) (check-sat)', FALSE))).toBe('0 trusted');
    expect(after('(exit)')).toBe("unchecked: the script has no 'check-sat'");
  });

  it.for([
    ['(check-sat)', "the script has more than one 'check-sat'"],
    ['(check-sat) (check-sat-assuming (true)) (exit)', "the script has more than one 'check-sat'"],
    ['; \0\n', 'the script has a NUL or a lone carriage return'],
    ['\r', 'the script has a NUL or a lone carriage return'],
    ['(check-sat true)', "the kernel does not support this 'check-sat'"],
    ['(assert true true)', "the kernel does not support this 'assert'"],
    ['(reset-option :a)', "the kernel does not support this 'reset-option'"],
    ['(echoes)', "the kernel does not support this 'echoes'"],
    ['(define-sort L (T) Int)', "the kernel does not support this 'define-sort'"],
    ['(define-fun-rec g () Int 1)', "the kernel does not support this 'define-fun-rec'"],
    ['(declare-sort Int 0)', "the sort 'Int' has more than one meaning"],
    ['(declare-sort String 0)', "the sort 'String' has more than one meaning"],
    ['(declare-sort Array 2)', "the sort 'Array' has more than one meaning"],
    ['(declare-const t T) (define-sort T () Int)', "the sort 'T' has more than one meaning"],
    ['(define-sort T () T)', "the sort 'T' has more than one meaning"],
    ['(declare-const + Int)', "'+' has more than one meaning"],
    ['(assert g) (declare-const g Bool)', "'g' has more than one meaning"],
    ['(assert (! true :named n)) (assert (! false :named n))', "'n' has more than one meaning"],
    ['(declare-fun g (Int) Bool) (assert (g 0.5))', "'g' is not applied as it is declared"],
    ['(declare-fun g (Int) Bool) (assert (g 1 1))', "'g' is not applied as it is declared"],
    ['(declare-fun g (Int) Bool) (assert g)', "'g' is not applied as it is declared"],
    ['(define-const c Bool 1)', 'a body has the wrong sort'],
    ['(declare-const |a\\b| Int)', 'a symbol has a backslash'],
    ['(assert (let ((a 1) (a 2)) true))', 'a name is bound twice at once'],
    ['(assert (let ((g 1)) (g 2)))', "the variable 'g' is applied"],
    ['(assert (let ((g 1)) (as g Int)))', "the variable 'g' is qualified"],
    ['(assert (let ((g 1)) ((_ h g) 2)))', "the variable 'g' is qualified"],
  ])('is not supported with %j', ([commands, reason]) => {
    expect(after(commands)).toBe(`unchecked: ${reason}`);
  });

  it.for(['-1', '-12.5', '!', '_', 'as', 'let', 'forall', 'exists', 'lambda', 'match'])('may not bind %s', (name) => {
    expect(after(`(assert (let ((${name} 1)) true))`)).toBe(`unchecked: '${name}' is used as a name`);
  });

  it.for([
    [')', "this ')' closes nothing"],
    ['assert', 'a list is missing'],
    ['()', 'a symbol is missing'],
    ['(declare-const 1 Int)', 'a symbol is missing'],
    ['(assert ())', 'an application has no arguments'],
    ['(assert (g))', 'an application has no arguments'],
    ['(assert (1 2))', 'a symbol is missing'],
    ['(assert (let ((a)) true))', 'a binding is no pair'],
    ['(assert (let ((a 1 2)) true))', 'a binding is no pair'],
    ['(assert (let ((a 1)) true false))', "a 'let' has no single body"],
    ['(assert (forall ((a Int)) true false))', "a 'forall' has no single body"],
    ['(assert (exists ((a Int))))', 'a term is missing'],
    ['(assert ((as const) 1))', 'a sort is missing'],
    ['(assert (! true :named))', 'a symbol is missing'],
  ])('cannot be read with %j', ([commands, reason]) => {
    expect(after(commands)).toBe(`unchecked: the script cannot be read: ${reason}`);
  });

  it.for([
    ['(not 1)', "'not' is applied to (Int)"],
    ['(not true true)', "'not' is applied to (Bool Bool)"],
    ['(true 1)', "'true' is applied to (Int)"],
    ['and', "'and' is applied to ()"],
    ['=', "'=' is applied to ()"],
    ['to_real', "'to_real' is applied to ()"],
    ['select', "'select' is applied to ()"],
    ['store', "'store' is applied to ()"],
    ['(or true 1)', "'or' is applied to (Bool Int)"],
    ['(=> true)', "'=>' is applied to (Bool)"],
    ['(= 1)', "'=' is applied to (Int)"],
    ['(= true 1)', "'=' is applied to (Bool Int)"],
    ['(ite 1 1 1)', "'ite' is applied to (Int Int Int)"],
    ['(ite true 1 true)', "'ite' is applied to (Bool Int Bool)"],
    ['(< 1)', "'<' is applied to (Int)"],
    ['(div 1.0 2)', "'div' is applied to (Real Int)"],
    ['(mod 1 2.0)', "'mod' is applied to (Int Real)"],
    ['(select 1 1)', "'select' is applied to (Int Int)"],
  ])('cannot be read with the term %s', ([term, reason]) => {
    expect(after(`(assert ${term})`)).toBe(`unchecked: the script cannot be read: ${reason}`);
  });
});

describe('a proof', () => {
  const against = (proof: string): string =>
    outcome(checkProof('(declare-const p Bool) (assert false) (check-sat)', proof));

  it.for([
    ['((set-logic ALL) (declare-fun k (Int) Int) (proof (asserted false)))', '0 trusted'],
    ['((proof (let (($a false) ($b true)) (let ((@a (asserted $a))) (mp @a (refl $b) $a)))))', '0 trusted'],
    ['((proof ((_ asserted 1) false)))', '0 trusted'],
    ['((assert false) (proof (asserted false)))', "unchecked: the kernel does not support 'assert' in a proof"],
    ['((proof (let ((p false)) (asserted p))))', "unchecked: 'p' has more than one meaning"],
    ['((proof (asserted p)))', "rejected: the 'asserted' step at offset 8 is no assertion of the script"],
    ['((proof (mp (refl true) false)))', "rejected: the 'mp' step at offset 8 does not follow"],
  ])('%s gives %s', ([proof, expected]) => {
    expect(against(proof)).toBe(expected);
  });

  it.for([
    ['', 'a list is missing'],
    ['()', 'it is not the output of get-proof'],
    ['((model (asserted false)))', 'it is not the output of get-proof'],
    [`${FALSE} a`, 'it is not the output of get-proof'],
    ['((proof))', 'a symbol is missing'],
    ['((proof @a))', "'@a' is no step"],
    ['((proof (asserted)))', 'a term is missing'],
    ['((declare-fun k ()) (proof (asserted false)))', 'a sort is missing'],
    ['((proof (lemma (hypothesis 1) false)))', "'not' is applied to (Int)"],
  ])('cannot be read if it is %j', ([proof, reason]) => {
    expect(against(proof)).toBe(`rejected: the proof cannot be read: ${reason}`);
  });

  it('counts a shared step once, and ignores one that the last does not rest on', () => {
    const proof = '((proof (let ((@a (asserted false)) (@b (refl false))) (mp (mp @a @a false) @a false))))';
    expect(checkProof('(assert false) (check-sat)', proof)).toEqual({ status: 'accepted', steps: 3, trusted: 0 });
  });

  it('is unchecked if it is no text', () => {
    expect(against(null as never)).toMatch(/^unchecked: the kernel could not finish: TypeError/);
  });
});

describe('a term', () => {
  it.for([
    ['12', 'number 12', 'Int'],
    ['-12', 'number -12', 'Int'],
    ['10.25', 'number 10.25', 'Real'],
    ['|12|', 'foreign 12', '?'],
    ['-1a', 'foreign -1a', '?'],
    ['-a1', 'foreign -a1', '?'],
    ['#x10', 'literal #x10', '?'],
    [':a', 'literal :a', '?'],
    ['"1"', 'string "1"', 'String'],
    ['(let ((|1| x)) 1)', 'number 1', 'Int'],
    ['(let ((x y)) (+ (let ((x 1)) (let ((y 2)) x)) x y))', '+(number 1, declared y, declared y)', 'Int'],
    ['(+ (let ((f 1)) f) (f 2))', '+(number 1, declared f(number 2))', 'Int'],
    ['(+ x r)', '+(to_real(declared x), declared r)', 'Real'],
    ['(ite p x r)', 'ite(declared p, to_real(declared x), declared r)', 'Real'],
    ['(to_real r)', 'to_real(declared r)', 'Real'],
    ['(to_int x)', 'to_int(to_real(declared x))', 'Int'],
    ['(if p x y)', 'ite(declared p, declared x, declared y)', 'Int'],
    ['(iff p (~ q (implies p q)))', '=(declared p, =(declared q, =>(declared p, declared q)))', 'Bool'],
    ['(+ x s)', 'foreign +(declared x, declared s)', '?'],
    ['(= g g)', 'foreign =(foreign g, foreign g)', 'Bool'],
    ['(select a r)', 'foreign select(declared a, declared r)', '?'],
    ['(store a x r)', 'foreign store(declared a, declared x, declared r)', '?'],
    ['(f s)', 'foreign |f|(declared s)', '?'],
    ['(f x s)', 'foreign |f|(declared x, declared s)', '?'],
    ['(_ bv1 8)', 'identifier (symbol:_ symbol:bv1 numeral:8)', '?'],
    ['(let ((|8| x)) (_ bv1 8))', 'identifier (symbol:_ symbol:bv1 numeral:8)', '?'],
    ['(as g Int)', 'identifier (symbol:as symbol:g symbol:Int)', '?'],
    ['((as const (Array Int Real)) 1)', 'const(to_real(number 1))', '(Array Int Real)'],
    ['((as const Int) 1)', 'identifier (symbol:as symbol:const symbol:Int)(number 1)', '?'],
    [
      '((as g (Array Int Int)) 1)',
      'identifier (symbol:as symbol:g (symbol:Array symbol:Int symbol:Int))(number 1)',
      '?',
    ],
    [
      '((_ const (Array Int Int)) 1)',
      'identifier (symbol:_ symbol:const (symbol:Array symbol:Int symbol:Int))(number 1)',
      '?',
    ],
    ['(g (lambda ((z Int)) z) (match x ((z z))))', 'foreign g(lambda 0, lambda 1)', '?'],
    ['(and (! p :weight 1 :named n) n)', 'and(declared p, declared p)', 'Bool'],
    ['(and (! p :id |:named| n) n)', 'foreign and(declared p, foreign n)', 'Bool'],
    ['(g (! :named n) n)', 'foreign g(literal :named, foreign n)', '?'],
    ['(seq.unit (_ Char 32))', 'string " "', 'String'],
    ['(seq.unit (_ Char 126))', 'string "~"', 'String'],
  ])('%s is read as %s', ([text, expected, sort]) => {
    const [term] = read([text]);
    expect([shown(term), term.sort.name]).toEqual([expected, sort]);
  });

  it.for([
    ...[31, 34, 92, 127].map((code) => `(seq.unit (_ Char ${code}))`),
    '(seq.unit (_ Char 97) x)',
    '(seq.unit ((_ Char 97) x))',
    '(seq.unit |identifier (symbol:_ symbol:Char numeral:97)|)',
    '(seq.unit x)',
    'seq.unit',
    '(g (_ Char 97))',
  ])('%s is no string literal', (text) => {
    expect(read([text])[0].sort.name).toBe('?');
  });

  it.for([
    ['Bool', 'bvult bvsge bvugt bvsle fp.eq fp.lt fp.gt fp.leq fp.geq fp.isNaN fp.isZero'],
    ['Bool', 'str.< str.<= str.contains str.prefixof str.suffixof str.in_re not and or distinct = => < <= > >='],
    ['Int', 'str.len str.indexof str.to_int str.to_code bv2nat bv2int ubv_to_int rem'],
    ['?', 'bvor bvnot bvand bvudiv fp.rem bvsrem fp.abs str.at str.++ order remove ite + select'],
  ])('has the sort %s under the operators %s', ([sort, names]) => {
    const terms = read(names.split(' ').map((name) => `(${name} g g)`));
    expect(terms.filter((term) => term.sort.name !== sort).map(shown)).toEqual([]);
  });

  it.for([
    [
      '(define-fun g ((m Int) (n Int)) Int (- m n))',
      '(+ (g 1 2) (g 2 1))',
      '+(-(number 1, number 2), -(number 2, number 1))',
    ],
    ['(define-fun g ((m Real)) Real m)', '(g 1)', 'to_real(number 1)'],
    ['(define-const c Real 1)', 'c', 'to_real(number 1)'],
    ['(define-const c Real (^ 2 2))', 'c', 'foreign to_real(foreign ^(number 2, number 2))'],
    ['(define-fun g ((m Int)) Int (! m :named n))', 'n', 'foreign n'],
    ['(define-fun g ((m Int)) Int m) (assert (! p :named n))', 'n', 'declared p'],
    ['(assert (forall ((z Bool)) (! z :named n)))', 'n', 'foreign n'],
    ['(assert (forall ((x Int)) p)) (assert (! x :named n))', 'n', 'declared x'],
    [
      '(declare-fun const (Int) (Array Int Int))',
      '((as const (Array Int Int)) 1)',
      'identifier (symbol:as symbol:const (symbol:Array symbol:Int symbol:Int))(number 1)',
    ],
  ])('after %s, %s is read as %s', ([commands, text, expected]) => {
    expect(shown(read([text], commands).at(-1) as Term)).toBe(expected);
  });

  it.for([
    ['(Array N (Array Bool N))', '(Array Int (Array Bool Int))'],
    ['(Array Int Int Int)', '(symbol:Array symbol:Int symbol:Int symbol:Int)'],
    ['(Pair Int Int)', '(symbol:Pair symbol:Int symbol:Int)'],
    ['T', 'symbol:T'],
  ])('may have the sort %s', ([sort, name]) => {
    const [term] = read(['c'], `(define-sort N () Int) (declare-sort T 0) (declare-const c ${sort})`);
    expect(term.sort.name).toBe(name);
  });

  const DEFINED = `(define-fun above ((m Int)) Bool (exists ((z Int)) (> z m))) (define-const c Int (lambda () 1))
    (define-fun some ((m Int)) Bool (and (above m) (above x))) (define-fun h ((m Int)) Int (lambda () m))`;

  it.for([
    ['(forall ((m Int)) (> m 0))', '(forall ((n Int)) (> n 0))'],
    ['(forall ((m Int)) (above m))', '(forall ((m Int)) (exists ((n Int)) (> n m)))'],
    ['(forall ((m Int)) (above x))', '(forall ((m Int)) (exists ((n Int)) (> n x)))'],
    ['(above x)', '(exists ((n Int)) (> n x))'],
    ['(forall ((m Int)) (> c m))', '(let ((k c)) (forall ((m Int)) (> k m)))'],
    ['(h 1)', '(h 1)'],
  ])('%s is the same as %s', (texts) => {
    const [a, b] = read(texts, DEFINED);
    expect(a.id).toBe(b.id);
  });

  it.for([
    ['(forall ((m Int) (n Int)) (> m n))', '(forall ((m Int) (n Int)) (> n m))'],
    ['(forall ((m Int)) (exists ((n Int)) (> m n)))', '(forall ((m Int)) (exists ((n Int)) (> n m)))'],
    [
      '(forall ((k Int) (m Int)) (exists ((i Int) (n Int)) (> m n)))',
      '(forall ((k Int) (m Int)) (exists ((i Int) (n Int)) (> n m)))',
    ],
    ['(forall ((m Int)) (exists ((i Int) (n Int)) (> m n)))', '(forall ((m Int)) (exists ((i Int) (n Int)) (> n m)))'],
    ['(forall ((m Int)) p)', '(forall ((m Real)) p)'],
    ['(forall ((m Int)) (above m))', '(forall ((m Int)) (exists ((n Int)) (> n n)))'],
    ['(lambda ((m Int)) 1)', '(lambda ((m Int)) 2)'],
    ['((as const (Array Int Int)) 1)', '((as const (Array Bool Int)) 1)'],
    ['(_ g a b)', '(_ g |a symbol:b|)'],
    ['(_ g 1)', '(_ g |1|)'],
    ['(h 1)', '(h 2)'],
  ])('%s is not the same as %s', (texts) => {
    const [a, b] = read(texts, DEFINED);
    expect(a.id).not.toBe(b.id);
  });

  it('has its marks escaped in an identifier', () => {
    expect(textOf(parse('(|%() | "|")', 'script')[0])).toBe('(symbol:%25%28%29%20 string:"%7c")');
  });

  it('has a size that counts its parts and its long atoms', () => {
    expect(sizeOf(parse('(a (b c) sixteen-letters!)', 'script')[0])).toBe(8);
  });
});

describe('a limit', () => {
  const negations = (depth: number): string => nested('(let ((a (not a))) ', depth, 'a');

  it.for<[string, number, (size: number) => string, string]>([
    ['digits', 1024, (size) => `(assert (< 0 ${'9'.repeat(size)}))`, 'a number has more than 1024 digits'],
    ['a sort', 1000, (size) => `(declare-const c ${'T'.repeat(size - 7)})`, 'a sort is longer than 1000 characters'],
    ['written depth', 600, (size) => `(assert ${nested('(! ', size, 'true')})`, 'a term nests deeper than 600 levels'],
    [
      'the depth of a body',
      600,
      (size) => `(define-fun g ((a Bool)) Bool ${negations(size)})`,
      'a term nests deeper than 600 levels',
    ],
    [
      'expanded depth',
      600,
      (size) => `(assert (let ((a true)) ${negations(size)}))`,
      'a term nests deeper than 600 levels',
    ],
    [
      'an identifier',
      600,
      (size) => `(assert ${nested('(_ ', size, 'a')})`,
      'an identifier nests deeper than 600 levels',
    ],
  ])('on %s is %i', ([, most, commands, reason]) => {
    expect([after(commands(most)), after(commands(most + 1))]).toEqual(['0 trusted', `unchecked: ${reason}`]);
  });

  it('on depth is no limit on width', () => {
    expect(after(`(assert (and ${times(601, () => '(not true)')}))`)).toBe('0 trusted');
  });

  it.for([
    ['(mp ', ' false)'],
    ['(let ((@a ', ')) @a)'],
  ])('on steps nested by %s is 600', ([open, close]) => {
    const proof = (depth: number): string => `((proof ${open.repeat(depth)}(asserted false)${close.repeat(depth)}))`;
    expect([600, 601].map((depth) => outcome(checkProof('(assert false) (check-sat)', proof(depth))))).toEqual([
      '0 trusted',
      'unchecked: the proof nests deeper than 600 levels',
    ]);
  });

  it('on characters is 4,000,000', () => {
    const script = '(assert false) (check-sat)';
    const padded = (text: string, size: number): string => `${text};`.padEnd(size);
    expect(outcome(checkProof(script, padded(FALSE, 4_000_000)))).toBe('0 trusted');
    expect(outcome(checkProof(script, padded(FALSE, 4_000_001)))).toBe(
      'unchecked: the proof is longer than 4000000 characters',
    );
    expect(outcome(checkProof(padded(script, 4_000_001), FALSE))).toBe(
      'unchecked: the script is longer than 4000000 characters',
    );
  });

  it('on parentheses is 100,000', () => {
    expect(after('('.repeat(100_001))).toBe('unchecked: the script is too large: it nests deeper than 100000 levels');
  });
});
