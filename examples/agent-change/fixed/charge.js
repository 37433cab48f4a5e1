/** @param {bigint} balance @param {bigint} amount @returns {bigint} */
export function charge(balance, amount) {
  return amount > balance ? balance : balance - amount;
}
