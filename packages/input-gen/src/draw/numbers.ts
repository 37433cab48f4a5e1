import * as fc from 'fast-check';
import { type Constants, integers, weighted } from '../scalars.js';
import { Deferred } from './draft.js';
import type { Hints } from './hints.js';
import type { Limits, Range } from './limits.js';

/** How far an open range goes: past 32 bits, unless products of such numbers would be rounded. */
const [REACH, REACH_OF_FACTORS] = [2 ** 32 + 1, 100_000];
const MAX_PLACES = 12;
const DAY = 86_400_000;
const TIMES = [1000, 60_000, 3_600_000, DAY, 30 * DAY, 365 * DAY];

export function edgesOf({ min, max }: Range): number[] {
  return [min ?? [], max ?? []].flat();
}

function placesIn(value: number): number {
  let places = 0;
  while (places < MAX_PLACES && Number(value.toFixed(places)) !== value) places++;
  return places;
}

/** Whole numbers of a range, leaning to `marks`. An empty range gives its lower end. */
export function wholeNumbers(min: number, max: number, marks: readonly number[]): fc.Arbitrary<number> {
  const safe = (value: number): bigint =>
    BigInt(Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value)));
  const constants: Constants = { integers: marks.map((mark) => safe(Math.round(mark))), fractions: [], texts: [] };
  const low = safe(Math.ceil(min));
  const high = safe(Math.floor(max));
  return integers({ min: low, max: high < low ? low : high }, constants).map(Number);
}

/** With `isLoose`, the limits are only places to look near. */
export function numbers(isWhole: boolean, limits: Limits, hints: Hints, isLoose: boolean): fc.Arbitrary<number> {
  const { constants, multiplies } = hints;
  const marks = [...edgesOf(limits.range), ...constants.integers.map(Number), ...constants.fractions];
  const reach = marks.reduce((far, mark) => Math.max(far, 2 * Math.abs(mark)), multiplies ? REACH_OF_FACTORS : REACH);
  const { min = -reach, max = reach } = isLoose ? {} : limits.range;
  const atPlaces = (places: number): fc.Arbitrary<number> => {
    const scale = 10 ** places;
    const unit = (!isLoose && Math.round((limits.step ?? 0) * scale)) || 1;
    const inUnits = (value: number): number => Number((value * scale).toPrecision(16)) / unit;
    // Beyond 15 digits, a double no longer spells the decimal that was drawn.
    const far = places === 0 ? Number.MAX_SAFE_INTEGER / unit : 1e15 / unit;
    return wholeNumbers(Math.max(inUnits(min), -far), Math.min(inUnits(max), far), marks.map(inUnits)).map((units) =>
      Number(`${units * unit}e-${places}`),
    );
  };
  if (isWhole) return atPlaces(0);
  const wanted = limits.places ?? Math.max(2, ...[...marks, limits.step ?? 0].map(placesIn));
  const places = Math.max(0, Math.min(wanted, MAX_PLACES));
  return weighted([2, atPlaces(0)], [3, atPlaces(places)], [isLoose ? 2 : 0, atPlaces(places + 1)]);
}

/** Numbers with as many digits as the range allows, since a small one stands in any log by chance. */
export function tellingNumbers({ min = 0, max = Math.max(min, REACH) }: Range, isLoose: boolean): fc.Arbitrary<number> {
  const high = Math.floor(Math.min(isLoose ? 2 * Math.abs(max) : max, Number.MAX_SAFE_INTEGER));
  return fc.noShrink(fc.integer({ min: Math.min(high, Math.ceil(Math.max(min, high / 10))), max: high }));
}

/** Milliseconds, at and beside the durations of the clauses. */
export function spans({ durations }: Hints, { min = 0, max = 365 * DAY }: Range = {}): fc.Arbitrary<number> {
  const inside = (values: number[]): number[] => values.filter((value) => min <= value && value <= max);
  const near = durations.flatMap((value) => [value, value - 1, value + 1]);
  return weighted([4, inside(near)], [2, inside(TIMES)], [2, wholeNumbers(min, Math.max(min, max), [])]);
}

export function durations({ range }: Limits, hints: Hints, isLoose: boolean): fc.Arbitrary<string> {
  const far = Math.max(365 * DAY, ...[...edgesOf(range), ...hints.durations].map((value) => 2 * value));
  const marked = { ...hints, durations: [...hints.durations, ...edgesOf(range)] };
  return spans(marked, { max: far, ...(isLoose ? {} : range) }).map((ms) => `${ms}ms`);
}

export function instants({ range }: Limits, hints: Hints): fc.Arbitrary<unknown> {
  const written = hints.constants.texts.filter((text) => /^\d{4}-\d\d-\d\d/.test(text)).map(Date.parse);
  const marks = [...written, ...edgesOf(range)].filter(Number.isFinite);
  const fromNow = fc.tuple(fc.constantFrom(1, -1), spans(hints));
  return weighted<unknown>(
    [3, fromNow.map(([sign, ms]) => new Deferred(({ now }) => new Date(now + sign * ms)))],
    [2, marks.flatMap((mark) => [0, -1, 1, -DAY, DAY].map((offset) => new Date(mark + offset)))],
  );
}
