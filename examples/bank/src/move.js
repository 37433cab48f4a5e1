export function move(from, to, amount) {
  from.balance -= amount;
  to.balance += amount;
}
