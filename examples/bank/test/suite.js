import assert from 'node:assert/strict';
import { test } from 'node:test';

export function testBank(createBank) {
  const open = () => createBank({ ann: 100, bob: 20 });

  test('moves money between accounts', () => {
    const bank = open();
    assert.deepEqual(bank.transfer('ann', 'bob', 30), { ok: true, moved: 30 });
    assert.equal(bank.balanceOf('ann'), 70);
    assert.equal(bank.balanceOf('bob'), 50);
  });

  test('empties an account, but does not overdraw it', () => {
    const bank = open();
    assert.equal(bank.transfer('bob', 'ann', 20).ok, true);
    assert.equal(bank.transfer('bob', 'ann', 1).error, 'INSUFFICIENT_FUNDS');
  });

  test('accepts a transfer to the same account', () => {
    assert.deepEqual(open().transfer('ann', 'ann', 10), { ok: true, moved: 10 });
  });

  test('refuses an amount that is not a positive number of cents', () => {
    for (const amount of [0, -5, 0.5]) assert.equal(open().transfer('ann', 'bob', amount).error, 'INVALID_AMOUNT');
  });

  test('refuses an unknown account', () => {
    assert.equal(open().transfer('ann', 'eve', 10).error, 'UNKNOWN_ACCOUNT');
    assert.equal(open().transfer('eve', 'ann', 10).error, 'UNKNOWN_ACCOUNT');
  });
}
