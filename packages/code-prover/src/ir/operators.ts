import type { Fault } from './program.js';

type Slot = 'bool' | 'int' | 'float' | 'string' | 'number' | 'optional' | 'array' | 'any';

export interface Signature {
  takes: readonly Slot[];
  /** `first` is the type of the first argument, `inside` what that holds, and `target` is given by the caller. */
  gives: 'bool' | 'int' | 'float' | 'string' | 'first' | 'inside' | 'target';
  /** Set if it is not defined for all arguments. It then needs a `Check`. */
  fault?: Fault;
}

const op = (takes: string, gives: Signature['gives'], fault?: Fault): Signature => ({
  takes: takes.split(' ') as Slot[],
  gives,
  fault,
});

/** Ints are exact, and floats are IEEE doubles rounded to nearest. */
export const OPERATORS = {
  not: op('bool', 'bool'),
  /** By value, part by part. An int may be compared with a float, NaN equals nothing, and null is not undefined. */
  equal: op('any any', 'bool'),
  /** The same, but that NaN is the same as NaN. */
  same: op('any any', 'bool'),
  less: op('number number', 'bool'),
  atMost: op('number number', 'bool'),

  'int.add': op('int int', 'int'),
  'int.sub': op('int int', 'int'),
  'int.mul': op('int int', 'int'),
  'int.truncDiv': op('int int', 'int', 'division by zero'),
  'int.truncRem': op('int int', 'int', 'division by zero'),
  'int.floorDiv': op('int int', 'int', 'division by zero'),
  'int.floorRem': op('int int', 'int', 'division by zero'),
  /** The exponent must not be negative. */
  'int.pow': op('int int', 'int', 'bad argument'),
  /** In two's complement, with as many bits as it takes. */
  'int.and': op('int int', 'int'),
  'int.or': op('int int', 'int'),
  'int.xor': op('int int', 'int'),
  /** Multiplies by a power of two, or divides and floors. The count must not be negative. */
  'int.shiftLeft': op('int int', 'int', 'bad shift'),
  'int.shiftRight': op('int int', 'int', 'bad shift'),
  /** Into the range of a machine integer. */
  'int.wrap': op('int', 'target'),
  'int.fit': op('int', 'target', 'overflow'),
  /** These two round once, and may give an infinity. */
  'int.toFloat': op('int', 'float'),
  'int.ratio': op('int int', 'float', 'division by zero'),

  'float.add': op('float float', 'float'),
  'float.sub': op('float float', 'float'),
  'float.mul': op('float float', 'float'),
  /** Defined for a zero divisor. With a `Check`, an explicit `safe` directive asks that there be none. */
  'float.div': op('float float', 'float'),
  /** C's `fmod`: it has the sign of the dividend. Its `Check` is as for `float.div`. */
  'float.rem': op('float float', 'float'),
  /** NaN if either is, and -0 is below 0. */
  'float.min': op('float float', 'float'),
  'float.max': op('float float', 'float'),
  'float.neg': op('float', 'float'),
  'float.abs': op('float', 'float'),
  'float.sqrt': op('float', 'float'),
  'float.floor': op('float', 'float'),
  'float.ceil': op('float', 'float'),
  'float.trunc': op('float', 'float'),
  /** Halves go towards +Infinity, as in JavaScript. */
  'float.roundHalfUp': op('float', 'float'),
  'float.roundHalfEven': op('float', 'float'),
  'float.isNaN': op('float', 'bool'),
  'float.isFinite': op('float', 'bool'),
  'float.isInteger': op('float', 'bool'),
  'float.isSafeInteger': op('float', 'bool'),
  /** Truncates a finite float. */
  'float.toInt': op('float', 'int', 'bad argument'),
  /** Truncates and wraps into a machine integer. NaN and the infinities give 0. */
  'float.wrap': op('float', 'target'),

  /** These count in the dialect's `textUnit`. */
  'string.length': op('string', 'int'),
  'string.less': op('string string', 'bool'),
  /** The number of a text's only unit, or -1 if it has more or none. */
  'string.code': op('string', 'int'),
  'string.concat': op('string string', 'string'),
  'string.contains': op('string string', 'bool'),
  'string.startsWith': op('string string', 'bool'),
  'string.endsWith': op('string string', 'bool'),
  /**
   * What JavaScript's method of that name gives for a number or a string: `toString`, `toFixed 2`, `trim`, `trimStart`,
   * `trimEnd`, `toLowerCase` or `toUpperCase`. The name is a literal. A proof knows little of the result.
   */
  'string.derive': op('string any', 'string'),
  /** Needs `0 <= start <= end <= length`, as does that of an array. */
  'string.slice': op('string int int', 'string', 'bad index'),

  'optional.of': op('any', 'target'),
  'optional.isAbsent': op('optional', 'bool'),
  'optional.isUndefined': op('optional', 'bool'),
  'optional.get': op('optional', 'inside', 'missing value'),

  'array.length': op('array', 'int'),
  'array.get': op('array int', 'inside', 'bad index'),
  'array.set': op('array int any', 'first', 'bad index'),
  'array.concat': op('array array', 'first'),
  'array.slice': op('array int int', 'first', 'bad index'),
  /** So many copies of a value. The count must not be negative. */
  'array.filled': op('int any', 'target', 'bad argument'),
} satisfies Record<string, Signature>;

export type Operator = keyof typeof OPERATORS;
