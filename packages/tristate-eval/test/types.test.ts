import { expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, judge } from './helpers.js';
import { answers, HIDDEN, resultsOn, told } from './tables.js';

const declarations = `enum Level { INFO = 1, WARN = 2 }
  type Point { x: Int }
  type Key = String [secret]
  type Login { phrase: Int [secret], hint: Int, inner: Point [secret] }
  type Even = Int { multiple_of: 2 }`;
const derivedOf = (body, parts) =>
  checkCalls(`${declarations}\nbehavior Do { ${body} }`, [call(parts)]).clauses.filter(({ derived }) => derived);
const parse = (json) => (json === 'nothing' ? undefined : JSON.parse(json));

answers(
  'an input of a type',
  (line) => {
    const [type, json] = line.split(' given ');
    return told(derivedOf(`input { x: ${type} }`, { input: { x: parse(json) } })[0]);
  },
  `
  Any given 1 → left out
  Any { min: 2 } given 1 → {"at":"input.x","expected":"min: 2","found":1}
  Int given nothing → left out
  Int given "[REDACTED]" → left out
  Int { min: 1 } given "[REDACTED]" → unknown: a value that it needs arrived redacted
  Int { min: 1 } given "a" → {"at":"input.x","expected":"an Int","found":"a"}
  Int given {"$isl":"bigint","value":"90071992547409930"} → proven
  Int given {"$isl":"decimal","value":"0.10000000000000000001"} → {"at":"input.x","expected":"an Int","found":{"$isl":"decimal","value":"0.10000000000000000001"}}
  Int given 1e30 → unknown: a recorded integer is beyond 2^53, so JSON may have rounded it
  Decimal given "1.5" → unknown: a Decimal was recorded as text
  Decimal given "a" → {"at":"input.x","expected":"a number","found":"a"}
  Decimal given [1] → {"at":"input.x","expected":"a number","found":[1]}
  Boolean given true → proven
  Boolean given 1 → {"at":"input.x","expected":"a Boolean","found":1}
  String given {"$isl":"date","value":"2026-03-01"} → proven
  String given 1 → {"at":"input.x","expected":"a String","found":1}
  Null given null → proven
  Null given 1 → {"at":"input.x","expected":"null","found":1}
  Timestamp given 1 → proven
  Timestamp given true → {"at":"input.x","expected":"a Timestamp","found":true}
  Timestamp given {"$isl":"date","value":"2026-03-01"} → proven
  Timestamp given "March 2026" → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  Timestamp given "1/3/26" → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  Timestamp given "day 1" → {"at":"input.x","expected":"a Timestamp","found":"day 1"}
  Timestamp given "2026-02-30" → {"at":"input.x","expected":"a Timestamp","found":"2026-02-30"}
  Timestamp given "2026-02-30T10:00Z" → {"at":"input.x","expected":"a Timestamp","found":"2026-02-30T10:00Z"}
  Timestamp given "2026-03-01 at ten" → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  Timestamp given "on 2026-03-01" → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  Duration given 1 → proven
  Duration given "90s" → proven
  Duration given "long" → {"at":"input.x","expected":"a Duration","found":"long"}
  Duration given ["90s"] → {"at":"input.x","expected":"a Duration","found":["90s"]}
  Duration given {"$isl":"date","value":"2026-03-01"} → {"at":"input.x","expected":"a Duration","found":"2026-03-01T00:00:00.000"}
  1 given 1 → proven
  1 given 2 → {"at":"input.x","expected":"1","found":2}
  Level given "INFO" → proven
  Level given 2 → proven
  Level given 3 → {"at":"input.x","expected":"one of INFO, WARN","found":3}
  Int | Duration given "90s" → proven
  Int | Boolean given "a" → {"at":"input.x","expected":"one of the types of the union","found":"a"}
  List<Int> given 1 → {"at":"input.x","expected":"a List","found":1}
  List<Int> given [1,"a"] → {"at":"input.x[]","expected":"an Int","found":"a"}
  List<Int> given [1,"[REDACTED]"] → unknown: a value that it needs arrived redacted
  List<Any> given [1] → proven
  List<Point> given [{"x":"a"}] → {"at":"input.x[].x","expected":"an Int","found":"a"}
  List<Point> given ["[REDACTED]"] → unknown: a value that it needs arrived redacted
  Map<String, Int> given [] → {"at":"input.x","expected":"a Map","found":[]}
  Map<String, Int> given {"a":"b"} → {"at":"input.x[]","expected":"an Int","found":"b"}
  Map<Int, Int> given {"1":1} → proven
  Map<Int, Int> given {"$isl":"map","value":[["a",1]]} → {"at":"input.x[]","expected":"an Int","found":"a"}
  Map<Int, Int> given {"$isl":"map","value":[[1,1]]} → proven
  Map<Level, Int> given {"GONE":1} → {"at":"input.x[]","expected":"one of INFO, WARN","found":"GONE"}
  Map<String { min_length: 2 }, Int> given {"a":1} → {"at":"input.x[]","expected":"min_length: 2","found":"a"}
  Point given 1 → {"at":"input.x","expected":"a Point","found":1}
  Point given {} → unknown: the field 'x' was not recorded
  Point given {"$isl":"object","value":[["x",1]]} → proven
  { a: Int } given null → {"at":"input.x","expected":"a record","found":null}
  { a: Int?, b: Int = 1, c: Int [computed] } given {} → proven
  { a: Int, b: Int } given {"b":"x"} → {"at":"input.x.b","expected":"an Int","found":"x"}
  Even given 3 → {"at":"input.x","expected":"multiple_of: 2","found":3}
  Even given null → {"at":"input.x","expected":"an Int","found":null}
  Even? given null → proven
  Int [secret] given true → {"at":"input.x","expected":"an Int","found":true}
  Int [secret] given null → {"at":"input.x","expected":"an Int","found":null}
  Int [secret] given 1.5 → {"at":"input.x","expected":"an Int","found":{"$isl":"redacted"}}
  List<Login> given [{"phrase":1.5}] → {"at":"input.x[].phrase","expected":"an Int","found":{"$isl":"redacted"}}
  Login given {"phrase":1,"hint":1.5} → {"at":"input.x.hint","expected":"an Int","found":1.5}
  Login given {"inner":{"x":1.5}} → {"at":"input.x.inner.x","expected":"an Int","found":{"$isl":"redacted"}}
  { otp: { a: Int } } given {"otp":{"a":1.5}} → {"at":"input.x.otp.a","expected":"an Int","found":{"$isl":"redacted"}}
  List<String> [secret] given [7] → {"at":"input.x[]","expected":"a String","found":{"$isl":"redacted"}}
  { codes: List<String> [secret] } given {"codes":[7]} → {"at":"input.x.codes[]","expected":"a String","found":{"$isl":"redacted"}}
  { outer: { codes: List<String> [secret] } } given {"outer":{"codes":[7]}} → {"at":"input.x.outer.codes[]","expected":"a String","found":{"$isl":"redacted"}}
  { otp: List<String> } given {"otp":[7]} → {"at":"input.x.otp[]","expected":"a String","found":{"$isl":"redacted"}}
  { outer: { "a.b": String [secret] } } given {"outer":{"a.b":7}} → {"at":"input.x.outer.a.b","expected":"a String","found":{"$isl":"redacted"}}
`,
);

