import { judge } from './helpers.js';
import { answers, causeOf, HIDDEN, shapeOf, tag } from './tables.js';

const declarations = `entity Box { id: String, n: Int }
  entity Note { text: String }
  entity Gone { id: String }
  entity Odd { id: String }
  type Strange = Int { mni: 0 }`;
const functions = {
  nothing: () => undefined,
  rejects: () => Promise.reject(new Error('late')),
  throws: () => {
    throw new Error('no');
  },
};
const boxes = [
  { id: 'a', n: 1 },
  { id: 'a', n: 1 },
];
const recorded = {
  input: {
    u: HIDDEN,
    nil: null,
    s: 'a',
    huge: 2 ** 60,
    odd: tag('odd', ''),
    socket: tag('opaque', 'socket '.repeat(20)),
    nan: tag('number', 'NaN'),
    rec: {},
    part: {},
    price: '1.5',
    strange: 1,
  },
  before: { Box: boxes, Note: [{ text: 'a' }] },
  after: { Box: boxes, Note: [{ text: 'b' }], Odd: 3 },
};
const types = { part: '{ a: Int }', price: 'Decimal', strange: 'Strange', since: 'Timestamp = now()', absent: 'Int' };

function adviceOn(line) {
  const [clause, json = '{}'] = line.split(' on ');
  const shape = shapeOf(recorded, { declarations, types, block: 'invariants' });
  const result = judge(clause, { ...recorded, ...JSON.parse(json) }, shape, { functions });
  return `${result.unknownCategory} | ${causeOf(result)} | ${result.suggestion}`;
}

