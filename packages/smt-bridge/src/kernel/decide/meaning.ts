import type { Definitions } from '../definitions.js';
import { BOOL, INT, type Term } from '../read/terms.js';
import type { Formula, Formulas } from './formulas.js';
import { constantOf, isConstant, keyOf, minus, plus, ratio, type Sum, scale, weightOf } from './linear.js';

const ZERO = ratio(0n);
const UNIT = ratio(1n);
const PLAIN_STRING = /^string "[ !#-[\]-~]*"$/;
const isZero = (sum: Sum): boolean => sum.row.size === 0;

/**
 * What a term says, in linear arithmetic. Any value that is no number stands for a number that codes it, and an
 * operator that is not spelled out here is an arbitrary function. So every model of the terms gives one of the result.
 */
export class Meaning {
  private readonly truths = new Map<Term, Formula>();
  private readonly values = new Map<Term, Sum>();

  constructor(
    readonly make: Formulas,
    private readonly definitions: Definitions,
    private readonly select: (array: Term, index: Term) => Term,
  ) {}

  truth(term: Term): Formula {
    const formula = this.truths.get(term) ?? this.formulaOf(this.unfold(term));
    this.truths.set(term, formula);
    return formula;
  }

  private value(term: Term): Sum {
    if (term.sort === BOOL) return this.make.choose(this.truth(term), UNIT, ZERO);
    const sum = this.values.get(term) ?? this.sumOf(this.unfold(term));
    this.make.budget.spend(1 + weightOf(sum.row, sum.over));
    this.values.set(term, sum);
    return sum;
  }

  private unfold(term: Term): Term {
    const body = this.definitions.get(term)?.body;
    return body ? this.unfold(body) : term;
  }

  private equal(a: Term, b: Term): Formula {
    return a.sort === BOOL
      ? this.make.iff(this.truth(a), this.truth(b))
      : this.make.equal(this.value(a), this.value(b));
  }

  private formulaOf(term: Term): Formula {
    const { make } = this;
    const { op, args } = term;
    const [a, b, c] = args as [Term, Term, Term];
    const truths = (): Formula[] => args.map((arg) => this.truth(arg));
    const atMost = (x: Term, y: Term): Formula => make.atMost(this.value(x), this.value(y));
    const chain = (link: (x: Term, y: Term) => Formula): Formula =>
      make.all(args.slice(1).map((next, at) => link(args[at] as Term, next)));
    if (op === 'true') return make.true;
    if (op === 'false') return make.true.not;
    if (op === 'not') return this.truth(a).not;
    if (op === 'and') return make.all(truths());
    if (op === 'or') return make.any(truths());
    if (op === '=>') return make.any(truths().map((part, at) => (at < args.length - 1 ? part.not : part)));
    if (op === 'xor') return truths().reduce((x, y) => make.iff(x, y).not);
    if (op === 'ite') return make.branch(this.truth(a), this.truth(b), this.truth(c));
    if (op === '=') return chain((x, y) => this.equal(x, y));
    if (op === 'distinct') return make.all(args.flatMap((x, at) => args.slice(0, at).map((y) => this.equal(y, x).not)));
    if (op === '<=') return chain(atMost);
    if (op === '>=') return chain((x, y) => atMost(y, x));
    if (op === '<') return chain((x, y) => atMost(y, x).not);
    if (op === '>') return chain((x, y) => atMost(x, y).not);
    if (op === 'is_int') return make.equal(make.floor(this.value(a)), this.value(a));
    return make.atMost(UNIT, op === 'select' ? this.element(term) : this.call(term));
  }

  private sumOf(term: Term): Sum {
    const { make } = this;
    const { op, args } = term;
    const [a, b, c] = args as [Term, Term, Term];
    if (op === 'ite') return make.choose(this.truth(a), this.value(b), this.value(c));
    if (op === 'select') return this.element(term);
    if (op.startsWith('number ')) {
      const [whole, fraction = ''] = op.slice('number '.length).split('.');
      return ratio(BigInt(whole + fraction), 10n ** BigInt(fraction.length));
    }
    // Without escapes, different literals are different strings.
    if (PLAIN_STRING.test(op)) return ratio(BigInt(term.id));
    const values = args.map((arg) => this.value(arg));
    const [x, y] = values as [Sum, Sum];
    if (op === '+') return values.reduce((sum, next) => this.charged(plus(sum, next)));
    if (op === '-') return y ? values.reduce((sum, next) => this.charged(minus(sum, next))) : scale(x, -1n);
    if (op === '*') return values.reduce((sum, next) => this.charged(this.product(sum, next)));
    if (op === '/' || op === 'div') return values.reduce((sum, next) => this.charged(this.quotient(op, sum, next)));
    if (op === 'mod' && isConstant(y.row) && !isZero(y)) return minus(x, this.product(y, this.quotient('div', x, y)));
    if (op === 'abs') return make.choose(make.atMost(ZERO, x), x, scale(x, -1n));
    if (op === 'to_real') return x;
    return op === 'to_int' ? make.floor(x) : this.call(term);
  }

  private charged(sum: Sum): Sum {
    this.make.budget.spend(2 * weightOf(sum.row, sum.over));
    return sum;
  }

  private product(x: Sum, y: Sum): Sum {
    if (isConstant(x.row)) return scale(y, constantOf(x.row), x.over);
    if (isConstant(y.row)) return this.product(y, x);
    const isInteger = [x, y].every(({ row, over }) => over === 1n && [...row.keys()].every((leaf) => leaf.isInteger));
    return this.make.call('*', keyOf(x) < keyOf(y) ? [x, y] : [y, x], isInteger);
  }

  /** By zero, a quotient is some function of the dividend. `div` rounds so that the remainder is not negative. */
  private quotient(op: string, x: Sum, y: Sum): Sum {
    if (!isConstant(y.row) || isZero(y)) return this.make.call(op, [x, y], op === 'div');
    const divisor = constantOf(y.row);
    const sign = divisor < 0n ? -1n : 1n;
    return op === '/' ? scale(x, y.over, divisor) : scale(this.make.floor(scale(x, sign, divisor)), sign);
  }

  private element(term: Term): Sum {
    const [source, index] = term.args as [Term, Term];
    const named = this.unfold(source);
    const from = (array: Term): Sum => this.value(this.select(array, index));
    const [a, b, c] = named.args as [Term, Term, Term];
    if (named.op === 'const') return this.value(a);
    if (named.op === 'store') return this.make.choose(this.equal(b, index), this.value(c), from(a));
    if (named.op === 'ite') return this.make.choose(this.truth(a), from(b), from(c));
    return this.call(term);
  }

  private call({ op, args, sort }: Term): Sum {
    const symbol = `${args.map((arg) => arg.sort.name)}|${sort.name}|${op}`;
    const isInteger = sort === INT || sort === BOOL;
    return this.make.call(
      symbol,
      args.map((arg) => this.value(arg)),
      isInteger,
    );
  }
}
