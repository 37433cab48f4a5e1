import type { Dialect } from '../../language.js';

export const DIALECT: Dialect = {
  division: 'truncates',
  remainder: 'truncates',
  numbersAreFloats: false,
  negativeIndexes: false,
  textUnit: 'code point',
  // No 64-bit machine addresses more.
  maxLength: 2n ** 48n,
  spelling: {
    and: '&&',
    notEqual: '!=',
    null: 'null',
    length: (of) => `len(${of})`,
    isFinite: (of) => `isfinite(${of})`,
  },
};
