import { expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, judge, written } from './helpers.js';
import { answers, HIDDEN, tag, told, valuesOn } from './tables.js';

/** Reads a call in short: keys need no quotes, `'` is a quote, and `?` a redacted value. */
const parse = (text) =>
  JSON.parse(
    text
      .replaceAll("'", '"')
      .replace(/([$\w]+):/g, '"$1":')
      .replaceAll('?', JSON.stringify(HIDDEN)),
  );

const declarations = `entity Box { id: Int, n: Int, tag: String? [unique] }
  entity Note { text: String }
  entity User { id: String, n: Int, category: String }`;

function valueOn(line, shape) {
  const [expression, text] = line.split(' on ');
  return valuesOn(parse(`{${text}}`), { declarations, block: 'invariants', ...shape })(expression);
}

answers(
  'recorded state',
  valueOn,
  `
  Box on after: {Box: {$isl: 'map', value: [[1, {id: 1}]]}} → [{"id":1}]
  Box on after: {Box: {$isl: 'set', value: [{id: 1}]}} → [{"id":1}]
  Box on after: {$isl: 'object', value: [['Box', [{id: 1}]]]} → [{"id":1}]
  Box on after: {Box: ?} → unknown: a value that it needs arrived redacted
  Box on after: {$isl: 'redacted', Box: []} → unknown: a value that it needs arrived redacted
  old(Box) on before: {Box: []}, after: {Box: []}, overlapped: true → unknown: other calls ran at the same time and may have changed the state
  all(Box, b => b.n unchanged) on after: {Box: [{id: 1, n: 1}]} → unknown: the Box rows before the call were not recorded
  Box.map(b => old(b)) on before: {Box: [{id: 1, n: 0}]}, after: {Box: [{id: 1, n: 1}, {id: 2}]} → [{"id":1,"n":0},null]
  all(Box, b => old(b) == null) on before: {Box: []}, after: {Box: [{n: 1}]} → unknown: Box.id was not recorded
  all(Box, b => b != null) on after: {Box: ['[REDACTED]']} → unknown: a value that it needs arrived redacted
`,
);

answers(
  'queries',
  valueOn,
  `
  [Box.exists(), Box.count(), Box.where()] on after: {Box: [{id: 1}]} → [true,1,[{"id":1}]]
  [Box.exists(), Box.count(), Box.where()] on after: {Box: []} → [false,0,[]]
  [Box.exists(n: 1), Box.count(n: 1), Box.where(n: 1)] on after: {Box: [{id: 1, n: 1}, {id: 2, n: 2}]} → [true,1,[{"id":1,"n":1}]]
  [Box.lookup(id: 1, n: 2), Box.lookup(id: 1, n: 3)] on after: {Box: [{id: 1, n: 1}, {id: 1, n: 2}]} → [{"id":1,"n":2},null]
  Box.exists(1) on after: {Box: [?, {id: 1}]} → true
  Box.exists(2) on after: {Box: [?, {id: 1}]} → unknown: a value that it needs arrived redacted
  Box.count(n: 1) on after: {Box: [{n: 1}, {id: 1}]} → unknown: Box.n was not recorded
  Box.exists(k) on input: {k: ?}, after: {Box: []} → unknown: a value that it needs arrived redacted
  Box.lookup(k) on input: {k: ?}, after: {Box: []} → unknown: a value that it needs arrived redacted
  Box.lookup(1) on after: {} → unknown: the Box rows after the call were not recorded
  Box.lookup(1) on after: {Box: [{id: 1}, ?]} → unknown: a value that it needs arrived redacted
  User.lookup("a") on after: {User: [{id: '[REDACTED]'}]} → unknown: a value that it needs arrived redacted
  User.lookup("a") on after: {User: [{$isl: 'redacted', id: 'b'}]} → unknown: a value that it needs arrived redacted
  User.lookup("a") on after: {User: [{id: 1}]} → unknown: comparing does not apply to a number and text
  User.lookup("a") on after: {User: [null]} → unknown: User.id reads a field of null
  User.lookup(k) on input: {k: 1}, after: {User: [{id: 'a'}]} → unknown: comparing does not apply to text and a number
  Box.lookup(k) on input: {k: 'a'}, after: {Box: [{id: 1}]} → unknown: comparing does not apply to a number and text
  User.lookup(category: "a") on after: {User: [?]} → unknown: a value that it needs arrived redacted
`,
);

