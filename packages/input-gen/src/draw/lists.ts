import { encodeValue } from '@isl-lang/evidence/internal/values';
import * as fc from 'fast-check';
import { weighted } from '../scalars.js';
import { Deferred, realize } from './draft.js';
import type { Limits } from './limits.js';
import { edgesOf } from './numbers.js';

interface Size extends Pick<Limits, 'length' | 'isUnique'> {
  isSet: boolean;
  isLoose: boolean;
  /** How many more levels may be drawn in full. */
  room: number;
  marks: number[];
}

const USUAL_ITEMS = 5;
const MAX_ITEMS = 1001;
const MAX_UNASKED_ITEMS = 101;
const SHALLOW_ROOM = 2;

function distinct<Item>(items: Item[]): Item[] {
  const keyOf = (item: Item): string =>
    JSON.stringify(encodeValue(item instanceof Deferred ? realize(item, { now: 0 }) : item));
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Mostly short, and now and then of a length that a constraint or a clause names. */
export function lists<Item>(item: fc.Arbitrary<Item>, size: Size): fc.Arbitrary<Item[]> {
  const { length, isLoose, room, marks } = size;
  const { min: low = 0, max = MAX_ITEMS } = isLoose ? {} : length;
  const min = Math.min(Math.max(0, Math.ceil(low)), MAX_ITEMS);
  const between = (minLength: number, most: number): fc.Arbitrary<Item[]> =>
    fc.array(item, { minLength, maxLength: Math.max(minLength, Math.floor(Math.min(most, max))) });
  const named = [...edgesOf(length), ...marks.filter((mark) => mark < MAX_UNASKED_ITEMS && room >= SHALLOW_ROOM)];
  const edges = named.flatMap((mark) => [mark - 1, mark, mark + 1]);
  const exact = [...new Set(edges)]
    .filter((count) => Number.isInteger(count) && min <= count && count <= Math.min(max, MAX_ITEMS))
    .filter((count) => room >= SHALLOW_ROOM || count <= USUAL_ITEMS || isLoose)
    .map((count) => between(count, count));
  const drawn = weighted(
    [12, between(min, room > 0 ? min + USUAL_ITEMS : min)],
    [isLoose ? 6 : 1, room > 0 && exact.length > 0 ? fc.oneof(...exact) : []],
  );
  return size.isSet || (size.isUnique && !isLoose) ? drawn.map(distinct) : drawn;
}
