import { BOOL, type BoolSort, INT, type IntSort, type NumberSort, REAL, type RealSort } from './sorts.js';
import { apply, closed, type Formula, giving, sortOf, type Term } from './term.js';

type Int = Term<IntSort>;
type Real = Term<RealSort>;
type Comparison = <S extends NumberSort>(a: Term<S>, b: Term<S>) => Formula;
type Operation = <S extends NumberSort>(a: Term<S>, b: Term<S>) => Term<S>;

export function int(value: bigint | number): Int {
  const exact = BigInt(value);
  return apply(INT, exact < 0n ? `(- ${-exact})` : String(exact));
}

export function real(numerator: bigint | number, denominator: bigint | number = 1n): Real {
  const [top, bottom] = [BigInt(numerator), BigInt(denominator)];
  if (bottom <= 0n) throw new RangeError('a denominator must be positive');
  const whole = `${top < 0n ? -top : top}.0`;
  const size = bottom === 1n ? whole : `(/ ${whole} ${bottom}.0)`;
  return apply(REAL, top < 0n ? `(- ${size})` : size);
}

const operation = (head: string): Operation => closed<NumberSort>(head, 'Int', 'Real') as Operation;
const comparison = (head: string): Comparison =>
  giving<BoolSort, [Term<NumberSort>, Term<NumberSort>]>(BOOL, head, 'Int', 'Real');

export const add: Operation = operation('+');
export const sub: Operation = operation('-');
export const mul: Operation = operation('*');
export const lt: Comparison = comparison('<');
export const le: Comparison = comparison('<=');
export const gt: Comparison = comparison('>');
export const ge: Comparison = comparison('>=');

export function neg<S extends NumberSort>(operand: Term<S>): Term<S> {
  return apply(sortOf('-', [operand], 'Int', 'Real'), '-', operand);
}

/** Euclidean: `mod` is never negative. By zero, these and `divide` have a value that the solver may choose. */
export const div = closed<IntSort>('div', 'Int');
export const mod = closed<IntSort>('mod', 'Int');
export const divide = closed<RealSort>('/', 'Real');
export const toReal = giving<RealSort, [Int]>(REAL, 'to_real', 'Int');
export const floor = giving<IntSort, [Real]>(INT, 'to_int', 'Real');
