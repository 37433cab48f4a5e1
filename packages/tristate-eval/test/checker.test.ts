import { parseSpec } from '@isl-lang/isl-parser';
import { describe, expect, it } from 'vitest';
import { Checker, checkCalls } from '../src/index.js';
import { Expressions } from '../src/internal.js';
import { call, judge, specFor, written } from './helpers.js';
import { HIDDEN, tag, told } from './tables.js';

const specOf = (text, file = 'a.isl') => parseSpec(text, { file }).spec;
function fed(specs, calls, options) {
  const checker = new Checker(specs, options);
  for (const parts of calls) checker.add(call(parts));
  return checker;
}
const many = (length, make) => Array.from({ length }, (_, at) => make(at));

describe('a report', () => {
  it('names and places each clause, in the order of the spec', () => {
    const spec = specOf(`behavior Do {
      input { n: Int }
      output { success: Int }
      errors { NO }
      post { result > 0 }
    }
    entity Box { n: Int }`);
    const clauses = fed(spec, [])
      .summary()
      .tallies.map(({ clause }) => clause);
    const at = (line, column) => ({ sourceLocation: { file: 'a.isl', line, column } });
    const post = { type: 'postcondition', behavior: 'Do', outcome: 'success' };
    expect(clauses).toStrictEqual([
      {
        clauseId: 'Do_pre_2',
        type: 'precondition',
        behavior: 'Do',
        expression: 'input.n: Int',
        derived: true,
        ...at(2, 15),
      },
      { clauseId: 'Do_post_success_3', ...post, expression: 'result: Int', derived: true, ...at(3, 25) },
      {
        clauseId: 'Do_post_failure_4',
        ...post,
        outcome: 'failure',
        expression: 'error.code in [NO]',
        derived: true,
        ...at(4, 7),
      },
      { clauseId: 'Do_post_success_5', ...post, expression: 'result > 0', ...at(5, 14) },
      {
        clauseId: 'Box_entity_inv_7',
        type: 'invariant',
        entity: 'Box',
        expression: 'Box.n: Int',
        derived: true,
        ...at(7, 18),
      },
    ]);
  });

  it('keeps the order of several specs', () => {
    const specs = [specOf('\n\n\n\nbehavior A { input { n: Int } }', 'z.isl'), specOf('behavior B { post { true } }')];
    const { files, tallies } = fed(specs, []).summary();
    expect([files, tallies.map(({ clause }) => clause.behavior)]).toEqual([
      ['z.isl', 'a.isl'],
      ['A', 'B'],
    ]);
  });

  it('counts the calls, and cites the first of each kind', () => {
    const calls = [0, 1, 1, null, 'a', -1, -2].map((result, at) => ({ result, test: `test ${at + 1}` }));
    const [tally] = fed(specOf('behavior Do { post { result != 0 implies result > 0 } }'), calls).summary().tallies;
    expect(tally).toMatchObject({
      ...{ applied: 7, held: 2, unknown: 2, violated: 2, unrecorded: 0 },
      firstHeld: { file: 'calls', position: 2 },
      firstUnknown: { file: 'calls', position: 4, test: 'test 4' },
      firstViolation: { file: 'calls', position: 6, test: 'test 6' },
    });
  });

  it('tells a behavior that was not called from one that did not end that way', () => {
    const spec = 'behavior Do { post failure { true } }\nbehavior Other { post { true } }';
    expect(written(spec, [call()]).map(({ reason }) => reason)).toEqual([
      'no recorded call ended this way',
      'no call of Other was recorded',
    ]);
  });

  it('does not evaluate an informal clause', () => {
    expect(written('behavior Do { post { totals are rounded fairly } }', [call()])).toMatchObject([
      { status: 'not_proven', unknownCategory: 'unsupported_expr' },
    ]);
  });

  it('is refused for a spec with errors, which it lists without the warnings', () => {
    const text = 'behavior A { post { mystery > 0 } }\nbehavior A { }\nbehavior A { }';
    const { diagnostics } = parseSpec(text);
    const [first, second] = diagnostics.filter(({ severity }) => severity === 'error');
    expect(() => checkCalls(text, [])).toThrow(
      new SyntaxError(`2:${first.span.column}: ${first.message}\n3:${second.span.column}: ${second.message}`),
    );
  });

  it('takes a parsed spec', () => {
    expect(checkCalls(specOf('behavior Do { post { true } }'), [call()]).clauses.map(told)).toEqual(['proven']);
  });

  it('reads the same call again after it was changed', () => {
    const checker = new Checker(specOf('behavior Do { input { n: Any } post { n > 0 } }'));
    const reused = call({ input: { n: 1 } });
    checker.add(reused);
    reused.input.n = 0;
    checker.add(reused);
    expect(checker.report().clauses[0].calls).toEqual({ held: 1, violated: 1, unknown: 0 });
  });
});

