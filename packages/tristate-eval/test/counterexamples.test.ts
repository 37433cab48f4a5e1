import { expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, judge, written } from './helpers.js';
import { answers, HIDDEN, resultsOn, told } from './tables.js';

const functions = { twice: (x) => x + x, refuses: () => false };
const declarations = 'entity Box { id: String, n: Int }';
const recorded = {
  input: { a: 1, b: 2, s: 'text', yes: true, no: false, xs: [1, 2, 3], u: HIDDEN },
  before: { Box: [{ id: 'k', n: 1 }] },
  after: { Box: [{ id: 'k', n: 2 }] },
};

answers(
  'the values of a violation',
  resultsOn(recorded, { declarations }, { functions }),
  `
  no → {"no":false}
  false → {}
  not yes → {"yes":true}
  not (a < b) → {"left":1,"right":2}
  a > 1 and b > 1 → {"left":1,"right":1}
  a > 0 and b > 2 → {"left":2,"right":2}
  u and b > 2 → {"left":2,"right":2}
  a > 1 or b > 2 → {"left":1,"right":1}
  not (a > 0 or b > 1) → {"left":1,"right":0}
  not (a > 1 or b > 1) → {"left":2,"right":1}
  not (a > 0 and b > 1) → {"left":1,"right":0}
  yes implies a > 1 → {"left":1,"right":1}
  not (no implies a > 1) → {"left":false,"right":false}
  yes iff no → {"left":true,"right":false}
  a is String → {"a":1}
  s.starts_with("x") → {"s":"text"}
  s matches /z/ → {"s":"text"}
  between(a + 1, 3, b) → {"a + 1":2,"b":2}
  between(a.seconds, 2s, 3s) → {"a.seconds":"1s"}
  s never_appears_in [s] → {}
  refuses(a, 2) → {"a":1}
  Box.exists(s) → {"s":"text"}
  old(Box.n > 1) → {"left":1,"right":1}
  yes ? a > 1 : b > 2 → {"left":1,"right":1}
  no ? a > 1 : b > 2 → {"left":2,"right":2}
  all(xs, x => x < 2) → {"left":2,"right":2,"x":2}
  all(Box, n < 2) → {"left":2,"right":2,"row":{"id":"k","n":2}}
  any(xs, x => x > 3) → {"xs":[1,2,3]}
  none(xs, x => x > 1) → {"left":2,"right":1,"x":2}
  not any(xs, x => x > 1) → {"left":2,"right":1,"x":2}
  not all(xs, x => x > 0) → {"xs":[1,2,3]}
  not none(xs, x => x > 3) → {"xs":[1,2,3]}
  all([u, 5], x => x < 2) → {"left":5,"right":2,"x":5}
  none([u, 5], x => x > 2) → {"left":5,"right":2,"x":5}
  [u, 1] == [] → {"left":[{"$isl":"opaque","value":"unknown"},1],"right":[]}
  is_empty(xs   +   xs) → {"xs + xs":[1,2,3,1,2,3]}
  yes implies a > 0 and b > 2 → {"left":2,"right":2}
`,
);

answers(
  'whether a call exercises a clause',
  (clause) => resultsOn(recorded)(clause.replaceAll('; ', '\n')),
  `
  u implies no → unknown: a value that it needs arrived redacted
  u implies yes → unknown: its guard was never true, or its collection always empty, in 1 call
  yes implies u → unknown: a value that it needs arrived redacted
  no or yes → proven
  yes implies no implies no → proven
  yes implies all([], x => no) → proven
  all(xs, x => no implies no) → proven
  if u {; no implies no; } → unknown: its guard was never true, or its collection always empty, in 1 call
  if yes {; all([], x => no); } → unknown: its guard was never true, or its collection always empty, in 1 call
  forall x in xs {; x > 2 implies yes; } → proven
  forall x in xs {; x < 2 implies yes; } → proven
  forall x in xs {; x > 3 implies yes; } → unknown: its guard was never true, or its collection always empty, in 1 call
  forall x in [1, u] {; x > 3 implies no; } → unknown: a value that it needs arrived redacted
  forall x in [u, 1] {; x > 3 implies no; } → unknown: a value that it needs arrived redacted
  all(a, x => yes) → unknown: all does not apply to a number
  all([u, null], x => x > 0) → unknown: a value that it needs arrived redacted
  none([], x => yes) → proven
  let c = a + b; c > 3 → {"left":3,"right":3}
  let c = a + b; c > 3 implies no → unknown: its guard was never true, or its collection always empty, in 1 call
  let c = a + b; c == 3 → proven
  all(mystery, x => x > 0) → unknown: 'mystery' is not declared
`,
);

