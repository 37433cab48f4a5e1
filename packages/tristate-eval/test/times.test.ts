import { expect, it } from 'vitest';
import { answers, HIDDEN, tag, valuesOn } from './tables.js';

const NO_TIMESTAMP = 'unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant';
const asTime = (text) => valuesOn({ input: { x: text } })('x + 0s').replace(NO_TIMESTAMP, 'no time');

answers(
  'reading a timestamp',
  asTime,
  `
  1987-11-23T19:48:37.654Z → "1987-11-23T19:48:37.654Z"
  0050-01-01T23:59:59.999Z → "0050-01-01T23:59:59.999Z"
  2024-02-29T00:00:00.000Z → "2024-02-29T00:00:00.000Z"
  2026-02-29T00:00:00.000Z → no time
  2026-03-01T24:00:00.000Z → no time
  2026-03-01T10:60:00.000Z → no time
  2026-03-01T10:00:61.000Z → no time
  x2026-03-01T10:00:00.000Z → no time
  2026-03-01T10:00:00.000Zx → no time
  2026-03-01T10:00:00.000Z2026-03-01T10:00:00.000Z → no time
  x026-03-01T10:00:00.000Z → no time
  2026-03-01T1x:00:00.000Z → no time
  2026-03-01T10:0x:00.000Z → no time
  2026-03-01T10:00:00.00xZ → no time
  2000-02-29 → "2000-02-29T00:00:00.000"
  1900-02-29 → no time
  2026-02-28 → "2026-02-28T00:00:00.000"
  2024-02-30 → no time
  2026-01-31 → "2026-01-31T00:00:00.000"
  2026-04-31 → no time
  2026-01-00 → no time
  2026-00-01 → no time
  2026-13-01 → no time
  2026-03-01T23:59 → "2026-03-01T23:59:00.000"
  2026-03-01t10:20:30z → "2026-03-01T10:20:30.000Z"
  2026-03-01 10:20:30 UTC → "2026-03-01T10:20:30.000Z"
  2026-03-01T10:20:30,5GMT → "2026-03-01T10:20:30.500Z"
  2016-12-31T23:59:60Z → "2017-01-01T00:00:00.000Z"
  2026-03-01T10:00:00.123999Z → "2026-03-01T10:00:00.123Z"
  2026-03-01T10:00:00+05:30 → "2026-03-01T04:30:00.000Z"
  2026-03-01T10:00:00-0530 → "2026-03-01T15:30:00.000Z"
  2026-03-01T10:00:00+05 → "2026-03-01T05:00:00.000Z"
  2026-03-01T10:00:00+23:59 → "2026-02-28T10:01:00.000Z"
  2026-03-01T10:00:00+24:00 → no time
  2026-03-01T10:00:00+05:60 → no time
  Sun, 01 Mar 2026 10:20:30 GMT → "2026-03-01T10:20:30.000Z"
  1 Mar 2026 10:20:30 +0100 → "2026-03-01T09:20:30.000Z"
  01 Mar 2026 10:20:30 → no time
  on 01 Mar 2026 10:20:30 GMT → no time
  01 Mar 2026 10:20:30 GMT+1 → no time
  01 Abc 2026 10:20:30 GMT → no time
  31 Feb 2026 10:20:30 GMT → no time
  01 Mar 2026 25:20:30 GMT → no time
  01 Mar 0050 10:20:30 GMT → no time
`,
);

it.each([1, 2, 3, 5, 6, 8, 9, 12, 15, 18, 20, 21, 22])(
  'takes no other sign for the digit at %i of a timestamp',
  (at) => {
    expect(asTime([...'2026-01-01T00:00:00.000Z'].with(at, ':').join(''))).toBe('no time');
  },
);

