import { GiveUp, LIMITS } from '../limits.js';
import type { Formula } from './formulas.js';

/** An unknown of the arithmetic. */
export interface Leaf {
  id: number;
  height: number;
  isInteger: boolean;
  /** What is true of it in every model. */
  axiom?: () => Formula;
  /** Calls of one symbol on equal arguments are equal. */
  call?: { symbol: string; args: Sum[] };
}

/** A sum of multiples of leaves. No coefficient is zero. */
export type Row = ReadonlyMap<Leaf, bigint>;

/** `row / over`, in lowest terms, with `over` positive. */
export interface Sum {
  row: Row;
  over: bigint;
}

/** `row <= 0`, or `row < 0`. */
export interface Bound {
  row: Row;
  isStrict: boolean;
}

/** The number 1, which carries a row's constant. */
export const ONE: Leaf = { id: 0, height: 0, isInteger: true };
const NOTHING: Row = new Map();
const LARGEST = 1n << BigInt(LIMITS.bits);

export const abs = (n: bigint): bigint => (n < 0n ? -n : n);
/** For a positive `d`. */
export const floorOf = (n: bigint, d: bigint): bigint => (n < 0n ? (n - d + 1n) / d : n / d);
export const constantOf = (row: Row): bigint => row.get(ONE) ?? 0n;
export const isConstant = (row: Row): boolean => row.size === (row.has(ONE) ? 1 : 0);
export const single = (leaf: Leaf): Sum => ({ row: new Map([[leaf, 1n]]), over: 1n });
export const ratio = (n: bigint, d = 1n): Sum => scale(single(ONE), n, d);
export const minus = (a: Sum, b: Sum): Sum => plus(a, b, -1n);

const WORD = 1n << 64n;
const weightOfNumber = (n: bigint): number => (abs(n) < WORD ? 1 : 2 * n.toString(16).length);

/** The work of one operation on `row / over`. A common divisor of long numbers takes many rounds to find. */
export function weightOf(row: Row, over = 1n): number {
  let weight = weightOfNumber(over) - 1;
  for (const n of row.values()) weight += weightOfNumber(n);
  return weight;
}

function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [first, second];
  while (b !== 0n) [a, b] = [b, a % b];
  return abs(a);
}

/** `m * a + n * b`. */
export function combine(m: bigint, a: Row, n = 0n, b = NOTHING): Map<Leaf, bigint> {
  const row = new Map<Leaf, bigint>();
  if (m !== 0n) for (const [leaf, factor] of a) row.set(leaf, m * factor);
  for (const [leaf, factor] of b) {
    const total = (row.get(leaf) ?? 0n) + n * factor;
    if (total === 0n) row.delete(leaf);
    else row.set(leaf, total);
  }
  for (const factor of row.values()) if (abs(factor) > LARGEST) throw new GiveUp();
  return row;
}

function divided(row: Row, divisor: bigint): Row {
  if (divisor <= 1n) return row;
  const result = new Map<Leaf, bigint>();
  // Rounds up, which only the constant of an integer bound needs.
  for (const [leaf, factor] of row) result.set(leaf, -floorOf(-factor, divisor));
  if (result.get(ONE) === 0n) result.delete(ONE);
  return result;
}

function lowest(row: Row, over: bigint): Sum {
  if (over === 1n) return { row, over };
  if (over > LARGEST) throw new GiveUp();
  const divisor = [...row.values()].reduce(gcd, over);
  return { row: divided(row, divisor), over: over / divisor };
}

export function plus(a: Sum, b: Sum, times = 1n): Sum {
  return lowest(combine(b.over, a.row, times * a.over, b.row), a.over * b.over);
}

/** `sum * n / d`, for a `d` other than zero. */
export function scale(sum: Sum, n: bigint, d = 1n): Sum {
  return lowest(combine(d < 0n ? -n : n, sum.row), sum.over * abs(d));
}

export function isIntegral(row: Row): boolean {
  for (const leaf of row.keys()) if (!leaf.isInteger) return false;
  return true;
}

/** The same bound in lowest terms. Over the integers, `2x < 3` becomes `x <= 1`. */
export function tighten({ row, isStrict }: Bound): Bound {
  const integral = isIntegral(row);
  let divisor = 0n;
  for (const [leaf, factor] of row) if (divisor !== 1n && (leaf !== ONE || !integral)) divisor = gcd(factor, divisor);
  if (!integral) return { row: divided(row, divisor), isStrict };
  return { row: divided(isStrict ? combine(1n, row, 1n, single(ONE).row) : row, divisor), isStrict: false };
}

/** Names the row times `sign`, less its constant. */
export function directionOf(row: Row, sign = 1n): string {
  let key = '';
  for (const leaf of [...row.keys()].sort((a, b) => a.id - b.id)) {
    if (leaf === ONE) continue;
    const n = sign * (row.get(leaf) as bigint);
    // Printing a bigint is slow, and most coefficients are units.
    key += `${n === 1n ? '1' : n === -1n ? '-1' : n}*${leaf.id} `;
  }
  return key;
}

export const keyOf = ({ row, over }: Sum): string => `${directionOf(row)}${constantOf(row)}/${over}`;
