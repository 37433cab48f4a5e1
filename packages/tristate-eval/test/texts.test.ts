import { describe, expect, it } from 'vitest';
import { judge } from './helpers.js';
import { answers, HIDDEN, tag, valuesOn } from './tables.js';

const value = valuesOn({
  input: { s: 'abcb', face: '😀x😀', n: 5, nil: null, u: HIDDEN, date: tag('date', '2026-03-01T10:00:00Z') },
});

answers(
  'functions of text',
  value,
  String.raw`
  [s.starts_with("a"), s.starts_with("b"), s.ends_with("b"), s.ends_with("a")] → [true,false,true,false]
  s.starts_with(n) → unknown: starts_with does not apply to text and a number
  [lower("aB"), upper("aB"), trim(" a "), s.replace_all("b", "-")] → ["ab","AB","a","a-c-"]
  [s.split("b"), face.split("")] → [["a","c",""],["😀","x","😀"]]
  [to_string(true), to_string(s), join([1, "a", false], "-"), join([], "-")] → ["true","abcb","1-a-false",""]
  to_string(nil) → unknown: to_string does not apply to null
  to_string([1]) → unknown: to_string does not apply to a list
  join([1, nil], "-") → unknown: join does not apply to null
  join([1, u], "-") → unknown: a value that it needs arrived redacted
  join(s, "-") → unknown: join does not apply to text and text
  join([1], n) → unknown: join does not apply to a list and a number
  [s.index_of("b"), s.index_of("a"), s.index_of("z"), face.index_of("x")] → [1,0,-1,1]
  s.index_of(n) → unknown: index_of does not apply to text and a number
  index_of(n, "5") → unknown: index_of does not apply to a number and text
  [s.slice(1), s.slice(1, -1), "".slice(0), face.reverse(), s.concat("d")] → ["bcb","bc","","😀x😀","abcbd"]
  s.slice(0, 1.5) → unknown: slice does not apply to text and a number and a number
  slice(n, 0) → unknown: slice does not apply to a number and a number
  concat(n, n) → unknown: concat does not apply to a number and a number
  ["b" in s, "z" in s, s[0], s.length] → [true,false,"a",4]
  n in s → unknown: 'in' does not apply to a number and text
  s[4] → unknown: an index is out of range
  ["ab" < "ac", "ac" < "ab", "a" < "ab", "ab" < "a", "a" < "a", "a" <= "a", "\uffff" < "😀"] → [true,false,true,false,false,true,true]
  ["a" < "a\u0000", "a\u0000" > "a"] → [true,true]
  /a/i → "/a/i"
  "😀".length → 1
`,
);

let patternsMade = 0;
/** Patterns and their answers are cached for the whole process, so each test ends its pattern in a new way. */
const newEnding = () => `#${patternsMade++}`;

it.each([
  ['a', '', 'a', 'proven'],
  ['a', '', 'A', 'violated'],
  ['a', 'i', 'A', 'proven'],
  ['^a.b', 'is', 'A\nb', 'proven'],
  ['a', 'gy', 'ba', 'proven'],
  [String.raw`^\p{L}`, '', 'é', 'proven'],
  [String.raw`^\P{L}`, '', 'é', 'violated'],
  [String.raw`^\u{61}`, '', 'a', 'proven'],
  [String.raw`^a\-`, '', 'a-', 'proven'],
  ['^(a|b)+', '', 'ab', 'proven'],
  ['^(a|b)+', '', 'ac', 'violated'],
])('matching /%s/%s on %j is %s', (source, flags, text, status) => {
  const ending = newEnding();
  const parts = { input: { s: text + ending } };
  expect(judge(`input.s matches /${source}${ending}/${flags}`, [parts, parts]).status).toBe(status);
});

it('stops a match that would not end', () => {
  const parts = { input: { s: `${'a'.repeat(60)}!` } };
  const result = judge(`input.s matches /^(a+)+${newEnding()}/`, parts, {}, { timeoutPerClause: 0 });
  expect(result.unknownCategory).toBe('timeout');
});

it('says that a recorded pattern is not valid', () => {
  const { reason } = judge('"a" matches input.pattern', { input: { pattern: `(${newEnding()}` } });
  expect(reason).toBe('its pattern is not a valid regular expression (1 of 1 call)');
});

describe('a clause that is allowed no time', () => {
  const choices = 'a?'.repeat(11);
  function causeFor(source, { flags = '', length = 5000 } = {}) {
    const clause = `none(input.texts, text => text matches /${source}${newEnding()}/${flags})`;
    const input = { texts: ['y'.repeat(length), 'z'.repeat(length)] };
    return judge(clause, { input }, {}, { timeoutPerClause: 0 }).unknownCategory;
  }

  it.each([
    'a',
    '^a*',
    '^[a*+]b*',
    String.raw`^\*a*`,
    '^(a)b*',
    '^(a)[b]*',
    ...['(?:a)', '(?<=a)', '(?<name>a)'].map((group) => group + choices),
  ])('still matches /%s/, which cannot run away', (source) => expect(causeFor(source)).toBeUndefined());

  it.each([
    ['a*'],
    ['^a+|b'],
    ['^a*', { flags: 'm' }],
    ['^a*b+'],
    ['^a{10,20}b*'],
    ['^(a)+'],
    [String.raw`^(a)\1`],
    [`${choices}b?`],
    ['^(a+)+', { length: 1 }],
  ])('does not match /%s/, which could', (source, options) => expect(causeFor(source, options)).toBe('timeout'));
});