answers(
  'created',
  valueOn,
  `
  Box created on before: {Box: [{id: 1}]}, after: {Box: [{id: 1}]} → false
  Box created on before: {Box: [{id: 1}]}, after: {Box: [{id: 2}]} → true
  Box created on before: {Box: [?]}, after: {Box: [?, ?]} → true
  Box created on before: {Box: [?]}, after: {Box: [{id: 2}]} → unknown: a value that it needs arrived redacted
  Box created on after: {Box: []} → unknown: the Box rows before the call were not recorded
  Box created on before: {Box: []} → unknown: the Box rows after the call were not recorded
  Box created on before: {Box: []}, after: {Box: [{id: 1}]}, overlapped: true → unknown: other calls ran at the same time and may have changed the state
  Note created on before: {Note: [{text: 'a'}]}, after: {Note: [{text: 'a'}]} → false
  Note created on before: {Note: [{text: 'a'}]}, after: {Note: [{text: 'a'}, {text: 'a'}]} → true
  Note created on before: {Note: [?]}, after: {Note: [{text: 'a'}]} → unknown: a changed Note row cannot be told from a new one
  Note.created(text: "a") on before: {Note: []}, after: {Note: [{text: 'a'}]} → true
  Note.created(text: "b") on before: {Note: []}, after: {Note: [{text: 'a'}]} → false
  Note.created(text: "a") on before: {Note: [{text: 'a'}]}, after: {Note: [{text: 'a'}, {text: 'a'}]} → unknown: a changed Note row cannot be told from a new one
`,
);

const TWO = "after: {Box: [{id: 1, n: 10, tag: 'x'}, {id: 2, n: 20}]}";

answers(
  'the row of a bare field',
  (text) => valueOn(`Box.n on ${TWO}, ${text}`),
  `
  input: {id: 2} → 20
  input: {box_id: 2} → 20
  input: {boxId: 2} → 20
  input: {ids: [2]} → 20
  input: {boxIds: [2]} → 20
  input: {deep: {id: 2}} → 20
  input: {name: 'x'} → 10
  input: {id: 1, name: 'x'} → 10
  result: 2 → 20
  input: {amount: 2} → unknown: the call does not single out one Box row
  input: {paid: 2} → unknown: the call does not single out one Box row
  input: {idle: 2} → unknown: the call does not single out one Box row
  input: {Idle: 2} → unknown: the call does not single out one Box row
  input: {n: 20} → unknown: the call does not single out one Box row
  input: {id: null} → unknown: the call does not single out one Box row
  input: {id: 2, other: ?} → unknown: the call does not single out one Box row
  input: {id: 2}, after: {Box: [{id: 2, n: 20}, ?]} → unknown: a value that it needs arrived redacted
  input: {tag: 7}, after: {Box: [{id: 1, n: 10, tag: 7}, {id: 2, n: 20}]} → 10
  after: {Box: [{id: 2, n: 20}]} → 20
  after: {Box: []} → unknown: the call does not single out one Box row
  after: {} → unknown: the Box rows after the call were not recorded
`,
);

answers(
  'the row of a bare field, where the result is one',
  (line) => valueOn(line, { result: 'Box' }),
  `
  Box.n on result: {id: 1, n: 5} → 5
  Box.n on result: null, after: {Box: [{id: 2, n: 20}]} → 20
  Box.n on result: {id: 1, n: 5}, error: {code: 'NO'}, after: {Box: [{id: 2, n: 20}]} → 20
  old(Box.n) on result: {id: 1, n: 5}, before: {Box: [{id: 1, n: 4}, {id: 2, n: 20}]} → 4
  old(Box.n) on result: {id: 1, n: 5}, before: {Box: [{id: 2, n: 20}]} → unknown: Box.n reads a field of null
`,
);

it.each([
  ['numbers', (id) => id, [3, 4, 5, 6, 99], 'proven'],
  ['numbers, asked for text', (id) => id, [3, 4, 5, 6, 'a'], 'not_proven'],
  ['numbers, asked for a list', (id) => id, [3, 4, 5, 6, []], 'not_proven'],
  ['numbers and a text', (id) => (id === 39 ? 'a' : id), [3, 4, 5, 6, 99], 'not_proven'],
  ['numbers and a hidden one', (id) => (id === 39 ? HIDDEN : id), [3, 4, 5, 6, 99], 'not_proven'],
  ['a hidden one and numbers', (id) => (id === 0 ? HIDDEN : id), [3, 4, 5, 6, 99], 'not_proven'],
  ['numbers and null', (id) => (id === 0 ? null : id), [3, 4, 5, 6, null], 'violated'],
])('looks up many keys in a large table of %s', (_, idOf, keys, status) => {
  const parts = { input: { keys }, after: { Box: Array.from({ length: 40 }, (_, id) => ({ id: idOf(id) })) } };
  expect(judge('count(input.keys, k => Box.exists(k)) == 4', parts, { declarations }).status).toBe(status);
});