answers(
  'reading a duration',
  asTime,
  `
  90s → "90s"
  1.25 hours → "75m"
  10.minutes → "10m"
  48h → "2d"
  1500ms → "1500ms"
  0s → "0ms"
  5 years → no time
  x5s → no time
  5s! → no time
  P12W → "84d"
  P10DT12H → "252h"
  PT10H30M → "630m"
  PT10.25S → "10250ms"
  PT15S → "15s"
  P → no time
  PT → no time
  P1M → no time
  xP1D → no time
  P1Dx → no time
`,
);

const input = {
  at: '2026-03-01T10:00:00.020Z',
  early: '2026-03-01T10:00:00.010Z',
  late: '2026-03-01T10:00:00.040Z',
  same: '2026-03-01T12:00:00.02+02:00',
  local: '2026-03-01T10:00:00.020',
  date: tag('date', '2026-03-01T10:00:00.020Z'),
  micro: '2026-03-01T10:00:00.020125Z',
  day: '2026-03-01',
  midnight: '2026-03-01T00:00',
  word: 'soon',
  n: 90,
  u: HIDDEN,
};
const value = valuesOn({ input });

answers(
  'arithmetic on times',
  value,
  `
  now() → "2026-03-01T10:00:00.000Z to 2026-03-01T10:00:00.050Z"
  now() - at → "-20ms to 30ms"
  at - now() → "20ms to -30ms"
  -(now() - at) → "20ms to -30ms"
  (now() - at) * 2 → "-40ms to 60ms"
  2 * (now() - at) → "-40ms to 60ms"
  (now() - at) / 2 → "-10ms to 15ms"
  now() - now() → "0ms"
  1h + at → "2026-03-01T11:00:00.020Z"
  at - 1h → "2026-03-01T09:00:00.020Z"
  at - early → "10ms"
  (micro - at) * 1000 → "125ms"
  local - local → "0ms"
  at + 1000000000d → "86401772359200020ms after 1970"
  at - local → unknown: it subtracts a timestamp with no time zone from one that has one, or the reverse
  at + date → unknown: '+' does not apply to a timestamp and a timestamp
  1h - date → unknown: '-' does not apply to a duration and a timestamp
  date * 2 → unknown: '*' does not apply to a timestamp and a number
  date / 1h → unknown: '/' does not apply to a timestamp and a duration
  1h / date → unknown: '/' does not apply to a duration and a timestamp
  1h * 1h → unknown: '*' does not apply to a duration and a duration
  1h % 2 → unknown: '%' does not apply to a duration and a number
  1h % 1m → unknown: '%' does not apply to a duration and a duration
  2 / 1h → unknown: '/' does not apply to a number and a duration
  1h / 1m → 60
  1h / 0 → unknown: it divides by zero
  1h / 0s → unknown: it divides by zero
  1h * word → unknown: '*' does not apply to a duration and text
  (now() - at) / 1s → unknown: now() is a span of time, so this has no single value
  1s / (now() - at) → unknown: now() is a span of time, so this has no single value
  word + 1h → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  1h + word → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  word - 1 → unknown: '-' does not apply to text and a number
  true + 1h → unknown: '+' does not apply to a Boolean
  1h - true → unknown: '-' does not apply to a Boolean
  1h + n → unknown: a number stands where a timestamp or a duration is needed, and its unit is not known
  -date → unknown: '-' does not apply to a timestamp
  [abs(-1h), abs(1h), abs(0s)] → ["1h","1h","0ms"]
  abs(now() - early) → "0ms to 40ms"
  abs(now() - late) → "0ms to 40ms"
  abs(now() + 1s - at) → "980ms to 1030ms"
  abs(now() - 1s - at) → "1020ms to 970ms"
  abs(now() + 20ms - at) → "0ms to 50ms"
  abs(now() - 30ms - at) → "50ms to 0ms"
  [n.milliseconds, n.seconds, n.minutes, n.hours, n.days] → ["90ms","90s","90m","90h","90d"]
  [milliseconds(1d), seconds(1d), minutes(1d), hours(1d), days("P2D")] → [86400000,86400,1440,24,2]
  seconds(true) → unknown: seconds does not apply to a Boolean
  abs(at + 30ms - now()) → "50ms to 0ms"
  milliseconds(true) → unknown: milliseconds does not apply to a Boolean
`,
);