it.each([
  ['success', undefined, 'proven'],
  ['failure', undefined, 'violated'],
  ['failure', { code: 'A' }, 'proven'],
  ['A', { code: 'A' }, 'proven'],
  ['A', { code: 'B' }, 'violated'],
  ['error == null', undefined, 'proven'],
  ['success', { code: 'A' }, 'violated'],
])('reads %s on the error %j as %s', (clause, error, status) => {
  const spec = `behavior Do { errors { A, B } invariants { ${clause} } }`;
  expect(written(spec, [call({ error })])[0].status).toBe(status);
});

it.each(['failure', 'error', 'any_error'])('applies post %s to every error', (outcome) => {
  expect(judge('false', [{}, { error: { code: 'A' } }], { block: `post ${outcome}` }).calls).toEqual({
    held: 0,
    violated: 1,
    unknown: 0,
  });
});

it.each([
  ['result', { error: { code: 'NO', message: 'bad word' } }, 'violated'],
  ['result', { error: { code: 'NO' } }, 'proven'],
  ['result', { result: 'a word' }, 'violated'],
  ['"other"', { error: { code: 'NO', message: 'bad word' } }, 'proven'],
])('searches %s of %j for a secret', (place, parts, status) => {
  expect(judge(`never_appears_in("word", ${place})`, parts, { block: 'invariants' }).status).toBe(status);
});

it.each([
  ['args: List<Int>, n: Int?', { args: [1] }, 'proven'],
  ['n: Int?', { args: [1], n: null }, 'proven'],
  ['n: Int?', { args: 1 }, 'proven'],
  ['n: Int? = 1', {}, 'violated'],
])('reads the inputs %s from %j', (input, recorded, status) => {
  expect(judge('input.n == null', { input: recorded }, { input }).status).toBe(status);
});

describe('behaviors of one name', () => {
  const specs = ['A', 'B'].map((name) =>
    specOf(`domain ${name} { behavior Do { input { n: Int } post { false } }\ninvariants { false } }`, name),
  );

  it('leave written clauses unknown without a domain, and derived ones out', () => {
    const { clauses } = fed(specs, [{ input: { n: 1 } }]).report();
    const unknown = {
      unknownCategory: 'missing_data',
      reason: 'more than one spec declares this behavior, and the call does not say which it belongs to (1 of 1 call)',
      suggestion: "pass 'domain' to record()",
    };
    expect(clauses).toMatchObject([unknown, unknown, unknown, unknown]);
  });

  it('check the state of an undeclared call against its own domain', () => {
    const { clauses } = fed(specs, [{ behavior: 'Other', domain: 'B', after: {} }]).report();
    expect(clauses.map(({ status }) => status)).toEqual(['not_proven', 'not_proven', 'not_proven', 'violated']);
  });

  it('are both checked in a domain that two specs share', () => {
    const shared = ['a', 'b'].map((file) => specOf('domain A { behavior Do { post { false } } }', file));
    expect(
      fed(shared, [{ domain: 'A' }])
        .report()
        .clauses.map(told),
    ).toEqual(['{}', '{}']);
  });

  it('are one where they come from the same place', () => {
    const twice = many(2, () => specOf('behavior Do { post { true } }\ninvariants { true }'));
    const { clauses } = fed(twice, [{}, { behavior: 'Other', after: {} }]).report();
    expect(clauses.map(({ reason }) => reason)).toEqual(['held on 1 call', 'held on 2 calls']);
  });
});

