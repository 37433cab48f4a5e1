import {
  type BitVecSort,
  BOOL,
  type BoolSort,
  bitVecSort,
  FLOAT64,
  type FloatSort,
  REAL,
  type RealSort,
} from './sorts.js';
import { apply, type Formula, giving, sortOf, type Term } from './term.js';

type Float = Term<FloatSort>;

const ROUNDING = { nearest: 'RNE', away: 'RNA', up: 'RTP', down: 'RTN', zero: 'RTZ' } as const;

/** A rounding mode is no term of ours, so it is part of the operator's text. */
const operation = <Args extends Float[]>(head: string): ((...args: Args) => Float) =>
  giving<FloatSort, Args>(FLOAT64, head, 'Float64');
const predicate = <Args extends Float[]>(head: string): ((...args: Args) => Formula) =>
  giving<BoolSort, Args>(BOOL, head, 'Float64');
const arithmetic = (name: string): ((a: Float, b: Float) => Float) => operation<[Float, Float]>(`fp.${name} RNE`);
const comparison = (name: string): ((a: Float, b: Float) => Formula) => predicate<[Float, Float]>(`fp.${name}`);
const test = (name: string): ((operand: Float) => Formula) => predicate<[Float]>(`fp.${name}`);

function literal(value: number): Float {
  if (Number.isNaN(value)) return apply(FLOAT64, '(_ NaN 11 53)');
  const [pattern = 0n] = new BigUint64Array(Float64Array.of(value).buffer);
  const bits = pattern.toString(2).padStart(64, '0');
  return apply(FLOAT64, `(fp #b${bits.slice(0, 1)} #b${bits.slice(1, 12)} #b${bits.slice(12)})`);
}

function truncation(head: string): (operand: Float, width: number) => Term<BitVecSort> {
  return (operand: Float, width: number): Term<BitVecSort> => {
    sortOf(head, [operand], 'Float64');
    return apply(bitVecSort(width), `(_ ${head} ${width}) RTZ`, operand);
  };
}

/** IEEE doubles, rounded to nearest. A conversion of a value that does not fit has a result that the solver may choose. */
export const fp = {
  literal,
  ...{ add: arithmetic('add'), sub: arithmetic('sub'), mul: arithmetic('mul'), div: arithmetic('div') },
  /** IEEE's remainder, which rounds the quotient to nearest. It is not the `%` of any common language. */
  rem: operation<[Float, Float]>('fp.rem'),
  ...{ neg: operation<[Float]>('fp.neg'), abs: operation<[Float]>('fp.abs'), sqrt: operation<[Float]>('fp.sqrt RNE') },
  round: (operand: Float, towards: keyof typeof ROUNDING): Float =>
    operation<[Float]>(`fp.roundToIntegral ${ROUNDING[towards]}`)(operand),
  ...{ eq: comparison('eq'), lt: comparison('lt'), le: comparison('leq') },
  ...{ isNaN: test('isNaN'), isInfinite: test('isInfinite'), isZero: test('isZero'), isNegative: test('isNegative') },
  toReal: giving<RealSort, [Float]>(REAL, 'fp.to_real', 'Float64'),
  fromReal: giving<FloatSort, [Term<RealSort>]>(FLOAT64, '(_ to_fp 11 53) RNE', 'Real'),
  fromSigned: giving<FloatSort, [Term<BitVecSort>]>(FLOAT64, '(_ to_fp 11 53) RNE', 'BitVec'),
  fromUnsigned: giving<FloatSort, [Term<BitVecSort>]>(FLOAT64, '(_ to_fp_unsigned 11 53) RNE', 'BitVec'),
  toSigned: truncation('fp.to_sbv'),
  toUnsigned: truncation('fp.to_ubv'),
};
