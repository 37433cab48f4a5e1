import { expect, it } from 'vitest';
import { buildResult } from '../src/index.js';
import { ignoredEpoch, now } from '../src/internal.js';

function withEpoch<Value>(epoch: string | undefined, read: () => Value): Value {
  const set = (value: string | undefined): void => {
    if (value === undefined) delete process.env.SOURCE_DATE_EPOCH;
    else process.env.SOURCE_DATE_EPOCH = value;
  };
  const before = process.env.SOURCE_DATE_EPOCH;
  set(epoch);
  try {
    return read();
  } finally {
    set(before);
  }
}

it.each([
  ['0', '1970-01-01T00:00:00.000Z'],
  ['1700000000', '2023-11-14T22:13:20.000Z'],
])('stamps a result with SOURCE_DATE_EPOCH=%s', (epoch, timestamp) => {
  expect(withEpoch(epoch, () => [buildResult({ clauses: [] }).timestamp, ignoredEpoch()])).toEqual([timestamp, false]);
});

it.each([
  [undefined, false],
  ['', false],
  ['-1', true],
  ['1s', true],
  ['1000000000000', true],
])('reads the real clock with SOURCE_DATE_EPOCH=%s', (epoch, ignored) => {
  const year = new Date(withEpoch(epoch, now)).getUTCFullYear();
  expect([year > 2020 && year < 3000, withEpoch(epoch, ignoredEpoch)]).toEqual([true, ignored]);
});
