import { parseSpec } from '@isl-lang/isl-parser';
import { describe, expect, it } from 'vitest';
import { Checker, checkCalls } from '../src/index.js';
import { call, judge, written } from './helpers.js';

const withN = (...ns) => ns.map((n) => ({ result: { n } }));

describe('over many calls', () => {
  it('lets one false win, and cites it', () => {
    expect(judge('result.n > 0', [...withN(1, null), { result: { n: -1 }, test: 'the third' }])).toMatchObject({
      status: 'violated',
      belnap: 'F',
      reason: 'violated by 1 of 3 calls',
      traceId: 'calls:3',
      test: 'the third',
      counterexample: { result: { n: -1 }, values: { left: -1, right: 0 }, confirmed: true },
    });
  });

  it('lets one unknown keep a clause open', () => {
    expect(judge('result.n > 0', withN(1, null)).status).toBe('not_proven');
    expect(judge('result.n > 0', withN(1, 2))).toMatchObject({
      status: 'proven',
      basis: 'observed',
      reason: 'held on 2 calls',
    });
  });

  it('matches outcomes', () => {
    const spec = `behavior Do { output { errors { A, B } }
      post A { error.code == A }
      post B { false }
      post failure { error.code == B }
      postconditions { any_error implies { true }
        A or B implies error != null
        success implies false } }`;
    expect(
      written(spec, [call({ error: { code: 'A' } })]).map(({ outcome, status }) => `${outcome} ${status}`),
    ).toEqual([
      'A proven',
      'B not_proven',
      'failure violated',
      'any_error proven',
      'A proven',
      'B not_proven',
      'success not_proven',
    ]);
  });

  it('needs the guard of a block and the guard of its clause to hold together', () => {
    const clause = 'result.n > 0 implies {\n result.n < 0 implies false\n }';
    expect(judge(clause, withN(1, -1)).unknownCategory).toBe('missing_trace');
  });

  it('shows the item that broke a quantifier', () => {
    expect(judge('all(x in result.n: x > 0 and x < 9)', withN([1, 12])).counterexample.values).toEqual({
      left: 12,
      right: 9,
      x: 12,
    });
  });

  it('warns of calls that no behavior matches', () => {
    expect(checkCalls('behavior Transfer { }', [call({ behavior: 'transfer' })]).warnings[0].message).toContain(
      "did you mean 'Transfer'",
    );
  });

  it('tells same-named behaviors apart by domain, and does not guess without one', () => {
    const specs = ['A', 'B'].map(
      (name) =>
        parseSpec(`domain ${name} { behavior Do { post success { result.n == "${name}" } } }`, { file: name }).spec,
    );
    const statuses = (domain) => {
      const checker = new Checker(specs);
      checker.add(call({ domain, result: { n: 'A' } }));
      return checker.report().clauses.map(({ clauseId, status }) => `${clauseId} ${status}`);
    };
    expect(statuses('A')).toEqual(['Do_post_success_1 proven', 'Do_post_success_1_2 not_proven']);
    expect(statuses(undefined)).toEqual(['Do_post_success_1 not_proven', 'Do_post_success_1_2 not_proven']);
  });
});

describe('what would run away', () => {
  const options = { timeoutPerClause: 30 };

  it.each([
    ['result.n.matches("^(a+)+$")', `${'a'.repeat(60)}!`],
    ['result.n.matches("a*a*a*a*a*a*a*b")', 'a'.repeat(3000)],
    ['all(a in result.n: all(b in result.n: all(c in result.n: all(d in result.n: d == 0))))', Array(2000).fill(0)],
  ])('%s ends as a timeout', (clause, n) => {
    expect(judge(clause, withN(...Array(200).fill(n)), {}, options).unknownCategory).toBe('timeout');
  });

  it('still finds a violation after a timeout', () => {
    expect(
      judge('result.n.matches("^(a+)+$")', withN(`${'a'.repeat(60)}!`, 'b'), {}, { timeoutPerClause: 200 }).status,
    ).toBe('violated');
  });

  it('survives a value nested deeper than the stack', () => {
    const deep = JSON.parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`);
    expect(judge('result.n == result.n', withN(deep)).status).toBe('not_proven');
  });
});

describe('secrets', () => {
  const shape = { input: 'pin: String [secret], pay: Int [pii], note: String' };
  const input = { pin: 'zebra-crossing', pay: 987654, note: 'says zebra-crossing' };

  it.each([
    'pin == "x"',
    'pin.upper() == note',
    'pin.slice(0, 5) == "x"',
    'pay + 1 < 0',
    'note == "x"',
    'all(c in pin.split("-"): c == "x")',
    'input == null',
  ])('are evaluated, and then left out of the report on %s', (clause) => {
    const result = judge(clause, { input, test: 'tries zebra-crossing', result: { echo: 'zebra-crossing' } }, shape);
    expect(result.status).toBe('violated');
    expect(JSON.stringify(result)).not.toMatch(/zebra|98765/i);
  });

  it('are hidden when another call was the one to mark them', () => {
    const result = judge('note.length > 14', [{ input }, { input: { note: 'zebra-crossing' } }], shape);
    expect(result.counterexample.input.note).toEqual({ $isl: 'redacted' });
  });
});
