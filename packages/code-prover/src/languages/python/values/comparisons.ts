import { FALSE, present, type Relation } from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { haveSameShape, isScalar, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { apply, both, compare, constant, either, exactIf, holdAll, intOf, not, ZERO } from './basics.js';
import { choose, fieldsOf, isAbsent, lengthOf, unwrap } from './convert.js';
import { tryJoin } from './join.js';
import { numberOf } from './numbers.js';
import { EXACT, innerOf, isList, isNever, isNumber, isTuple, nameOf, partsOf, traitsOf } from './types.js';

/** Solvers do better when a float meets a float. */
function compareNumbers(relation: Relation, left: Expr, right: Expr, site: Site): Expr {
  const [a, b] = [numberOf(left, site), numberOf(right, site)];
  const like = (value: Expr, other: Expr): Expr => {
    const known = intOf(value);
    const isExact = known !== undefined && -EXACT <= known && known <= EXACT;
    return isExact && other.type.kind === 'float' ? constant(Number(known)) : value;
  };
  return compare(relation, like(a, b), like(b, a));
}

/** Whether the IR's equality is Python's on items of this type. */
function isComparedByValue(type: Type): boolean {
  return type.kind !== 'float' && traitsOf(type).container !== 'sequence' && partsOf(type).every(isComparedByValue);
}

function equalArrays(a: Expr, b: Expr, site: Site): Expr | undefined {
  const { container } = traitsOf(a.type);
  if (container !== traitsOf(b.type).container || (container !== 'tuple' && !isList(a.type))) return undefined;
  if ([a, b].some(({ type }) => partsOf(type).every(isNever)))
    return both(compare('==', lengthOf(a, site), ZERO), compare('==', lengthOf(b, site), ZERO));
  const joined = tryJoin(a.type, b.type);
  return joined && isComparedByValue(joined) && haveSameShape(a.type, b.type) ? compare('==', a, b) : undefined;
}

function equalHeld(a: Expr, b: Expr, site: Site): Expr {
  const [first, second] = [innerOf(a.type), innerOf(b.type)];
  if (a.type.kind === 'optional' || b.type.kind === 'optional') {
    if (isNever(first) || isNever(second)) return both(isAbsent(a), isAbsent(b));
    const isAlike = isScalar(first) && haveSameShape(first, second) && tryJoin(first, second);
    if (isAlike) return compare('==', present(a), present(b));
    const whenPresent = both(not(isAbsent(b)), equals(unwrap(a, site), unwrap(b, site), site));
    return choose(isAbsent(a), isAbsent(b), whenPresent, site);
  }
  if (isScalar(first) || isScalar(second)) return FALSE;
  const { class: tag } = traitsOf(first);
  if ((isTuple(first) && isTuple(second)) || (tag && tag === traitsOf(second).class)) {
    const [left, right] = [fieldsOf(a), fieldsOf(b)];
    return left.length === right.length
      ? both(...left.map((item, at) => equalItems(item, right[at] as Expr, site)))
      : FALSE;
  }
  const equal = first.kind === 'array' && second.kind === 'array' ? equalArrays(a, b, site) : undefined;
  if (equal) return equal;
  throw new Unsupported(`comparing ${nameOf(first)} with ${nameOf(second)}`, site, 'compare their items');
}

export function equals(left: Expr, right: Expr, site: Site): Expr {
  const [first, second] = [left.type, right.type];
  if (first.kind === second.kind && (first.kind === 'bool' || (first.kind === 'string' && tryJoin(first, second))))
    return compare('==', left, right);
  if (isNumber(first) && isNumber(second)) return compareNumbers('==', left, right, site);
  return holdAll([left, right], ([a, b]) => equalHeld(a, b, site));
}

/** Inside a container, an object equals itself even if it is NaN, and the IR knows no identity. */
export function equalItems(left: Expr, right: Expr, site: Site): Expr {
  if ([left, right].some(({ type }) => innerOf(type).kind !== 'float')) return equals(left, right, site);
  return holdAll([left, right], ([a, b]) =>
    exactIf(either(compare('==', b, b), compare('==', a, a)), 'bad argument', site, equals(a, b, site)),
  );
}

export function isSame(left: Expr, right: Expr, site: Site): Expr {
  const [first, second] = [innerOf(left.type), innerOf(right.type)];
  if (right.type.kind === 'optional' && isNever(second) && right.kind === 'literal') return isAbsent(left);
  const { class: tag } = traitsOf(first);
  const areSingletons =
    (first.kind === 'bool' && second.kind === 'bool') || (tag?.members && tag === traitsOf(second).class);
  if (areSingletons || isNever(first) || isNever(second)) return equals(left, right, site);
  throw new Unsupported(`'is' on ${nameOf(left.type)} and ${nameOf(right.type)}`, site, 'use ==');
}

function orderTuples(relation: Relation, left: readonly Expr[], right: readonly Expr[], site: Site): Expr {
  const [[a, ...restOfLeft], [b, ...restOfRight]] = [left, right];
  if (!a || !b) return compare(relation, constant(left.length), constant(right.length));
  return choose(
    equalItems(a, b, site),
    orderTuples(relation, restOfLeft, restOfRight, site),
    order(relation, a, b, site),
    site,
  );
}

export function order(relation: Relation, left: Expr, right: Expr, site: Site): Expr {
  if (isNumber(left.type) && isNumber(innerOf(right.type))) return compareNumbers(relation, left, right, site);
  return holdAll([left, right], (held) =>
    holdAll([unwrap(held[0], site), unwrap(held[1], site)], ([a, b]) => {
      if (isNumber(a.type) && isNumber(b.type)) return compareNumbers(relation, a, b, site);
      if (isTuple(a.type) && isTuple(b.type)) return orderTuples(relation, fieldsOf(a), fieldsOf(b), site);
      throw new Unsupported(`${relation} on ${nameOf(a.type)} and ${nameOf(b.type)}`, site);
    }),
  );
}

/** Python keeps the earlier one unless the later one beats it, which matters for NaN and for zeros. */
export function extreme(which: 'min' | 'max', earlier: Expr, later: Expr, site: Site): Expr {
  return holdAll([earlier, later], (held) =>
    holdAll([unwrap(held[0], site), unwrap(held[1], site)], ([a, b]) =>
      choose(order(which === 'min' ? '<' : '>', b, a, site), b, a, site),
    ),
  );
}

export function containsText(whole: Expr, piece: Expr, site: Site): Expr {
  return holdAll([piece, whole], ([a, b]) => apply('string.contains', [b, unwrap(a, site)]));
}