it('counts every row with a key in a large table', () => {
  const after = { Box: Array.from({ length: 40 }, (_, id) => ({ id, n: id % 4 })) };
  const clause = 'all([0, 1, 2, 3, 0], k => Box.count(n: k) == 10 and Box.count(id: k) == 1) and Box.count() == 40';
  expect(judge(clause, { after }, { declarations }).status).toBe('proven');
});

const lastOf = (spec, text) => told(checkCalls(spec, [call(parse(`{${text}}`))]).clauses.at(-1));
const promised = (fields, expression) => (text) => {
  const spec = `enum Phase { NEW = 1, OPEN = 2, DONE = 3, LOST = 4 }\nentity Row { ${fields} }\nbehavior Do { }`;
  const parts = parse(`{${text.replace(/(before|after): (\[.*?\])/g, '$1: {Row: $2}')}}`);
  return told(checkCalls(spec, [call(parts)]).clauses.find((clause) => clause.expression === expression));
};

answers(
  'the type of a field',
  promised('x: Int { min: 0 }', 'Row.x: Int { min: 0 }'),
  `
  after: [] → left out
  after: [{x: 1}, {x: 2}] → proven
  after: [{x: 1}, {x: -1}, {x: -2}] → {"at":"Row.x","expected":"min: 0","found":-1}
  after: [{}] → left out
  after: [{}, {x: ?}] → unknown: a value that it needs arrived redacted
  after: [{x: ?}, {}] → unknown: a value that it needs arrived redacted
  after: [{x: ?}, {x: 1}] → unknown: a value that it needs arrived redacted
  after: [{x: ?}, {x: -1}] → {"at":"Row.x","expected":"min: 0","found":-1}
  after: [{x: -1}], overlapped: true → {"at":"Row.x","expected":"min: 0","found":-1}
  after: {Row: 1} → unknown: the recorded state of Row is not a list of rows
  after: [1] → unknown: Row.x reads a field of a number
`,
);

answers(
  'a unique field',
  promised('x: String [unique]', 'Row.x is unique'),
  `
  after: [] → left out
  after: [{x: 'a'}, {x: 'b'}] → proven
  after: [{x: 'b'}, {x: 'a'}, {x: 'a'}] → {"repeated":"a"}
  after: [{x: null}, {x: null}, {x: 'a'}] → proven
  after: [{}, {}] → left out
  after: [{x: true}, {x: true}] → {"repeated":true}
  after: [{x: 1}, {x: '1'}] → unknown: comparing does not apply to text and a number
`,
);

answers(
  'an optional unique secret',
  promised('x: Int? [unique, secret]', 'Row.x is unique'),
  `
  after: [{}, {}, {x: 1}] → proven
  after: [{x: 1}, {x: 1}] → {"repeated":{"$isl":"redacted"}}
`,
);

answers(
  'an immutable field',
  promised('id: Int, x: Int [immutable]', 'Row.x is immutable'),
  `
  before: [{id: 1, x: 1}], after: [{id: 2, x: 2}, {id: 1, x: 1}] → proven
  before: [{id: 1, x: 1}, {id: 2, x: 1}], after: [{id: 1, x: 2}, {id: 2, x: 3}] → {"before":1,"after":2,"Row":{"id":1,"x":2}}
  before: [{id: 1, x: 1}, {id: 2, x: 1}], after: [{id: 1, x: 1}, {id: 2, x: 3}] → {"before":1,"after":3,"Row":{"id":2,"x":3}}
  before: [{id: 1, x: 1}], after: [{id: 2, x: 2}] → left out
  before: [], after: [?] → left out
  before: [{id: 1, x: ?}], after: [{id: 1, x: 1}] → unknown: a value that it needs arrived redacted
  before: [{id: 1, x: 1}], after: [{id: 1, x: ?}] → unknown: a value that it needs arrived redacted
  before: [{id: 1, x: 1}], after: [{id: 1}] → left out
  before: [?], after: [{id: 1, x: 1}] → unknown: a value that it needs arrived redacted
  before: {Row: 1}, after: [{id: 1, x: 1}] → unknown: the recorded state of Row is not a list of rows
  after: [{id: 1, x: 1}] → left out
  before: [{id: 1, x: 1}], after: [{id: 1, x: 1}], overlapped: true → unknown: other calls ran at the same time and may have changed the state
`,
);