answers(
  'patterns',
  value,
  String.raw`
  [s matches /B/, s matches /B/i, s matches /B/m, s matches "B"] → [false,true,false,false]
  [s matches /a/g, s matches /a/g, s matches /c/y] → [true,true,true]
  ["é" matches "^\p{L}$", "é" matches "^\P{L}$", face matches "\\u{1F600}", "é" matches /\p{L}/u] → [true,false,true,true]
  "a-" matches "a\-" → true
  matches(n, "5") → unknown: matches does not apply to a number and text
  matches(s, n) → unknown: matches does not apply to text and a number
  [s matches "^(a|b|c)+$", s matches "^(a|b)+$", s matches "^(a|b|c)+$", s matches "^(a|b)+$"] → [true,false,true,false]
  [has_format(s, "^a"), has_format(s, "^b"), has_format("a-b", "SLUG"), has_format("::1", "IP_v-6")] → [true,false,true,true]
  has_format(s, "a^") → unknown: its format is not one that can be checked
  has_format(n, "hex") → unknown: has_format does not apply to a number and text
  has_format(s, n) → unknown: has_format does not apply to text and a number
`,
);

const UUID = '123e4567-e89b-12d3-a456-426614174000';
const longName = (last) => `${`${'a'.repeat(63)}.`.repeat(3)}${'a'.repeat(last)}`;

describe.each([
  ['email', ['ann@mail.example.com'], ['a b@c.de', 'a@b.co m', 'a@b', '@b.co', 'a@b..co', 'a@b@c.de']],
  ['uuid', [UUID, UUID.toUpperCase()], [`x${UUID}`, `${UUID}0`, UUID.replace('e', 'g')]],
  ['url', ['https://example.com/a'], ['example.com', 'https://example.com/a b']],
  ['uri', ['urn:a:b'], ['a']],
  [
    'hostname',
    ['a', 'ab', 'my-host.Example.com', longName(61)],
    [longName(62), 'a'.repeat(64), '-a', 'a-', 'a..b', 'a_b'],
  ],
  ['ipv4', ['1.2.3.4', '192.168.100.255'], ['1.2.3.256', '1.2.3', '1.2.3.4.5', '::1', '1.2.3.0004']],
  ['ipv6', ['::1', 'FE80::a', '::ffff:1.2.3.4'], ['1::2::3', '1.2.3.4', '::1]/[a', '::1]/a', 'a]@[::1']],
  ['ip', ['1.2.3.4', '::1'], ['host']],
  ['date', ['2026-03-01'], ['2026-02-30', '2026-03-01T10:00Z']],
  ['datetime', ['2026-03-01T10:00Z'], ['2026-03-01', '2026-02-30T10:00Z', 'Sun, 01 Mar 2026 10:00:00 GMT']],
  ['iso8601', ['2026-03-01', '2026-03-01T10:00Z'], ['2026-02-30', 'Sun, 01 Mar 2026 10:00:00 GMT']],
  ['e164', ['+14155550123'], ['14155550123', '+04155550123', 'x+1415', '+1415x', '+1234567890123456']],
  ['slug', ['ab', 'ab-12-cd'], ['Ab', 'a-', '-a', 'a--b', '']],
  ['hex', ['', '09aF'], ['0g', 'g0']],
  ['base64', ['', 'aA0+/w==', 'YWI='], ['YWI', 'Y===', '!AAA', 'AAA!']],
])('the format %s', (format, good, bad) => {
  const statusOf = (s) => judge(`has_format(input.s, "${format}")`, { input: { s } }).status;
  it.each(good)('takes %j', (text) => expect(statusOf(text)).toBe('proven'));
  it.each(bad)('refuses %j', (text) => expect(statusOf(text)).toBe('violated'));
});

answers(
  'never_appears_in',
  value,
  `
  never_appears_in("abcd", "xabcdx") → false
  never_appears_in("abc", "xabcx") → unknown: the value is so short that it may be part of another word by chance
  never_appears_in("abc", "x, abc!") → false
  never_appears_in("abc", "1abc") → unknown: the value is so short that it may be part of another word by chance
  never_appears_in("abc", "ab c") → true
  never_appears_in(1234, ["a", { b: 912345 }]) → false
  never_appears_in("name", { name: 1 }) → false
  never_appears_in({ name: "zzzz" }, "name") → true
  never_appears_in({ a: "zzzz", b: "name" }, "name") → false
  never_appears_in(["", true, nil], ["", "true", "null", "a  b"]) → true
  never_appears_in(date, "at 2026-03-01T10:00:00.000Z") → false
  never_appears_in(date, "never") → true
  never_appears_in([u], "text") → unknown: a value that it needs arrived redacted
  never_appears_in("text", [u]) → unknown: a value that it needs arrived redacted
  never_appears_in("text", [u, "text"]) → false
`,
);

answers(
  'the logs of a call',
  (line) => {
    const [, expression, json] = line.match(/(.*) on (.*)/);
    return valuesOn({ input: { s: 'word' }, ...JSON.parse(json) })(expression);
  },
  `
  logs on {"logs":["a"]} → ["a"]
  logs on {"logs":[],"logSink":true} → []
  logs on {"logs":[]} → unknown: nothing was seen to be logged, and a logger may bypass the console
  logs on {"logSink":true} → unknown: nothing was seen to be logged, and a logger may bypass the console
  s in logs on {"logs":["a word"]} → true
  s in logs on {"logs":[]} → unknown: nothing was seen to be logged, and a logger may bypass the console
  logs.contains(s) on {"logs":["a"]} → false
  logs.index_of(s) on {"logs":["a word"]} → -1
  s == logs on {"logs":["a word"]} → unknown: comparing does not apply to text and a list
`,
);
