// @isl:requires amount > 0n
// @isl:no_arbitrage
/** @param {bigint} amount @returns {bigint} */
export function commission(amount) {
  return amount <= 100n ? 3n : 5n;
}