answers(
  'the category, reason and suggestion of an unknown clause',
  adviceOn,
  `
  u → missing_data | a value that it needs arrived redacted | record the real value: isl redacts its own output after checking
  huge > 0 → missing_data | a recorded integer is beyond 2^53, so JSON may have rounded it | record it as {"$isl":"bigint","value":"..."}
  odd → missing_data | a recorded value has an unknown or malformed $isl tag | correct the program that writes the trace
  socket → missing_data | a value that it needs could not be recorded (socket socket socket socket socket socket socket socket socket socket socket soc) | map it to plain data in record()'s options
  absent > 0 → missing_data | input.absent was not recorded | record 'absent', or declare it optional with '?'
  since < now() → missing_data | input.since was left out, and its default is not a constant | record 'since'
  absent > 0 on {"input":{"args":[1]}} → missing_data | the arguments were recorded without their names | name them in order, as in record('Name', fn, { input: ['first', 'second'] })
  result == 1 on {"error":{"code":"NO"}} → missing_data | it reads the result of a call that failed | move the clause to 'post success', or start it with 'success implies'
  strange → evaluation_error | strange is a number, not true or false | compare it with something, as in 'x == 1'
  s → evaluation_error | s is text, not true or false | compare it with something, as in 'x != null'
  nil + 1 > 0 → evaluation_error | '+' does not apply to null and a number | guard the clause, as in 'x != null implies ...'
  s + 1 > 0 → evaluation_error | '+' does not apply to text and a number | nothing is converted: correct the clause, or record the value as its declared type
  nil.a → evaluation_error | nil.a reads a field of null | guard the clause with 'exists' or '!= null', or use '?.'
  s.a → evaluation_error | s.a reads a field of text | correct the clause, or record the value as its declared type
  rec["a"] → missing_data | rec["a"] was not recorded | declare it as a Map, where a key may be absent
  rec == { a: 1 } → missing_data | one of two compared records has a field that the other lacks | compare them field by field, or record both whole
  nan == nan → evaluation_error | both sides are NaN, which equals nothing | find where the NaN comes from
  1 / 0 > 0 → evaluation_error | it divides by zero | guard the clause, as in 'divisor != 0 implies ...'
  [1][1] > 0 → evaluation_error | an index is out of range | guard the clause, as in 'items.length > 0 implies ...'
  min([]) > 0 → evaluation_error | an empty list has no least, greatest or average value | guard the clause, as in 'items.length > 0 implies ...'
  sorted([1, nan]) == [] → evaluation_error | its values have no single order | leave NaN and now() out of what is sorted
  pow(2, 0.5) > 0 → evaluation_error | its exponent or number of places is not a whole number of a workable size | use a whole number up to 1000
  s matches "(" → evaluation_error | its pattern is not a valid regular expression | correct the pattern; the syntax is that of JavaScript
  has_format(s, "iban") → unsupported_expr | its format is not one that can be checked | use a pattern, or one of email, uuid, url, uri, hostname, ipv4, ipv6, ip, date, datetime, iso8601, e164, slug, hex, base64
  never_appears_in(s, "ab") → evaluation_error | the value is so short that it may be part of another word by chance | use a test value of at least 4 characters
  s never_logged → missing_data | nothing was seen to be logged, and a logger may bypass the console | send your logger to logSink() from the recorder, or record a call that logs a line
  now() > s → evaluation_error | a timestamp is not in ISO 8601, and other spellings can mean more than one instant | record it as a Date, or as text like 2026-03-01T10:00:00Z
  now() > 1 → evaluation_error | a number stands where a timestamp or a duration is needed, and its unit is not known | record a Date, or give the unit in the clause, as in 'ttl.seconds'
  now() > "2026-03-01" → evaluation_error | a timestamp has no time zone, so the answer depends on where it was taken | record it with 'Z' or an offset
  now() - "2026-03-01" > 1s → evaluation_error | it subtracts a timestamp with no time zone from one that has one, or the reverse | record both with 'Z' or an offset
  (now() - "2026-03-01T00:00Z") / 1s > 0 → evaluation_error | now() is a span of time, so this has no single value | compare durations directly, as in 'now() - created_at < 30d'
  now() > s on {"startedAt":null} → missing_data | now() needs the times of the call, which were not recorded | add 'startedAt' and 'endedAt' to the trace, in ISO 8601
  s.is_valid → evaluation_error | is_valid needs a declared type, and this value has none | declare its type, with the constraints that make it valid
  part.is_valid → missing_data | the field 'a' was not recorded | record it, or declare it optional with '?'
  price.is_valid → evaluation_error | a Decimal was recorded as text | record a number, or {"$isl":"decimal","value":"..."}
  strange.is_valid → unsupported_expr | 'mni: 0' cannot be checked | correct it, or waive the clause with a reason
  mystery > 0 → evaluation_error | 'mystery' is not declared | correct the clause, or declare what it names
  abslent > 0 → evaluation_error | 'abslent' is not declared | did you mean 'absent'?
  old(result.n) > 0 → evaluation_error | old() reads the state before the call, and this value has no earlier form | write old(Entity.lookup(id).field)
  mystery(s) → unsupported_expr | 'mystery' is not a built-in function | supply 'mystery' through 'functions' in the config, or waive the clause
  nothing() → evaluation_error | the function 'nothing' returned nothing, or a promise | make it return its value at once
  rejects() → evaluation_error | the function 'rejects' returned nothing, or a promise | make it return its value at once
  throws() → evaluation_error | the function 'throws' threw: no | correct the function, or guard the clause
  Gone.count > 0 → missing_data | the Gone rows after the call were not recorded | pass state: () => ({ Gone: rows }) to record()
  old(Gone.count) > 0 → missing_data | the Gone rows before the call were not recorded | pass state: () => ({ Gone: rows }) to record()
  Odd.count > 0 → missing_data | the recorded state of Odd is not a list of rows | record it as { Odd: [row, ...] }
  Box.count > 0 on {"overlapped":true} → missing_data | other calls ran at the same time and may have changed the state | await the calls one at a time; in a test of concurrency, call the function that record() wraps, or leave the test out with --tests
  Box.count > 0 on {"after":null,"stateError":"no database"} → missing_data | the state could not be recorded: no database | correct record()'s state option
  Box.lookup("a").n > 0 → evaluation_error | more than one Box row has the id that it looks up | look up by a unique field, or use 'where'
  Box.lookup(id: "a", n: 1).n > 0 → evaluation_error | more than one Box row matches what it looks up | look up by a unique field, or use 'where'
  Box.n > 0 on {"input":{}} → missing_data | the call does not single out one Box row | say which row is meant, as in Box.lookup(id).field
  Note created → missing_data | a changed Note row cannot be told from a new one | give the entity an 'id', or one [unique] field
  all(Note, x => x.text unchanged) → evaluation_error | old() reads the state before the call, and this value has no earlier form | write old(Entity.lookup(id).field)
`,
);
