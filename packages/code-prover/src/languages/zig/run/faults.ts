import type { Fault } from '../../../ir/program.js';

/** How the messages of Zig's own safety checks start. Any other panic is the program's, and so a rejection. */
export const FAULTS: readonly (readonly [Fault, ...string[]])[] = [
  [
    'overflow',
    'integer overflow',
    'integer does not fit',
    'integer part of floating',
    'left shift overflowed',
    'right shift overflowed',
  ],
  ['division by zero', 'division by zero'],
  ['bad index', 'index out of bounds', 'start index ', 'for loop over objects'],
  ['bad shift', 'shift amount is greater'],
  ['missing value', 'attempt to use null value'],
  ['bad argument', 'exact division produced', 'invalid enum value'],
  ['failed assertion', 'reached unreachable code', 'attempt to unwrap error', 'switch on corrupt value'],
];
