import { LIMIT, type Line, Plan } from './limits.js';

const isFair = (fee: number): boolean => Math.abs(fee) <= LIMIT;

// @isl:requires lines.length <= LIMIT && plan !== Plan.Free
// @isl:ensures isFair(result)
export function size(lines: readonly Line[], plan: Plan, cap: bigint | null): number {
  return lines.length;
}

// @isl:ensures result.size <= LIMIT
export function keys(all: Map<string, number>): Set<string> {
  return new Set(all.keys());
}
