import type { Operator } from './operators.js';

/** What the signs mean on ints in C and its heirs. A language that differs says where. */
export const ON_INTS = {
  '+': 'int.add',
  '-': 'int.sub',
  '*': 'int.mul',
  '/': 'int.truncDiv',
  '%': 'int.truncRem',
  '//': 'int.floorDiv',
  '**': 'int.pow',
  '&': 'int.and',
  '|': 'int.or',
  '^': 'int.xor',
  '<<': 'int.shiftLeft',
  '>>': 'int.shiftRight',
} as const satisfies Record<string, Operator>;

export const ON_FLOATS = {
  '+': 'float.add',
  '-': 'float.sub',
  '*': 'float.mul',
  '/': 'float.div',
  '%': 'float.rem',
} as const satisfies Record<string, Operator>;

export function operatorFor(table: Readonly<Record<string, Operator>>, sign: string): Operator | undefined {
  return Object.hasOwn(table, sign) ? table[sign] : undefined;
}
