import { format } from 'node:util';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import { parseSpec } from '@isl-lang/isl-parser';
import { describe, expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, derived, judge, specFor, written } from './helpers.js';

describe('a logged secret', () => {
  const shape = { input: 'password: String [secret]' };

  it.each(['password not in logs', 'not logs.contains(password)'])('breaks %s from within a line', (clause) => {
    const logging = (line) => judge(clause, { input: { password: 'hunter2xyz' }, logs: [line] }, shape).status;
    expect([logging('login hunter2xyz'), logging('login')]).toEqual(['violated', 'proven']);
  });

  it.each(['pa"ss\\word1', 'it\'s "a" `pass`\u0001', `${'A+b/'.repeat(16)}\n${'c+D/'.repeat(16)}`])(
    'is found as the console prints %j',
    (password) => {
      const logged = { input: { password }, logs: [format({ password })] };
      expect(judge('password never_logged', logged, shape).status).toBe('violated');
    },
  );
});

describe('a key named like another field', () => {
  const shape = {
    declarations: 'entity Session { id: String, user_id: String, parent_id: String?, next: String? }',
    input: 'user_id: String, parent_id: String',
  };
  const recorded = {
    input: { user_id: 'u', parent_id: 's' },
    after: { Session: [{ id: 's', user_id: 'u', next: 's' }] },
  };

  it.each([
    ['not Session.exists(input.user_id)', 'not_proven'],
    ['Session.count(user_id) == 0', 'not_proven'],
    ['not Session.exists(user_id: user_id)', 'violated'],
    ['Session.exists(input.parent_id)', 'proven'],
    ['all(s in Session: Session.exists(s.next))', 'proven'],
  ])('%s is %s', (clause, status) => expect(judge(clause, recorded, shape).status).toBe(status));
});

describe('old() of a value that was recorded once', () => {
  const shape = { declarations: 'entity Box { id: String, n: Int }', input: 'box: Box, items: List<Int>' };
  const rows = (n) => ({ Box: [{ id: 'a', n }] });
  const recorded = { input: { box: { id: 'a', n: 10 }, items: [1] }, result: 7, before: rows(10), after: rows(7) };

  it.each([
    ['box.n == old(box.n)', 'not_proven'],
    ['box.n == old(box).n - 3', 'not_proven'],
    ['items unchanged', 'not_proven'],
    ['all(old(Box), b => b.n unchanged)', 'not_proven'],
    ['all(Box, b => b.n unchanged)', 'violated'],
    ['result == old(box.n) - 3', 'proven'],
  ])('%s is %s', (clause, status) => expect(judge(clause, recorded, shape).status).toBe(status));
});

it.each(['s != "CLOSD"', '"closed" != s', 's not in ["CLOSD"]'])('does not prove %s of an enum', (clause) => {
  const shape = { declarations: 'enum S { OPEN, CLOSED }', input: 's: S' };
  expect(judge(clause, { input: { s: 'CLOSED' } }, shape).status).toBe('not_proven');
});

it('does not take unnamed arguments for absent inputs', () => {
  const result = judge('note == null', { input: { args: [1, 'text'] } }, { input: 'n: Int, note: String?' });
  expect(result).toMatchObject({ status: 'not_proven', suggestion: expect.stringContaining('input: [') });
});

it.each([
  ['List<Int> [unique]', [1, 1], [1, 2]],
  ['String [email]', 'x', 'a@b.test'],
  ['Int [nonzero]', 0, 1],
])('checks %s', (type, bad, good) => {
  const statusOf = (result) => Object.values(derived(specFor('true', { result: type }), [call({ result })]));
  expect([statusOf(bad), statusOf(good)]).toEqual([['violated'], ['proven']]);
});

it.each([
  'behavior B { input { p: String [never_logged] } }',
  'behavior B { input { a: Int } errors { BAD when a < 0 } }',
  'behavior B { input { a: Int } errors { BAD { when: a < 0 } } }',
  'enum E { BAD }\nbehavior B { output { success: Int, error: E } }',
  'entity U { id: Int, boss: Int [references: U.id] }',
  'type Mail = String { unique: true }\nentity U { id: Int, mail: Mail }',
])('warns that a claim is not checked in %s', (spec) => {
  expect(parseSpec(spec).diagnostics.map(({ code }) => code)).toEqual(['unchecked-claim']);
});

it('takes neither a getter nor a field that toJSON hides for null', () => {
  class WithGetter {
    id = 'a';
    get closed() {
      throw new Error('a getter is never called');
    }
  }
  class WithToJson {
    closed = true;
    toJSON() {
      return { id: 'a' };
    }
  }
  const shape = { result: '{ id: String, closed: Boolean? }' };
  const statusOf = (value) => judge('result.closed == null', { result: encodeValue(value) }, shape).status;
  expect([statusOf(new WithGetter()), statusOf(new WithToJson())]).toEqual(['not_proven', 'violated']);
});

it('does not look up rows in the index of an earlier call', () => {
  const spec = 'entity P { id: Int, boss: Int  invariants { P.exists(boss) } }';
  const rows = Array.from({ length: 50 }, (_, id) => ({ id, boss: 0 }));
  function* calls() {
    yield call({ after: { P: rows } });
    rows.shift();
    yield call({ after: { P: rows } });
  }
  expect(written(spec, calls())[0].status).toBe('violated');
});

it.each([
  [{ result: 'Key' }, { result: 'plain-words' }],
  [{ result: 'List<Key>' }, { result: ['plain-words'] }],
  [{ result: 'Int [secret]' }, { result: 'plain-words' }],
  [{ input: 'm: Map<Key, Int>' }, { input: { m: { 'plain-words': 1 } } }],
  [{ input: 'name: Key, n: Int' }, { input: { args: ['plain-words', 1] } }],
  [
    { input: 'code: Key', block: 'invariants' },
    { input: { code: 'xyz' }, error: { code: 'E', message: 'bad xyz' } },
  ],
])('hides a marked value in %j', (shape, parts) => {
  const report = checkCalls(specFor('1 == 2', { ...shape, declarations: 'type Key = String [secret]' }), [call(parts)]);
  expect(report.clauses.some(({ counterexample }) => counterexample)).toBe(true);
  expect(JSON.stringify(report)).not.toMatch(/plain-words|xyz/);
});
