import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withdraw } from './withdraw.js';

test('takes the amount', () => {
  assert.ok(withdraw(100n, 10n) <= 90n);
});
