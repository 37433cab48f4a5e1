// @isl:requires balance >= 0n && amount > 0n
// @isl:ensures result >= 0n && result <= balance
/** @param {bigint} balance @param {bigint} amount @returns {bigint} */
export function withdraw(balance, amount) {
  const total = amount + 1n;
  return total > balance ? balance : balance - total;
}
