import * as ir from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { STRING, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { after, apply, compare, hold, holdAll, intOf, isConstant, ONE, traps, ZERO } from './basics.js';
import { extreme } from './comparisons.js';
import { choose, convert, fieldsOf, lengthOf, sequence, tuple } from './convert.js';
import { join } from './join.js';
import { wholeOf } from './numbers.js';
import { arrayOf, isList, isNever, isText, isTuple, nameOf, partsOf, retyped, traitsOf, withTraits } from './types.js';

/** A list, a tuple or a str. */
export function isSequence({ type }: Expr): boolean {
  return isTuple(type) || isText(type) || (type.kind === 'array' && traitsOf(type).container !== 'set');
}

function fromStart(of: Expr, index: Expr, site: Site): Expr {
  if (traitsOf(index.type).isNatural) return index;
  return hold(index, (at) => choose(compare('<', at, ZERO), apply('int.add', [lengthOf(of, site), at]), at, site));
}

function ofAnyLength(type: Type): Type {
  return withTraits(type, { length: undefined });
}

function asArray(of: Expr, site: Site): Expr {
  return isTuple(of.type) ? sequence(fieldsOf(of), site, 'tuple') : of;
}

/** `of` is held, and the index counts from its start. */
export function itemAt(of: Expr, index: Expr, site: Site): Expr {
  if (isText(of.type)) return hold(index, (at) => apply('string.slice', [of, at, apply('int.add', [at, ONE])], site));
  const items = of.kind === 'array' && isConstant(of) ? of.items : fieldsOf(of);
  return items[Number(intOf(index) ?? -1)] ?? apply('array.get', [asArray(of, site), index], site);
}

export function indexed(of: Expr, index: Expr, site: Site): Expr {
  return itemAt(of, fromStart(of, wholeOf(index, site), site), site);
}

export function withItem(list: Expr, index: Expr, item: Expr, site: Site): Expr {
  const type = join([list.type, arrayOf(item.type)]);
  const at = fromStart(list, wholeOf(index, site), site);
  return apply('array.set', [convert(list, type, site), at, convert(item, join(partsOf(type)), site)], site);
}

/** `of` and the bounds are held. A bound that is left out is None. */
export function sliced(of: Expr, lower: Expr | undefined, upper: Expr | undefined, site: Site): Expr {
  const length = lengthOf(of, site);
  const clamped = (bound: Expr | undefined, otherwise: Expr): Expr => {
    if (!bound) return otherwise;
    if (bound.type.kind === 'optional') throw new Unsupported('a bound of a slice that may be None', site);
    return hold(wholeOf(bound, site), (at) => {
      const fromEnd = extreme('max', ZERO, apply('int.add', [length, at]), site);
      const isNegative = traitsOf(at.type).isNatural ? ir.FALSE : compare('<', at, ZERO);
      return choose(isNegative, fromEnd, intOf(at) === 0n ? at : extreme('min', at, length, site), site);
    });
  };
  return holdAll([clamped(lower, ZERO), clamped(upper, length)], ([start, stop]) => {
    const end = lower && upper ? extreme('max', start, stop, site) : stop;
    const [first, last] = [intOf(start), intOf(end)];
    if (isTuple(of.type) && first !== undefined && last !== undefined)
      return tuple(fieldsOf(of).slice(Number(first), Number(last)));
    if (isText(of.type)) return apply('string.slice', [of, start, end], site);
    const items = apply('array.slice', [asArray(of, site), start, end], site);
    return retyped(items, ofAnyLength(items.type));
  });
}

/** Both are held. */
export function concatenated(a: Expr, b: Expr, site: Site): Expr {
  if (isText(a.type) && isText(b.type)) return retyped(apply('string.concat', [a, b]), STRING);
  if (isTuple(a.type) && isTuple(b.type)) return tuple([...fieldsOf(a), ...fieldsOf(b)]);
  const areTuples = [a, b].every(({ type }) => isTuple(type) || traitsOf(type).container === 'tuple');
  if (!areTuples && !(isList(a.type) && isList(b.type)))
    throw new Unsupported(`+ on ${nameOf(a.type)} and ${nameOf(b.type)}`, site);
  const type = join([a.type, b.type]);
  return apply('array.concat', [convert(a, type, site), convert(b, type, site)]);
}

/** `[item] * count`. */
export function repeated(list: Expr, count: Expr, site: Site): Expr {
  const [item, ...rest] = list.kind === 'array' && isList(list.type) ? list.items : [];
  if (!item || rest.length > 0)
    throw new Unsupported(`repeating ${nameOf(list.type)}`, site, 'repeat a list of one item');
  return holdAll([item, count], ([value, times]) => {
    const size = extreme('max', ZERO, wholeOf(times, site), site);
    return ir.operation('array.filled', [size, value], { check: traps(site), target: ofAnyLength(list.type) });
  });
}

/** A new list, or a new tuple, with the items of an array or a tuple. */
export function copied(of: Expr, site: Site, container?: 'tuple'): Expr {
  return hold(of, (held) => {
    const items = asArray(held, site);
    const type = withTraits(items.type, { container });
    if (items.kind === 'array') return retyped(items, type);
    if (partsOf(type).every(isNever)) return after(items, retyped(sequence([], site), type));
    return retyped(sliced(items, undefined, undefined, site), type);
  });
}
