// The bug: both balances are read before either is written, so paying yourself overwrites the debit.
export function move(from, to, amount) {
  [from.balance, to.balance] = [from.balance - amount, to.balance + amount];
}