answers(
  'a result of a type',
  (line) => {
    const [type, json] = line.split(' given ');
    const clauses = derivedOf(`output { success: ${type} }`, { result: parse(json) });
    return clauses.map((clause) => `${clause.expression} is ${told(clause)}`).join('; ') || 'left out';
  },
  `
  Any given 1 → left out
  Any { min: 2 } given 1 → result: Any { min: 2 } is {"at":"result","expected":"min: 2","found":1}
  Int given nothing → left out
  Int given null → result: Int is {"at":"result","expected":"an Int","found":null}
  Int? given nothing → left out
  Int? given null → result: Int? is proven
  Int? given "a" → result: Int? is {"at":"result","expected":"an Int","found":"a"}
  Int given "[REDACTED]" → left out
  String given "[REDACTED]" → left out
  Decimal given "[REDACTED]" → left out
  Boolean given "[REDACTED]" → left out
  Even given "[REDACTED]" → result: Even is unknown: a value that it needs arrived redacted
  Point given "[REDACTED]" → result: Point is unknown: a value that it needs arrived redacted
  Point given {} → result: Point is {"at":"result.x","expected":"Int","found":{"$isl":"opaque","value":"nothing"}}
  Int [secret] given 1.5 → result: Int [secret] is {"at":"result","expected":"an Int","found":{"$isl":"redacted"}}
  { a: Int } given 1 → result.a: Int is {"at":"result","expected":"a record","found":1}
  { a: Int }? given null → result.a: Int is proven
  { a: Int } given {} → result.a: Int is {"at":"result.a","expected":"Int","found":{"$isl":"opaque","value":"nothing"}}
  { a: Int } given {"a":"[REDACTED]"} → left out
  { a: Even } given {"a":"[REDACTED]"} → result.a: Even is unknown: a value that it needs arrived redacted
  { a: Point } given {"a":"[REDACTED]"} → result.a: Point is unknown: a value that it needs arrived redacted
  { a: List<Int> } given {"a":"[REDACTED]"} → result.a: List<Int> is unknown: a value that it needs arrived redacted
  { a: Map<String, Int> } given {"a":"[REDACTED]"} → result.a: Map<String, Int> is unknown: a value that it needs arrived redacted
  { a: Int | String } given {"a":"[REDACTED]"} → result.a: Int | String is unknown: a value that it needs arrived redacted
  { a: Any } given {"a":1} → result.a: Any is proven
`,
);

