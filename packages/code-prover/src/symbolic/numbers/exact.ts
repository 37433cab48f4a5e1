import { type BitVecSort, type Formula, type IntSort, type RealSort, smt, type Term } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from '../context.js';
import { intersection, isBounded, negated, product, type Range, sum, union, widthOf } from './ranges.js';

/**
 * An exact number: an int, a real or a signed bit-vector, which is always wide enough. The range holds whenever the
 * program gets to a use of it. Equal ends make it a constant.
 */
export interface Num extends Range {
  readonly kind: 'int';
  readonly term: Term;
}

const MAX_WIDTH = 300;
const MAX_CONSTANT = 1n << 100_000n;

export function constant(value: bigint): Num {
  if (value > MAX_CONSTANT || value < -MAX_CONSTANT) throw new GaveUp('an integer gets too large');
  let term: Term | undefined;
  return {
    kind: 'int',
    lo: value,
    hi: value,
    // A concrete run never needs the digits.
    get term(): Term {
      term ??= smt.int(value);
      return term;
    },
  };
}

export const [ZERO, ONE, TWO] = [constant(0n), constant(1n), constant(2n)];

export function knownValue({ lo, hi }: Range): bigint | undefined {
  return lo === hi ? lo : undefined;
}

export function num(term: Term, range: Range = {}): Num {
  const { lo, hi } = range;
  return lo !== undefined && lo === hi ? constant(lo) : { kind: 'int', term, lo, hi };
}

/** For a value that is known to lie in `range`. */
export function narrowed(value: Num, range: Range): Num {
  return knownValue(value) === undefined ? num(value.term, intersection(value, range)) : value;
}

export const isReal = (value: Num): boolean => knownValue(value) === undefined && value.term.sort.kind === 'Real';
export const isBits = (value: Num): boolean => knownValue(value) === undefined && value.term.sort.kind === 'BitVec';
export const intTerm = ({ term }: Num): Term<IntSort> => term as Term<IntSort>;

export function realTerm(value: Num): Term<RealSort> {
  const known = knownValue(value);
  if (known !== undefined) return smt.real(known);
  return isReal(value) ? (value.term as Term<RealSort>) : smt.toReal(intTerm(value));
}

export function widthFor(...ranges: Range[]): number {
  const range = ranges.reduce(union);
  if (!isBounded(range) || widthOf(range) > MAX_WIDTH) throw new GaveUp('an integer needs too many bits');
  return widthOf(range);
}

/** The low `width` bits. */
export function bitsTerm(value: Num, width: number): Term<BitVecSort> {
  const known = knownValue(value);
  if (known !== undefined) return smt.bv.literal(known, width);
  if (!isBits(value)) throw new GaveUp('bits cannot be mixed with other numbers');
  const term = value.term as Term<BitVecSort>;
  return term.sort.width > width ? smt.bv.extract(term, width - 1, 0) : smt.bv.signExtend(term, width);
}

type Numeric = Term<IntSort | RealSort>;

function alike(a: Num, b: Num): [Numeric, Numeric] {
  return isReal(a) || isReal(b) ? [realTerm(a), realTerm(b)] : [intTerm(a), intTerm(b)];
}

function calculate(name: 'add' | 'sub' | 'mul', a: Num, b: Num, range: Range): Num {
  const known = knownValue(range);
  if (known !== undefined) return constant(known);
  if (!isBits(a) && !isBits(b)) return num(smt[name](...alike(a, b)), range);
  const width = widthFor(range);
  return num(smt.bv[name](bitsTerm(a, width), bitsTerm(b, width)), range);
}

export function add(a: Num, b: Num): Num {
  return knownValue(a) === 0n ? b : knownValue(b) === 0n ? a : calculate('add', a, b, sum(a, b));
}

export function sub(a: Num, b: Num): Num {
  return knownValue(b) === 0n ? a : calculate('sub', a, b, sum(a, negated(b)));
}

export function mul(a: Num, b: Num): Num {
  return knownValue(a) === 1n ? b : knownValue(b) === 1n ? a : calculate('mul', a, b, product(a, b));
}

export function neg(value: Num): Num {
  return sub(ZERO, value);
}

export function less(a: Num, b: Num): Formula {
  if (a.hi !== undefined && b.lo !== undefined && a.hi < b.lo) return smt.TRUE;
  if (a.lo !== undefined && b.hi !== undefined && a.lo >= b.hi) return smt.FALSE;
  if (!isBits(a) && !isBits(b)) return smt.lt(...alike(a, b));
  const width = widthFor(a, b);
  return smt.bv.slt(bitsTerm(a, width), bitsTerm(b, width));
}

export function atMost(a: Num, b: Num): Formula {
  return smt.not(less(b, a));
}

export function equal(a: Num, b: Num): Formula {
  const isBelow = ({ hi }: Range, { lo }: Range): boolean => hi !== undefined && lo !== undefined && hi < lo;
  if (isBelow(a, b) || isBelow(b, a)) return smt.FALSE;
  if (knownValue(a) !== undefined && knownValue(b) !== undefined) return smt.TRUE;
  if (!isBits(a) && !isBits(b)) return smt.eq(...alike(a, b));
  const width = widthFor(a, b);
  return smt.eq(bitsTerm(a, width), bitsTerm(b, width));
}

export function isInside(value: Num, { lo, hi }: Range): Formula {
  return smt.and(
    lo === undefined ? smt.TRUE : atMost(constant(lo), value),
    hi === undefined ? smt.TRUE : atMost(value, constant(hi)),
  );
}

export function choose({ theory }: Context, condition: Formula, a: Num, b: Num): Num {
  if (condition === smt.TRUE || a === b) return a;
  if (condition === smt.FALSE) return b;
  const range = union(a, b);
  if (theory !== 'bits') return num(smt.ite(condition, ...alike(a, b)), range);
  const width = widthFor(range);
  return num(smt.ite(condition, bitsTerm(a, width), bitsTerm(b, width)), range);
}

export function abs(context: Context, value: Num): Num {
  return narrowed(choose(context, less(value, ZERO), neg(value), value), { lo: 0n });
}

export function floor(value: Num): Num {
  return isReal(value) ? num(smt.floor(realTerm(value)), value) : value;
}

export function ceil(value: Num): Num {
  return isReal(value) ? neg(floor(neg(value))) : value;
}

export function trunc(context: Context, value: Num): Num {
  return isReal(value) ? choose(context, less(value, ZERO), ceil(value), floor(value)) : value;
}
