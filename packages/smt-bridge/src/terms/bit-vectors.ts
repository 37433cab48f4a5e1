import { type BitVecSort, BOOL, type BoolSort, bitVecSort, INT, type IntSort } from './sorts.js';
import { apply, closed, type Formula, giving, sortOf, type Term } from './term.js';

type Bits = Term<BitVecSort>;

const operation = (head: string): ((a: Bits, b: Bits) => Bits) => closed<BitVecSort>(head, 'BitVec');
const comparison = (head: string): ((a: Bits, b: Bits) => Formula) =>
  giving<BoolSort, [Bits, Bits]>(BOOL, head, 'BitVec');

function widthOf(operator: string, operand: Bits): number {
  return sortOf(operator, [operand], 'BitVec').width;
}

function extension(head: string): (operand: Bits, width: number) => Bits {
  return (operand: Bits, width: number): Bits => {
    const added = width - widthOf(head, operand);
    if (added < 0) throw new RangeError(`${head} cannot narrow a bit-vector`);
    return added === 0 ? operand : apply(bitVecSort(width), `(_ ${head} ${added})`, operand);
  };
}

/** Operations wrap around. `s` and `u` mark those that read their operands as signed or unsigned. */
export const bv = {
  literal: (value: bigint | number, width: number): Bits =>
    apply(bitVecSort(width), `(_ bv${BigInt.asUintN(width, BigInt(value))} ${width})`),
  ...{ add: operation('bvadd'), sub: operation('bvsub'), mul: operation('bvmul') },
  ...{ udiv: operation('bvudiv'), urem: operation('bvurem'), sdiv: operation('bvsdiv'), srem: operation('bvsrem') },
  ...{ and: operation('bvand'), or: operation('bvor'), xor: operation('bvxor') },
  ...{ shl: operation('bvshl'), ushr: operation('bvlshr'), sshr: operation('bvashr') },
  ...{ ult: comparison('bvult'), ule: comparison('bvule'), slt: comparison('bvslt'), sle: comparison('bvsle') },
  not: (operand: Bits): Bits => apply(sortOf('bvnot', [operand], 'BitVec'), 'bvnot', operand),
  neg: (operand: Bits): Bits => apply(sortOf('bvneg', [operand], 'BitVec'), 'bvneg', operand),
  concat: (high: Bits, low: Bits): Bits =>
    apply(bitVecSort(widthOf('concat', high) + widthOf('concat', low)), 'concat', high, low),
  /** Bits `high` down to `low`, both included. */
  extract(operand: Bits, high: number, low: number): Bits {
    if (!(Number.isInteger(low) && low >= 0 && high < widthOf('extract', operand)))
      throw new RangeError(`there are no bits ${high} to ${low}`);
    return apply(bitVecSort(high - low + 1), `(_ extract ${high} ${low})`, operand);
  },
  zeroExtend: extension('zero_extend'),
  signExtend: extension('sign_extend'),
  /** Unsigned. */
  toInt: giving<IntSort, [Bits]>(INT, 'bv2nat', 'BitVec'),
  fromInt(operand: Term<IntSort>, width: number): Bits {
    sortOf('int2bv', [operand], 'Int');
    return apply(bitVecSort(width), `(_ int2bv ${width})`, operand);
  },
};
