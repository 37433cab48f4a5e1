import { and, compare, conditional, FALSE, not, operation, or, type Relation, share, TRUE } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import type { Absence } from '../ir/types.js';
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

export function equality(numbers: Numbers, left: Expr, right: Expr, isStrict: boolean): Expr {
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

export function relate(numbers: Numbers, relation: Relation, left: Expr, right: Expr, isStrict = false): Expr {
  const isEquality = relation === '==' || relation === '!=';
  const test = isEquality
    ? equality(numbers, left, right, isStrict)
    : compare(relation, numbers.numeric(left), numbers.numeric(right));
  const comparison = relation === '!=' ? not(test) : test;
  sidesOf.set(comparison, [left, right]);
  return comparison;
}