describe('calls that no spec declares', () => {
  const spec = specOf('domain Shop { behavior Transfer { } }');

  it('are counted by name, with the closest declared one', () => {
    const calls = [
      { behavior: 'Transfer' },
      { behavior: 'Transfr' },
      { behavior: 'Transfr' },
      { behavior: 'Transfer', domain: 'Shp' },
    ];
    expect(fed(spec, calls).summary().strays).toEqual([
      { name: 'Transfr', count: 2, closest: 'Transfer' },
      { name: 'Shp.Transfer', count: 1, closest: 'Shop.Transfer' },
    ]);
  });

  it('are tracked up to 100 names', () => {
    const { strays } = fed(spec, [...many(101, (at) => ({ behavior: `B${at}` })), { behavior: 'B0' }]).summary();
    expect([strays.length, strays[0].count]).toEqual([100, 2]);
  });
});

describe('secrets in a summary', () => {
  const input = { password: 'zebra-crossing' };
  const plain = specOf('behavior Do { post { true } }');

  it.each([
    ['a spec marks a field', 'behavior Do { input { x: String [secret] } }', {}, '[REDACTED]'],
    ['a spec marks a result', 'behavior Do { output { success: String [secret] } }', {}, '[REDACTED]'],
    [
      'a spec marks both',
      'behavior Do { input { x: String [secret] } output { success: String [secret] } }',
      {},
      '[REDACTED]',
    ],
    ['the caller asks', 'behavior Do { }', { learnsSecrets: true }, '[REDACTED]'],
    ['nothing asks for it', 'behavior Do { }', {}, 'zebra-crossing'],
  ])('are learned from every call, or not, when %s', (_, text, options, shown) => {
    expect(fed(specOf(text), [{ input }], options).redactor.text('zebra-crossing')).toBe(shown);
  });

  it.each([
    ['an unknown', 'behavior Do { post { input.absent } }'],
    ['a violation', 'behavior Do { output { success: Int } }'],
  ])('are learned from the call that %s cites', (_, text) => {
    const checker = new Checker(specOf(text));
    checker.add(call({ after: { Row: [input] }, test: 'tries zebra-crossing' }), {
      file: 'zebra-crossing',
      position: 1,
    });
    expect(checker.report().clauses).toMatchObject([{ test: 'tries [REDACTED]', traceId: '[REDACTED]~1:1' }]);
  });

  it('are hidden in the names of undeclared behaviors, and not of declared ones', () => {
    const calls = [
      { input: { password: 'Transfer' }, behavior: 'Transfer', logs: ['a'] },
      { input, behavior: 'zebra-crossing', logs: ['a'] },
    ];
    const summary = fed(specOf('behavior Transfer { }'), calls, { learnsSecrets: true }).summary();
    expect(summary).toMatchObject({ loggingBehaviors: ['Transfer', '[REDACTED]'], strays: [{ name: '[REDACTED]' }] });
  });

  it('are hidden in what a function throws', () => {
    const functions = {
      parse: (text) => {
        throw new Error(`bad ${text}`);
      },
    };
    expect(judge('parse(input.password)', { input }, {}, { functions }).reason).toBe(
      "the function 'parse' threw: bad [REDACTED] (1 of 1 call)",
    );
  });

  it('include personal data unless that is turned off', () => {
    expect(
      [{}, { redactPii: false }].map((options) => fed(plain, [], options).redactor.text('ann@example.com')),
    ).toEqual(['[REDACTED]', 'ann@example.com']);
  });
});

describe('an empty log', () => {
  const shape = { input: 'word: Any, n: Any' };
  const silent = (n) => ({ input: { word: 'word', n }, logs: [] });
  const logging = { ...silent(1), logs: ['a line'] };

  it.each([
    [[silent(1), silent(1), logging], { held: 3, violated: 0, unknown: 0 }],
    [[silent(1), silent(1)], { held: 0, violated: 0, unknown: 2 }],
    [[silent(null), logging], { held: 1, violated: 0, unknown: 1 }],
    [[silent(1), { ...logging, behavior: 'Other' }], { held: 0, violated: 0, unknown: 1 }],
  ])('counts beside a call of the same behavior that logged: %j', (calls, counts) => {
    expect(judge('word never_logged and n > 0', calls, shape).calls).toEqual(counts);
  });
});

describe('violationsOf', () => {
  const spec = specOf('domain A { behavior Do { input { n: Any } post { n > 0 } } }');

  it.each([
    [{ input: { n: 0 } }, ['Do_post_success_1']],
    [{ input: { n: 1 } }, []],
    [{ input: {} }, []],
    [{ input: { n: 0 }, behavior: 'Other' }, []],
    [{ input: { n: 0 }, domain: 'B' }, []],
  ])('lists what %j violates, and counts nothing', (parts, ids) => {
    const checker = new Checker(spec);
    expect(checker.violationsOf(call(parts)).map(({ clauseId }) => clauseId)).toEqual(ids);
    expect(checker.summary().tallies[0].applied).toBe(0);
  });
});

