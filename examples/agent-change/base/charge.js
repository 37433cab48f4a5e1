/** @param {bigint} balance @param {bigint} amount @returns {bigint} */
export function charge(balance, amount) {
  if (amount > balance) {
    return balance;
  }
  return balance - amount;
}