answers(
  'comparing times',
  value,
  `
  [at == same, at < same, at > same, at <= same] → [true,false,false,true]
  [at == early, early < at, at < word, word < at, at == word, word == at] → [false,true,true,false,false,false]
  [1s < 2s, 1s == 1000ms, "90s" > 1m, 1m > "90s"] → [true,true,true,false]
  ["90s" < "1m", "1 Mar 2026 10:00:00 GMT" < "1 Jan 2027 10:00:00 GMT"] → [false,false]
  date < 1h → unknown: comparing does not apply to a timestamp and a duration
  1h < date → unknown: comparing does not apply to a duration and a timestamp
  date < word → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  word < date → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  date < true → unknown: comparing with a time does not apply to a Boolean
  true < date → unknown: comparing with a time does not apply to a Boolean
  date < null → unknown: ordering does not apply to a timestamp and null
  null < date → unknown: ordering does not apply to null and a timestamp
  at == local → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  local + 38h > date → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  local + 38h + 1ms > date → true
  local - 38h < date → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  local - 38h - 1ms < date → true
  local + 38h + 10ms > now() → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  local - 38h - 10ms < now() → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  local + (now() - at) * 100000000 > date → unknown: a timestamp has no time zone, so the answer depends on where it was taken
  is_unique([at, same]) → false
  distinct([at, same, early]) → ["2026-03-01T10:00:00.020Z","2026-03-01T10:00:00.010Z"]
  day == midnight → true
  (false ? null : at) == same → true
`,
);

answers(
  'a declared type',
  valuesOn(
    {
      input: {
        ...input,
        text: input.same,
        id: input.at,
        http: 'Sun, 01 Mar 2026 10:00:00 GMT',
        ttl: '1m',
        list: ['2 Jan 2026 10:00:00 GMT', '1 Feb 2026 10:00:00 GMT'],
        twice: ['1 Mar 2026 10:00:00 GMT', '2026-03-01T10:00:00Z'],
        texts: [input.at, input.same],
        spelt: ['1 Mar 2026 10:00:00 GMT', '01 Mar 2026 10:00:00 GMT'],
        either: input.same,
      },
    },
    {
      types: {
        at: 'Timestamp',
        word: 'Timestamp',
        http: 'Timestamp',
        text: 'String',
        id: 'String',
        ttl: 'Duration',
        n: 'Duration',
        list: 'List<Timestamp>',
        twice: 'List<Timestamp>',
        texts: 'List<String>',
        spelt: 'List<Timestamp>',
        either: 'Int | String',
      },
    },
  ),
  `
  [text == at, at == text, text == id, either == id] → [true,true,false,true]
  [http == "2026-03-01T10:00:00Z", http < at] → [true,true]
  word == at → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  word < at → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  [ttl, n] → ["1m",90]
  [is_sorted(list), max(list)] → [true,"1 Feb 2026 10:00:00 GMT"]
  [is_unique(twice), distinct(twice).length, is_unique(texts), distinct(texts).length] → [false,1,true,2]
  either == 1h → unknown: comparing does not apply to a timestamp and a duration
  1h == either → unknown: comparing does not apply to a duration and a timestamp
  [is_unique(spelt), "2026-03-01T10:00:00Z" in spelt] → [false,true]
  [same == id, id == same] → [false,false]
`,
);

answers(
  'now() of a call',
  (json) => valuesOn(JSON.parse(json))('now()'),
  `
  {"startedAt":null} → unknown: now() needs the times of the call, which were not recorded
  {"endedAt":null} → unknown: now() needs the times of the call, which were not recorded
  {"endedAt":"2026-03-01T10:00:01"} → unknown: now() needs the times of the call, which were not recorded
  {"startedAt":"2026-03-01T10:00:00","endedAt":"2026-03-01T10:00:01"} → "2026-03-01T10:00:00.000 to 2026-03-01T10:00:01.000"
`,
);