describe('a call that is changed and handed in again', () => {
  const spec = specOf(
    'entity P { id: Any }\nbehavior Do { input { n: Any } post { all([1, 2, 3, n], k => P.exists(k)) } }',
  );
  const { bound } = spec.clauses[0];
  const [checker, expressions] = [new Checker(spec), new Expressions([spec])];

  it.each([
    ['violationsOf', (parts) => checker.violationsOf(parts).length === 0],
    ['evaluate', (parts) => expressions.evaluate(bound, parts).value],
    ['explain', (parts) => expressions.explain(bound, parts).k === undefined],
  ])('is read anew by %s', (_, holds) => {
    const reused = call({ input: { n: 4 }, after: { P: many(40, (id) => ({ id })) } });
    const first = holds(reused);
    reused.after.P[4] = { id: 50 };
    const second = holds(reused);
    reused.input.n = 50;
    expect([first, second, holds(reused)]).toEqual([true, false, true]);
  });
});

describe('Expressions', () => {
  function evaluate(expression, input = {}, functions = undefined) {
    const { spec } = parseSpec(specFor(expression, { input: 'x: Any' }), { functions: Object.keys(functions ?? {}) });
    return new Expressions([spec], functions).evaluate(spec.clauses[0].bound, call({ input }));
  }

  it.each([
    [tag('bigint', '9007199254740993'), 9007199254740993n],
    [tag('decimal', '0.50000000000000000001'), 0.5],
    [tag('number', '-Infinity'), -Infinity],
    [tag('date', '2026-03-01T10:00:00Z'), new Date('2026-03-01T10:00:00Z')],
    [tag('map', [[tag('bigint', '1'), tag('bigint', '2')]]), new Map([[1, 2]])],
    [{ a: [tag('bigint', '1'), null] }, { a: [1, null] }],
  ])('gives %j as a plain value', (x, value) => expect(evaluate('x', { x })).toStrictEqual({ value }));

  it('gives a duration in milliseconds, and a pattern as a RegExp', () => {
    expect(evaluate('[2s, /a/i]')).toEqual({ value: [2000, /a/i] });
  });

  it.each(['0 * -1', '0 * -0.5', '0 / -1', '-4 % 2', '-5 / x'])('gives no negative zero for %s', (expression) => {
    expect(evaluate(expression, { x: tag('number', 'Infinity') })).toEqual({ value: 0 });
  });

  it('says why a value, or a part of one, is unknown', () => {
    expect(evaluate('x', { x: [1, HIDDEN] })).toEqual({ unknown: 'a value that it needs arrived redacted' });
    const x = [];
    x.push(x);
    expect(evaluate('x', { x })).toEqual({ unknown: 'it is too large to evaluate' });
  });

  it('calls the functions that it is given', () => {
    expect(evaluate('next(x)', { x: 1 }, { next: (n) => n + 1 })).toEqual({ value: 2 });
  });

  it('evaluates a constraint on its subject', () => {
    const spec = specOf('behavior Do { input { x: Duration { min: 1m } } }');
    const [{ check }] = spec.behaviors[0].input.fields.get('x').type.constraints;
    const expressions = new Expressions([spec]);
    expect(['90s', '30s'].map((x) => expressions.evaluate(check, call(), x))).toEqual([
      { value: true },
      { value: false },
    ]);
  });

  it('explains a false condition without its secrets', () => {
    const spec = specOf('behavior Do { input { a: Int [secret], b: Any } post { between(a, len(b), 9) } }');
    const parts = call({ input: { a: 14, b: 'abc' } });
    expect(new Expressions([spec]).explain(spec.clauses[0].bound, parts)).toEqual({ a: HIDDEN, 'len(b)': 3 });
  });

  it('does not take an error of the caller for an unknown value', () => {
    const input = {
      get x() {
        throw new TypeError('broken');
      },
    };
    expect(() => evaluate('x', input)).toThrow('broken');
    expect(() => fed(specOf(specFor('input.x')), [{ input }])).toThrow('broken');
  });
});

