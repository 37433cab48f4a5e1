/** Inclusive. A missing end is unbounded. */
export interface Range {
  readonly lo?: bigint;
  readonly hi?: bigint;
}

export const least = (...values: bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b));
export const greatest = (...values: bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b));
export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
export const bitLength = (value: bigint): number => (value === 0n ? 0 : magnitude(value).toString(2).length);

function both(
  a: bigint | undefined,
  b: bigint | undefined,
  join: (a: bigint, b: bigint) => bigint,
): bigint | undefined {
  return a === undefined || b === undefined ? undefined : join(a, b);
}

export function isBounded(range: Range): range is Required<Range> {
  return range.lo !== undefined && range.hi !== undefined;
}

export function isNonNegative({ lo }: Range): boolean {
  return lo !== undefined && lo >= 0n;
}

export function isWithin({ lo, hi }: Range, outer: Required<Range>): boolean {
  return lo !== undefined && hi !== undefined && outer.lo <= lo && hi <= outer.hi;
}

export function around(size: bigint): Required<Range> {
  return { lo: -size, hi: size };
}

export function sizeOf(range: Range): bigint | undefined {
  return isBounded(range) ? greatest(magnitude(range.lo), magnitude(range.hi)) : undefined;
}

export function negated({ lo, hi }: Range): Range {
  return { lo: hi === undefined ? hi : -hi, hi: lo === undefined ? lo : -lo };
}

export function sum(a: Range, b: Range): Range {
  const add = (x: bigint, y: bigint): bigint => x + y;
  return { lo: both(a.lo, b.lo, add), hi: both(a.hi, b.hi, add) };
}

export function product(a: Range, b: Range): Range {
  if (!isBounded(a) || !isBounded(b)) return isNonNegative(a) && isNonNegative(b) ? { lo: 0n } : {};
  const corners = [a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi];
  return { lo: least(...corners), hi: greatest(...corners) };
}

export function union(a: Range, b: Range): Range {
  return { lo: both(a.lo, b.lo, least), hi: both(a.hi, b.hi, greatest) };
}

/** Where the two have nothing in common, no program gets there, and `b` serves as well as any. */
export function intersection(a: Range, b: Range): Range {
  const range = { lo: both(a.lo, b.lo, greatest) ?? a.lo ?? b.lo, hi: both(a.hi, b.hi, least) ?? a.hi ?? b.hi };
  return isBounded(range) && range.lo > range.hi ? { lo: b.lo, hi: b.hi } : range;
}

/** How many bits two's complement needs. */
export function widthOf({ lo, hi }: Required<Range>): number {
  return 1 + Math.max(bitLength(lo < 0n ? ~lo : lo), bitLength(hi < 0n ? ~hi : hi));
}

export function floorQuotient(a: bigint, b: bigint): bigint {
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}
