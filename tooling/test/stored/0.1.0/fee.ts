const isSmall = (cents: bigint): boolean => cents < 1000n;

// @isl:requires cents >= 0n
// @isl:ensures isSmall(cents) implies result == 30n
// @isl:non_negative
export function fee(cents: bigint): bigint {
  return isSmall(cents) ? 30n : cents / 50n;
}