answers(
  'an immutable secret',
  promised('id: Int, x: Int [immutable, secret]', 'Row.x is immutable'),
  `
  before: [{id: 1, x: 2}], after: [{id: 1, x: 3}] → {"before":{"$isl":"redacted"},"after":{"$isl":"redacted"},"Row":{"id":1,"x":{"$isl":"redacted"}}}
`,
);

answers(
  'an immutable identity',
  promised('id: Int [immutable]', 'Row.id is immutable'),
  `
  before: [{id: 1}], after: [{id: 1}] → left out
`,
);

const stepOf = (fields, expression) => (line) => {
  const [from, to] = line.split(' to ');
  return promised(fields, expression)(`before: [{id: 1, status: ${from}}], after: [{id: 1, status: ${to}}]`);
};

answers(
  'a lifecycle',
  stepOf('id: Int, status: Phase?  lifecycle { NEW -> OPEN -> DONE\n * -> LOST }', 'Row.status follows its lifecycle'),
  `
  1 to 2 → proven
  'OPEN' to 'DONE' → proven
  3 to 4 → proven
  1 to 3 → {"before":1,"after":3,"Row":{"id":1,"status":3}}
  4 to 1 → {"before":4,"after":1,"Row":{"id":1,"status":1}}
  null to 3 → proven
  1 to null → {"before":1,"after":null,"Row":{"id":1,"status":null}}
  ? to 4 → unknown: a value that it needs arrived redacted
  null to ? → unknown: a value that it needs arrived redacted
`,
);

answers(
  'a lifecycle of text',
  stepOf('id: Int, status: String  lifecycle { A -> B }', 'Row.status follows its lifecycle'),
  `
  'A' to 'B' → proven
  'B' to 'A' → {"before":"B","after":"A","Row":{"id":1,"status":"A"}}
`,
);

it('leaves a lifecycle unproven if no field holds it', () => {
  const clausesOn = (Row) =>
    checkCalls('entity Row { x: Any  lifecycle { A -> B } }', [call({ after: { Row } })]).clauses;
  expect(clausesOn([])).toEqual([]);
  expect(clausesOn([{}])).toMatchObject([
    {
      expression: 'Row follows its lifecycle',
      reason: 'no field of Row is known to hold its lifecycle (1 of 1 call)',
      suggestion: "name the field, as in 'lifecycle status { ... }'",
    },
  ]);
});

it.each([
  ['unique', { after: { Row: [{}] } }],
  ['unique', { after: { Row: [{ x: 1 }, {}] } }],
  ['immutable', { before: { Row: [{ id: 1 }] }, after: { Row: [{ id: 1 }] } }],
])('does not prove a field %s past a call that left it out', (flag, lacking) => {
  const state = { Row: [{ id: 1, x: 1 }] };
  const { clauses } = checkCalls(`entity Row { id: Any, x: Any [${flag}] }`, [
    call({ before: state, after: state }),
    call(lacking),
  ]);
  expect(clauses).toMatchObject([
    {
      unknownCategory: 'missing_data',
      reason: 'Row.x was not recorded (1 of 2 calls)',
      suggestion: 'record it in every row',
    },
  ]);
});

answers(
  'the invariant of a type',
  (line) => {
    const [body, text] = line.split(' on ');
    const spec = `type Pos { n: Int  invariants { n > 0 } }
    type Chain { pos: Pos?, next: Chain? }
    entity Holder { pos: Pos }
    entity Other { n: Int }
    entity Child extends Other { }
    behavior Do { ${body} }`;
    return told(written(spec, [call(parse(`{${text}}`))])[0]);
  },
  `
  output: Pos on result: {n: 1} → proven
  output: Pos? on result: {n: 0} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Pos? on result: null → unknown: no recorded Pos put it to the test
  output: List<Pos> on result: [{n: 1}, {n: 0}, {n: -1}] → {"left":0,"right":0,"Pos":{"n":0}}
  output: List<Pos> { min_length: 1 } on result: [{n: 0}] → {"left":0,"right":0,"Pos":{"n":0}}
  output: List<Pos> on result: 'ab' → unknown: no recorded Pos put it to the test
  output: List<Pos> on result: [{n: 1}, ?] → unknown: a value that it needs arrived redacted
  output: Map<String, Pos> on result: {a: {n: 0}} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Map<String, Pos> on result: 1 → unknown: no recorded Pos put it to the test
  output: Pos | Int on result: {n: 0} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Pos | Int on result: 0 → unknown: no recorded Pos put it to the test
  output: Pos | { m: Int } on result: {m: 0} → unknown: no recorded Pos put it to the test
  output: Pos | Int on result: {n: ?} → unknown: a value that it needs arrived redacted
  output: Chain on result: {next: {next: {pos: {n: 0}}}} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Chain on result: {pos: {n: 1}} → proven
  output: Chain on result: {pos: {n: 1}, next: ?} → unknown: a value that it needs arrived redacted
  output: { a: Pos, b: Int } on result: {a: {n: 1}, b: ?} → proven
  input { a: Pos } on input: {a: {n: 0}} → {"left":0,"right":0,"Pos":{"n":0}}
  input { a: Pos } on input: {a: {n: 0}}, error: {code: 'NO'} → unknown: no recorded Pos put it to the test
  output: Int on after: {Holder: [{pos: {n: 0}}]} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Int on after: {Holder: [{pos: {n: 1}}], Other: ?} → proven
  output: Pos on result: {n: 1}, after: {Holder: ?} → unknown: a value that it needs arrived redacted
  output: List<Pos> { min_length: 2 } on result: [{n: 0}] → {"left":0,"right":0,"Pos":{"n":0}}
  output: Int | { a: Pos, b: Int } on result: {a: {n: 1}, b: ?} → unknown: a value that it needs arrived redacted
  output: Int on behavior: 'Other', after: {Holder: [{pos: {n: 0}}]} → {"left":0,"right":0,"Pos":{"n":0}}
  output: Int on after: {Child: [{n: 1}]} → unknown: no recorded Pos put it to the test
  output: List<Pos>? on result: [{n: 0}, {}] → {"left":0,"right":0,"Pos":{"n":0}}
`,
);

