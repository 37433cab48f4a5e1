import { literal } from '../../../ir/build.js';
import { type HostType, rangeOf, type Typed } from '../../compiled/types.js';
import { numberLiteral } from '../values/comptime-floats.js';
import { constant, F64, isInt } from '../values/types.js';

const FLOAT_LIMITS = new Map(
  Object.entries({
    inf: Number.POSITIVE_INFINITY,
    nan: Number.NaN,
    floatMax: Number.MAX_VALUE,
    floatMin: 2 ** -1022,
    floatEps: Number.EPSILON,
  }),
);
const DIGITS = new Map([
  ['std.math.pi', '3.14159265358979323846264338327950288419716939937510'],
  ['std.math.e', '2.71828182845904523536028747135266249775724709369995'],
]);
const NANOSECONDS = new Map(
  Object.entries({ ns: 1, us: 1e3, ms: 1e6, s: 1e9, min: 60e9, hour: 3600e9, day: 86400e9, week: 604800e9 }),
);

/** The functions of `std.math` that take only a type. */
export function typeLimit(path: string, type: HostType): Typed | undefined {
  const name = path.replace(/^std\.math\./, '');
  if (isInt(type) && (name === 'maxInt' || name === 'minInt'))
    return constant(rangeOf(type)[name === 'maxInt' ? 'max' : 'min']);
  const limit = type === F64 ? FLOAT_LIMITS.get(name) : undefined;
  return limit === undefined ? undefined : { expr: literal(limit), type };
}

export function libraryConstant(path: string): Typed | undefined {
  const digits = DIGITS.get(path);
  if (digits) return numberLiteral(digits) as Typed;
  const [small, large] = (/^std\.time\.(\w+)_per_(\w+)$/.exec(path) ?? [])
    .slice(1)
    .map((unit) => NANOSECONDS.get(unit));
  return small && large && large > small ? constant(BigInt(large / small)) : undefined;
}