it.each([
  [
    'input { x: Int { min: 1 } }',
    { input: { x: 1 } },
    { input: {} },
    'input.x was not recorded',
    "record it, or declare it optional with '?'",
  ],
  [
    'output { success: Int }',
    { result: 1 },
    { result: undefined },
    'the result was not recorded',
    "add 'result' to the trace",
  ],
])('leaves %s unproven if only some calls recorded it', (body, whole, lacking, reason, suggestion) => {
  expect(checkCalls(`behavior Do { ${body} }`, [call(whole), call(lacking)]).clauses).toMatchObject([
    { status: 'not_proven', unknownCategory: 'missing_data', reason: `${reason} (1 of 2 calls)`, suggestion },
  ]);
});

it.each([
  ['input { x: Int }', { input: { x: 1 } }, { input: {} }, 'proven'],
  ['input { x: Int? [min: 1] }', { input: { x: 1 } }, { input: {} }, 'proven'],
  ['input { x: Int }', { input: { x: 1 } }, { input: { x: HIDDEN } }, 'not_proven'],
  ['output { success: Int? }', { result: 1 }, { result: undefined }, 'proven'],
])('judges %s on %j and %j as %s', (body, first, second, status) => {
  expect(checkCalls(`behavior Do { ${body} }`, [call(first), call(second)]).clauses).toMatchObject([{ status }]);
});

it.each([
  ['B', '{"error.code":"B"}'],
  ['[REDACTED]', 'unknown: a value that it needs arrived redacted'],
  ['A', 'proven'],
])('judges the error code %s', (code, answer) => {
  expect(told(derivedOf('errors { A }', { error: { code } })[0])).toBe(answer);
});

it.each([
  [
    'Int',
    {
      status: 'not_proven',
      reason: 'the result was not recorded (1 of 1 call)',
      suggestion: "add 'result' to the trace",
    },
  ],
  ['Int?', { status: 'proven' }],
])('reads an absent result of the type %s', (result, expected) => {
  expect(judge('result == null', { result: undefined }, { result })).toMatchObject(expected);
});

const ruled = {
  declarations: `type Span { from: Int, to: Int  invariants { from <= to } }
    entity Base { id: String  invariants { id is not empty } }
    entity Leaf extends Base { }
    type Half { n: Int  invariants { let half = n / 2
 half < 1 } }
    type Circular = Int where this.is_valid
    type Small = Int { invariants { this < 10 } }
    type Tree { n: Int, kids: List<Tree>  invariants { all(kids, k => k.is_valid and k.n < n) } }`,
  types: {
    good: 'Span',
    bad: 'Span',
    leaf: 'Leaf',
    big: 'Small',
    half: 'Half',
    tree: 'Tree',
    pin: 'Int { min: 10 } [secret]',
  },
};
const input = {
  good: { from: 1, to: 2 },
  bad: { from: 2, to: 1 },
  part: { from: 1 },
  leaf: { id: '' },
  big: 10,
  half: { n: 2 },
  tree: { n: 3, kids: [{ n: 2, kids: [{ n: 1, kids: [] }] }] },
  pin: 7,
};