const secrets = {
  input: {
    key: 41,
    word: 'open-sesame',
    copy: 'open-sesame',
    plain: 7,
    xs: [1, 2],
    keys: [41],
    extra: { otp: 5, n: 6 },
    otp: 5,
    flag: true,
    row: { otp: 5 },
  },
  after: { Vault: [{ id: 'k', code: 41, otp: 5, n: 3 }] },
};
const marked = {
  declarations: 'entity Vault { id: String, code: Int [secret], otp: Int, n: Int }',
  types: {
    key: 'Int [secret]',
    word: 'String [secret]',
    keys: 'List<Int> [secret]',
    flag: 'Boolean [secret]',
    row: '{ otp: Int }',
  },
};

answers(
  'a secret in a violation',
  (clause) => resultsOn(secrets, marked, { functions })(clause.replaceAll('; ', '\n')),
  `
  key == plain → {"left":{"$isl":"redacted"},"right":{"$isl":"redacted"}}
  plain == key → {"left":{"$isl":"redacted"},"right":{"$isl":"redacted"}}
  key == 1 → {"left":{"$isl":"redacted"},"right":1}
  word == "x" → {"left":{"$isl":"redacted"},"right":"x"}
  key in xs → {"left":{"$isl":"redacted"},"right":[1,2]}
  plain in keys → {"left":7,"right":{"$isl":"redacted"}}
  flag == false → {"left":true,"right":false}
  -key > 0 → {"left":{"$isl":"redacted"},"right":0}
  twice(key) == 1 → {"left":{"$isl":"redacted"},"right":1}
  twice(otp) == 1 → {"left":{"$isl":"redacted"},"right":1}
  abs(otp) == 1 → {"left":{"$isl":"redacted"},"right":1}
  between(otp, plain, 9) → {"otp":{"$isl":"redacted"},"plain":7}
  twice(copy).length == 1 → {"left":{"$isl":"redacted"},"right":1}
  index_of(copy, "s") == 1 → {"left":{"$isl":"redacted"},"right":1}
  index_of("open-sesame", "s") == 1 → {"left":5,"right":1}
  row.otp + 1 == 1 → {"left":{"$isl":"redacted"},"right":1}
  Vault.otp + 1 == 1 → {"left":{"$isl":"redacted"},"right":1}
  all(Vault, otp > 9) → {"left":{"$isl":"redacted"},"right":9,"row":{"id":"k","code":{"$isl":"redacted"},"otp":{"$isl":"redacted"},"n":3}}
  extra["n"] == 1 → {"left":6,"right":1}
  [otp][0] == 1 → {"left":{"$isl":"redacted"},"right":1}
  xs[otp - 5] == 0 → {"left":1,"right":0}
  (plain > 0 ? otp : 0) == 1 → {"left":{"$isl":"redacted"},"right":1}
  (plain < 0 ? 0 : otp) == 1 → {"left":{"$isl":"redacted"},"right":1}
  (otp > 0 ? plain : 0) == 1 → {"left":7,"right":1}
  sum(xs, x => x * otp) == 1 → {"left":{"$isl":"redacted"},"right":1}
  xs.map(x => x * otp) == [] → {"left":{"$isl":"redacted"},"right":{"$isl":"redacted"}}
  count(xs, x => x < otp) == 1 → {"left":2,"right":1}
  filter([otp], x => true) == [] → {"left":{"$isl":"redacted"},"right":{"$isl":"redacted"}}
  all([otp], x => x == 1) → {"left":{"$isl":"redacted"},"right":1,"x":{"$isl":"redacted"}}
  all(keys, x => x == 1) → {"left":{"$isl":"redacted"},"right":1,"x":{"$isl":"redacted"}}
  Vault.count(otp: otp) == 0 → {"left":1,"right":0}
  let c = otp + 1; c == 1 → {"left":{"$isl":"redacted"},"right":1}
  let c = plain + 1; c == 1 → {"left":8,"right":1}
  let c = plain; let d = otp; d == 1 → {"left":{"$isl":"redacted"},"right":1}
`,
);

