import assert from 'node:assert/strict';
import { test } from 'node:test';

export function testRefunds(refund) {
  test('refunds a part', () => {
    assert.deepEqual(refund({ paid: 1000, refunded: 0, wanted: 300 }), { amount: 300, left: 700 });
  });

  test('refunds no more than is left', () => {
    assert.deepEqual(refund({ paid: 1000, refunded: 800, wanted: 300 }), { amount: 200, left: 0 });
  });

  test('raises a tiny refund to the smallest one', () => {
    assert.deepEqual(refund({ paid: 1000, refunded: 0, wanted: 5 }), { amount: 50, left: 950 });
  });

  test('refuses when nothing is left', () => {
    assert.throws(() => refund({ paid: 1000, refunded: 1000, wanted: 5 }), { code: 'NOTHING_LEFT' });
  });
}
