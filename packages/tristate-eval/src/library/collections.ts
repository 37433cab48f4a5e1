import { calculate } from '../values/arithmetic.js';
import { decode, decoderFor } from '../values/decode.js';
import { entriesOf, equal, findRepeat, includes, simpleKey } from '../values/equality.js';
import { every, some } from '../values/kleene.js';
import { GREATER, LESS, order, SAME } from '../values/order.js';
import { failure, isList, misuse, type Raw, type Truth, Unknown, type Value } from '../values/value.js';
import type { LibraryFunction, Site } from './function.js';

const OUT_OF_RANGE = failure('an index is out of range', "guard the clause, as in 'items.length > 0 implies ...'");
const SURROGATE = /[\ud800-\udfff]/;

/** Text is counted and cut by code points. */
function partsOf(value: Value): string | readonly Raw[] | undefined {
  if (typeof value === 'string') return SURROGATE.test(value) ? [...value] : value;
  return isList(value) ? value : undefined;
}

function lengthOf(_: Site, value: Value): number | undefined {
  return (partsOf(value) ?? entriesOf(value))?.length;
}

export function itemsOf({ itemType, budget }: Site, list: readonly Raw[]): Value[] {
  budget.spend(list.length);
  return list.map(decoderFor(itemType));
}

function onItems(apply: (items: Value[], site: Site) => Value): LibraryFunction {
  return (site: Site, list: Value): Value | undefined => (isList(list) ? apply(itemsOf(site, list), site) : undefined);
}

/** An item of a list, a part of a text, or a key of a map. */
export function contains({ itemType, budget }: Site, whole: Value, part: Value): Truth | undefined {
  if (typeof whole === 'string') return typeof part === 'string' ? whole.includes(part) : undefined;
  const items = isList(whole) ? whole : entriesOf(whole)?.map(([key]) => key);
  return items && includes(items, part, itemType, budget);
}

function containsEach(combine: typeof every): LibraryFunction {
  return (site: Site, whole: Value, parts: Value): Value | undefined =>
    isList(parts) && lengthOf(site, whole) !== undefined
      ? combine(
          itemsOf(site, parts),
          (part: Value): Truth => contains(site, whole, part) ?? misuse('contains', whole, part),
        )
      : undefined;
}

function indexOf(site: Site, whole: Value, part: Value): Value | undefined {
  if (typeof whole === 'string' && typeof part === 'string') {
    const at = whole.indexOf(part);
    return at < 0 ? at : [...whole.slice(0, at)].length;
  }
  if (!isList(whole)) return undefined;
  for (const [index, item] of itemsOf(site, whole).entries()) {
    const isSame = equal(item, part, site.itemType, site.budget);
    if (isSame !== false) return isSame === true ? index : isSame;
  }
  return -1;
}

function cutting(cut: (parts: readonly Raw[], bounds: number[]) => Raw[]): LibraryFunction {
  return (_: Site, whole: Value, ...bounds: Value[]): Value | undefined => {
    const parts = partsOf(whole);
    if (!parts && parts !== '') return undefined;
    if (!bounds.every(Number.isInteger)) return undefined;
    const kept = cut([...parts], bounds as number[]);
    return typeof whole === 'string' ? kept.join('') : kept;
  };
}

function distinct(items: Value[], { itemType, budget }: Site): Value {
  const keys = items.map((item) => simpleKey(item, itemType));
  if (keys.every((key) => key !== undefined && key[0] === keys[0]?.[0]))
    return [...new Map(keys.map((key, index) => [key, items[index]])).values()];
  const kept: Value[] = [];
  for (const item of items) {
    const isRepeat = includes(kept, item, itemType, budget);
    if (isRepeat instanceof Unknown) return isRepeat;
    if (!isRepeat) kept.push(item);
  }
  return kept;
}

export function orderIn({ itemType }: Site, left: Value, right: Value): number | Unknown {
  return order(left, right, itemType?.kind === 'timestamp');
}

export function sorted(items: Value[], site: Site): Value[] | Unknown {
  let doubt = items.find((item) => item instanceof Unknown);
  const result = items.toSorted((left: Value, right: Value): number => {
    const found = orderIn(site, left, right);
    if (found === LESS || found === GREATER) return found === LESS ? -1 : 1;
    if (found !== SAME)
      doubt ??=
        found instanceof Unknown
          ? found
          : failure('its values have no single order', 'leave NaN and now() out of what is sorted');
    return 0;
  });
  return doubt ?? result;
}

function isSorted(items: Value[], site: Site): Truth {
  return every(items.slice(1).entries(), ([index, item]: [number, Value]): Truth => {
    const found = orderIn(site, items[index] as Value, item);
    return found instanceof Unknown ? found : (found & (LESS | SAME)) !== 0;
  });
}

/** An index of a list or a text, or a key of a map. A key that is not there gives null. */
export function itemAt({ itemType, budget }: Site, whole: Value, key: Value): Raw {
  const parts = partsOf(whole);
  if (parts !== undefined)
    return Number.isInteger(key)
      ? parts[key as number] === undefined
        ? OUT_OF_RANGE
        : parts[key as number]
      : undefined;
  const entries = entriesOf(whole);
  if (!entries) return undefined;
  budget.spend(entries.length);
  let doubt: Unknown | null = null;
  for (const [name, value] of entries) {
    const isKey = equal(decode(name), key, itemType, budget);
    if (isKey === true) return value;
    if (isKey !== false) doubt ??= isKey;
  }
  return doubt;
}

function edge(index: 0 | -1): LibraryFunction {
  return (site: Site, list: Value): Value | undefined =>
    isList(list) ? (list.length === 0 ? OUT_OF_RANGE : decoderFor(site.itemType)(list.at(index))) : undefined;
}

function testLength(test: (length: number) => boolean): LibraryFunction {
  return (site: Site, value: Value): Value | undefined => {
    const length = lengthOf(site, value);
    return length === undefined ? undefined : test(length);
  };
}

export const COLLECTION_FUNCTIONS = {
  length: lengthOf,
  is_empty: testLength((length: number): boolean => length === 0),
  is_not_empty: testLength((length: number): boolean => length > 0),
  contains,
  contains_all: containsEach(every),
  contains_any: containsEach(some),
  index_of: indexOf,
  slice: cutting((parts: readonly Raw[], bounds: number[]): Raw[] => parts.slice(...bounds)),
  reverse: cutting((parts: readonly Raw[]): Raw[] => parts.toReversed()),
  concat: (_: Site, left: Value, right: Value): Value | undefined =>
    partsOf(left) === undefined ? undefined : calculate('+', left, right),
  first: edge(0),
  last: edge(-1),
  distinct: onItems(distinct),
  is_unique: onItems((items: Value[], { itemType, budget }: Site): Value => {
    const repeat = findRepeat(items, itemType, budget);
    return repeat instanceof Unknown ? repeat : repeat === undefined;
  }),
  sorted: onItems(sorted),
  is_sorted: onItems(isSorted),
  keys: (_: Site, map: Value): Value | undefined => entriesOf(map)?.map(([key]) => key),
  values: (_: Site, map: Value): Value | undefined => entriesOf(map)?.map(([, value]) => value),
  get: (site: Site, whole: Value, key: Value): Value | undefined => decode(itemAt(site, whole, key)),
} satisfies Record<string, LibraryFunction>;