answers(
  'a secret that breaks the invariant of its type',
  (line) => {
    const [body, json] = line.split(' on ');
    const spec = `type Small = Int where this + 1 < 9
    type Marked = Int [secret] where this + 1 < 9
    type Pair { a: Int [secret], b: Int  invariants { a + b < 9 } }
    type Box { n: Int  invariants { n + 1 < 9 } }
    behavior Do { ${body} }`;
    return told(written(spec, [call(JSON.parse(json))]).find(({ status }) => status === 'violated'));
  },
  `
  input { x: Small } on {"input":{"x":41}} → {"left":42,"right":9,"Small":41}
  input { x: Marked } on {"input":{"x":41}} → {"left":{"$isl":"redacted"},"right":9,"Marked":{"$isl":"redacted"}}
  input { x: Small [secret] } on {"input":{"x":41}} → {"left":{"$isl":"redacted"},"right":9,"Small":{"$isl":"redacted"}}
  input { otp: Small } on {"input":{"otp":41}} → {"left":{"$isl":"redacted"},"right":9,"Small":{"$isl":"redacted"}}
  input { x: Small [secret], y: Small } on {"input":{"x":1,"y":41}} → {"left":42,"right":9,"Small":41}
  input { x: List<Box> [secret] } on {"input":{"x":[{"n":41}]}} → {"left":{"$isl":"redacted"},"right":9,"Box":{"$isl":"redacted"}}
  input { x: Pair } on {"input":{"x":{"a":41,"b":1}}} → {"left":{"$isl":"redacted"},"right":9,"Pair":{"a":{"$isl":"redacted"},"b":1}}
  output { success: Small [secret] } on {"result":41} → {"left":{"$isl":"redacted"},"right":9,"Small":{"$isl":"redacted"}}
  input { x: Int where this < 9 } on {"input":{"x":41}} → {"left":41,"right":9,"value":41}
`,
);

it.each([
  [{ result: 1 }, { result: 1 }],
  [{ result: undefined }, {}],
  [{ error: { code: 404 } }, { error: { code: '404' } }],
  [{ error: { code: 'NO', message: 'why' } }, { error: { code: 'NO', message: 'why' } }],
])('tells how the call %j ended', (parts, ending) => {
  const { counterexample } = judge('false', parts, { block: 'invariants' });
  expect(counterexample).toStrictEqual({ input: {}, ...ending, values: {}, confirmed: true });
});

it('cuts the text of a long expression', () => {
  const list = `[${'1, '.repeat(90)}1]`;
  expect(Object.keys(judge(`is_empty(${list})`, {}).counterexample.values)).toEqual([list.slice(0, 200)]);
});

it('does not take the name of an entity for that of a secret', () => {
  const { clauses } = checkCalls('entity Token { uses: Int }', [call({ after: { Token: [{ uses: 1.5 }] } })]);
  expect(clauses.map(told)).toEqual(['{"at":"Token.uses","expected":"an Int","found":1.5}']);
});