answers(
  'is_valid and is',
  resultsOn({ input }, ruled),
  `
  good.is_valid → proven
  not good.is_valid → {"good":{"from":1,"to":2}}
  bad.is_valid → {"at":"bad","expected":"from <= to","found":{"from":2,"to":1}}
  leaf.is_valid → {"at":"leaf","expected":"id is not empty","found":{"id":""}}
  big.is_valid → {"at":"big","expected":"this < 10","found":10}
  tree.is_valid → proven
  pin.is_valid → {"at":"pin","expected":"min: 10","found":{"$isl":"redacted"}}
  good is Span → proven
  bad is Span → {"bad":{"from":2,"to":1}}
  big is Small → {"big":10}
  part is Span → {"part":{"from":1}}
  1s is String → {}
  1s is Timestamp → {}
  half.is_valid → {"at":"half","expected":"let half = n / 2; half < 1","found":{"n":2}}
  1 is Circular → unknown: a value nests too deeply, or grows too large, to be evaluated
`,
);

it('leaves written invariants out of the clause on a type', () => {
  const spec = `${ruled.declarations}\nbehavior Do { input { bad: Span, big: Small } output { success: Span } }`;
  const { clauses } = checkCalls(spec, [call({ input, result: input.bad })]);
  expect(clauses.filter(({ derived }) => derived).map(told)).toEqual(['proven', 'proven', 'proven']);
});

it.each([
  ['pre', 'proven'],
  ['post', 'violated'],
])('reads the state of a %s clause for the constraints of a type', (block, status) => {
  const shape = {
    declarations: 'entity Box { id: String }\ntype Ref = Int { max: Box.count }',
    input: 'x: Ref',
    block,
  };
  const parts = { input: { x: 1 }, before: { Box: [{ id: 'a' }] }, after: { Box: [] } };
  expect(['x.is_valid', 'x is Ref'].map((clause) => judge(clause, parts, shape).status)).toEqual([status, status]);
});

it('checks an input on the state before a call, and a result on the state after it', () => {
  const spec = `entity Box { id: String }
    type Ref = Int { max: Box.count }
    behavior Do { input { x: Ref } output { success: Ref } }`;
  const parts = { input: { x: 1 }, result: 1, before: { Box: [{ id: 'a' }] }, after: { Box: [] } };
  expect(checkCalls(spec, [call(parts)]).clauses.map(({ status }) => status)).toEqual(['proven', 'violated']);
});

const COUNTED = 'entity Box { id: Any }\ntype Ref = Int { max: Box.count }';

answers(
  'a constraint that reads the state',
  (line) => {
    const [text, json] = line.split(' on ');
    return told(checkCalls(`${COUNTED}\n${text.replaceAll('; ', '\n')}`, [call(JSON.parse(json))]).clauses.at(-1));
  },
  `
  behavior Do { input { x: Ref } } on {"input":{"x":1}} → unknown: the Box rows before the call were not recorded
  behavior Do { input { x: Ref } pre { x.is_valid } } on {"input":{"x":1}} → unknown: the Box rows before the call were not recorded
  behavior Do { output { success: Ref } } on {"result":1,"after":{"Box":[{}]},"overlapped":true} → unknown: other calls ran at the same time and may have changed the state
  entity Row { x: Ref } on {"before":{"Box":[{}]},"after":{"Box":[],"Row":[{"x":1}]}} → {"at":"Row.x","expected":"max: Box.count","found":1}
  behavior Do { output { success: Low | String } }; type Low = Ref where this < 1 on {"result":1,"before":{"Box":[]},"after":{"Box":[{}]}} → {"left":1,"right":1,"Low":1}
`,
);

it('hides a marked input whose name has a dot', () => {
  const [clause] = derivedOf('input { "a.b": String [secret] }', { input: { 'a.b': 7 } });
  expect(clause.counterexample.values.found).toEqual(HIDDEN);
});
