import { array, field, share } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { INT, isNumeric } from '../ir/types.js';
import type { Numbers } from './numbers.js';

/** A tuple is an array too, if its parts have one type. Any other value is left as it is. */
export function asSequence(numbers: Numbers, value: Expr): Expr {
  const whole = numbers.unwrapped(value);
  const { type } = whole;
  if (type.kind !== 'record' || !type.isTuple) return whole;
  return share(whole, (it): Expr => {
    const parts = [...type.fields.keys()].map((name) => field(it, name));
    const items = parts.every((part) => isNumeric(part.type)) ? numbers.merged(...parts) : parts;
    return array(items[0]?.type ?? INT, items);
  });
}
