import {
  and,
  compare,
  conditional,
  FALSE,
  guard,
  not,
  operation,
  or,
  present,
  type Relation,
  share,
  TRUE,
} from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { type Absence, isScalar, type Type } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { isPython } from './hosts.js';
import type { Numbers } from './numbers.js';

/** The two sides of each comparison that was written, to be shown when it fails. */
export const sidesOf = new WeakMap<Expr, readonly [Expr, Expr]>();

/** Without `absence`, null and undefined both count. */
export function isAbsent(value: Expr, absence?: Absence): Expr {
  if (value.type.kind !== 'optional') return FALSE;
  if (absence === 'undefined') return operation('optional.isUndefined', [value]);
  const isEither = operation('optional.isAbsent', [value]);
  return absence ? and(isEither, not(isAbsent(value, 'undefined'))) : isEither;
}

/** Whether a member of an enum stands opposite a text or a member of another, which it never equals. */
function mixesEnums(dialect: Dialect, a: Type, b: Type): boolean {
  if (a.kind === 'optional') return mixesEnums(dialect, a.inner, b);
  if (b.kind === 'optional') return mixesEnums(dialect, a, b.inner);
  if (a.kind === 'array' && b.kind === 'array') return mixesEnums(dialect, a.element, b.element);
  if (a.kind === 'record' && b.kind === 'record')
    return [...a.fields].some(([name, part]) => mixesEnums(dialect, part, b.fields.get(name) ?? part));
  return a.kind === 'string' && b.kind === 'string' && dialect.enumOf?.(a) !== dialect.enumOf?.(b);
}

export function equality(numbers: Numbers, left: Expr, right: Expr, isStrict: boolean): Expr {
  if (mixesEnums(numbers.dialect, left.type, right.type))
    throw new Unsupported(
      'a comparison of a member of an Enum with something else',
      undefined,
      'compare it with a member of the same Enum, as in Plan.FREE',
    );
  if ([left, right].some(({ type }) => numbers.dialect.hasOmissions?.(type)))
    throw new Unsupported(
      'a comparison of objects with a field that is not modelled',
      undefined,
      'compare their fields one by one',
    );
  const kinds = [left, right].map(({ type }) => type.kind);
  if (kinds.includes('bool') && kinds.includes('int'))
    return compare('==', numbers.numeric(left), numbers.numeric(right));
  if (!kinds.includes('optional')) return compare('==', left, right);
  return share(left, (a) =>
    share(right, (b) => {
      const areAlike = isStrict ? compare('==', isAbsent(a, 'undefined'), isAbsent(b, 'undefined')) : TRUE;
      const areEqual = compare('==', numbers.unwrapped(a), numbers.unwrapped(b));
      return conditional(or(isAbsent(a), isAbsent(b)), and(isAbsent(a), isAbsent(b), areAlike), areEqual);
    }),
  );
}

function mayHoldNaN(type: Type): boolean {
  if (type.kind === 'record') return [...type.fields.values()].some(mayHoldNaN);
  return type.kind === 'array'
    ? mayHoldNaN(type.element)
    : type.kind === 'optional'
      ? mayHoldNaN(type.inner)
      : type.kind === 'float';
}

/** Python's collections take a NaN for equal to the very same object. That is not modelled, so it gives no value. */
export function itemEquality(numbers: Numbers, left: Expr, right: Expr, isStrict: boolean): Expr {
  const isInDoubt = [left, right].every(
    (side) => mayHoldNaN(side.type) && (side.kind !== 'literal' || Number.isNaN(side.value)),
  );
  if (!isPython(numbers.dialect) || !isInDoubt) return equality(numbers, left, right, isStrict);
  return share(left, (a) =>
    share(right, (b) => {
      const areSame = operation('same', [present(a), present(b)]);
      return or(equality(numbers, a, b, isStrict), guard(not(areSame), 'bad argument', numbers.check, FALSE));
    }),
  );
}

export function relate(numbers: Numbers, relation: Relation, left: Expr, right: Expr, isStrict = false): Expr {
  const isEquality = relation === '==' || relation === '!=';
  const test = isEquality
    ? (isScalar(left.type) ? equality : itemEquality)(numbers, left, right, isStrict)
    : compare(relation, numbers.numeric(left), numbers.numeric(right));
  const comparison = relation === '!=' ? not(test) : test;
  sidesOf.set(comparison, [left, right]);
  return comparison;
}
