import { record } from '@isl-lang/trace-collector/record';
import { move } from './move.js';

/** `balances` maps each account's id to its cents. */
export function createBank(balances, moveMoney = move) {
  const accounts = new Map(Object.entries(balances).map(([id, balance]) => [id, { id, balance }]));

  function transfer(source, target, amount) {
    const from = accounts.get(source);
    const to = accounts.get(target);
    if (!from || !to) return { ok: false, error: 'UNKNOWN_ACCOUNT' };
    if (!Number.isSafeInteger(amount) || amount <= 0) return { ok: false, error: 'INVALID_AMOUNT' };
    if (from.balance < amount) return { ok: false, error: 'INSUFFICIENT_FUNDS' };
    moveMoney(from, to, amount);
    return { ok: true, moved: amount };
  }

  return {
    balanceOf: (id) => accounts.get(id)?.balance,
    transfer: record('Transfer', transfer, {
      input: ['source', 'target', 'amount'],
      error: 'result',
      state: () => ({ Account: accounts }),
    }),
  };
}