answers(
  'the invariant of an entity',
  (text) =>
    told(
      written(
        'entity Box { n: Int  invariants { n > 0 and Box.count > 0 } }\nbehavior Do { input { box: Box } output: Box }',
        [{ ...call(), result: undefined, ...parse(`{${text}}`) }],
      )[0],
    ),
  `
  input: {box: {n: 0}}, after: {Box: [{n: 1}]} → proven
  after: {Box: [{n: 1}]}, overlapped: true → proven
`,
);

answers(
  'the invariant of a domain',
  (text) => lastOf('entity Box { n: Any }\nbehavior Do { }\ninvariants { Box.n > 0 }', text),
  `
  after: {Box: [{n: 1}]}, overlapped: true → proven
  after: {Box: [{n: 0}]}, behavior: 'Other' → {"left":0,"right":0}
  overlapped: true → unknown: its guard was never true, or its collection always empty, in 1 call
  behavior: 'Other' → unknown: its guard was never true, or its collection always empty, in 1 call
  behavior: 'Do' → unknown: the Box rows after the call were not recorded
`,
);

answers(
  'old() in the invariant of a domain',
  (text) => lastOf('entity Box { n: Any }\nbehavior Do { }\ninvariants { old(Box.count) == 0 }', text),
  `
  before: {Box: []}, after: {Box: []} → proven
  before: {Box: []}, after: {Box: []}, overlapped: true → unknown: other calls ran at the same time and may have changed the state
`,
);

it('inherits a lifecycle', () => {
  const spec = 'entity A { id: Int, status: Any  lifecycle { X -> Y } }\nentity B extends A { }';
  const state = (status) => ({
    B: [
      tag('object', [
        ['id', 1],
        ['status', status],
      ]),
    ],
  });
  const { clauses } = checkCalls(spec, [call({ before: state('Y'), after: state('X') })]);
  expect(clauses.filter(({ status }) => status === 'violated')).toMatchObject([
    { expression: 'B.status follows its lifecycle' },
  ]);
});

it.each([[[{ x: 1 }, {}]], [[{}, { x: 1 }]]])('does not prove a constraint past the rows %j', (Row) => {
  const calls = [call({ after: { Row: [{ x: 1 }] } }), call({ after: { Row } })];
  expect(checkCalls('entity Row { x: Int { min: 0 } }', calls).clauses.map(told)).toEqual([
    'unknown: Row.x was not recorded (1 of 2 calls)',
  ]);
});

it('does not pair the rows of an entity without an identity', () => {
  const state = { Row: [{ x: 1 }] };
  expect(
    checkCalls('entity Row { x: Any [immutable] }', [call({ before: state, after: state })]).clauses,
  ).toMatchObject([
    {
      reason: 'the rows of Row cannot be told apart (1 of 1 call)',
      suggestion: "give the entity an 'id', or one [unique] field",
    },
  ]);
});

it('promises nothing with an empty lifecycle', () => {
  expect(
    checkCalls('entity Row { status: Any  lifecycle { } }\nbehavior Do { }', [call({ after: { Row: [{}] } })]),
  ).toEqual({ clauses: [], warnings: [] });
});