describe('a clause that is allowed no time', () => {
  const options = { timeoutPerClause: 0, functions: { id: (x) => x } };
  const xs = many(250, (at) => at);
  const rows = xs.map((id) => ({ id, n: id }));
  const parts = {
    input: {
      xs,
      rows,
      rec: { ...xs },
      map: tag(
        'map',
        xs.map((x) => [x, x]),
      ),
      lists: xs.map((x) => [x]),
      text: 'a'.repeat(2000),
    },
    before: { Box: rows.slice(0, 30) },
    after: { Box: rows.slice(0, 30) },
  };
  const shape = {
    declarations: 'entity Box { id: Int, n: Int }',
    input: 'xs: Any, rows: List<Box>, rec: Any, map: Any, lists: Any, text: Any',
  };

  it.each([
    'all(xs, y => true)',
    'sum(xs) > 0',
    '0 in xs',
    'xs == xs',
    'rec == rec',
    'input.map == input.map',
    'input.map[0] == 0',
    'rows.n != null',
    'id(true)',
    'text matches "a*"',
    'never_appears_in("word", xs)',
    'all([1, 2, 3, 4, 5, 6, 7, 8], k => Box.lookup(k) != null)',
    'all([1, 2, 3, 4, 5, 6, 7, 8], k => Box.exists(k))',
    'no Box created',
  ])('is stopped when it repeats %s', (claim) => {
    expect(judge(`all(xs, x => ${claim})`, parts, shape, options)).toMatchObject({
      unknownCategory: 'timeout',
      reason: 'it took longer than 0 ms on one call (1 of 1 call)',
      suggestion: "simplify its pattern or its nested quantifiers, or raise 'timeoutPerClause'",
    });
  });

  it.each([
    'all(Box, b => Box.exists(n: b.n ?? 1))',
    'all(Box, b => Box.lookup(b.id) != null)',
    'distinct(Box.map(b => b.id)).length == 300',
    'is_unique(input.names)',
  ])('still decides %s, whose work grows only with the number of rows', (clause) => {
    const Box = many(300, (id) => ({ id, n: id || null }));
    const large = { input: { names: Box.map(({ id }) => `name ${id}`) }, after: { Box } };
    expect(judge(clause, large, { declarations: shape.declarations }, options).status).toBe('proven');
  });

  it('is decided when it is given time', () => {
    expect(judge('all(xs, x => id(true))', parts, shape, { functions: options.functions }).status).toBe('proven');
  });

  it('is still decided on a small call, until it has run out of time 20 times', () => {
    const slow = { input: { xs } };
    const heldAfter = (count) =>
      judge('all(input.xs, x => id(true))', [...many(count, () => slow), { input: { xs: [1] } }], {}, options).calls
        .held;
    expect([heldAfter(19), heldAfter(20)]).toEqual([1, 0]);
  });
});

it('says that a value is too deep', () => {
  const x = [];
  x.push(x);
  const checker = new Checker(specOf('behavior Do { post { logs == logs } }'));
  checker.add(call({ logs: x }));
  expect(checker.report().clauses).toMatchObject([
    {
      unknownCategory: 'evaluation_error',
      reason: 'a value nests too deeply, or grows too large, to be evaluated (1 of 1 call)',
      suggestion: 'record less of it, or simplify the clause',
    },
  ]);
});

it('reports a violation whose values are too deep to show', () => {
  const logs = [];
  logs.push(logs);
  expect(told(judge('logs == null', { logs }))).toBe('{}');
});

it('lets a function replace the built-in of its name', () => {
  expect(judge('abs(1) == 2', {}, {}, { functions: { abs: () => 2 } }).status).toBe('proven');
});

it('finds a row by a timestamp in another zone', () => {
  const after = { Slot: [{ id: '2026-03-01T11:00:00+01:00' }] };
  const shape = { declarations: 'entity Slot { id: Timestamp }' };
  expect(judge('Slot.lookup("2026-03-01T10:00:00Z") != null', { after }, shape).status).toBe('proven');
});

it('checks an imported behavior under the name of either domain', () => {
  const read = () => 'domain B { behavior Do { post { true } } }';
  const { spec } = parseSpec('domain A { import "./b" }', { file: 'a.isl', read });
  expect(fed(spec, [{ domain: 'A' }, { domain: 'B' }]).report().clauses[0].reason).toBe('held on 2 calls');
});
