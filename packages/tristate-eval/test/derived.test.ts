import { describe, expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, derived, judge } from './helpers.js';

describe('types and constraints', () => {
  it.each([
    ['Int', 1, 1.5],
    ['Int', 1, '1'],
    ['String', 'a', null],
    ['Boolean?', null, 0],
    ['Decimal', 1.5, { $isl: 'number', value: 'NaN' }],
    ['Timestamp', '2026-03-01T10:00:00Z', 'soon'],
    ['UUID', '123e4567-e89b-12d3-a456-426614174000', 'u1'],
    ['Int { min: 1, max: 3 }', 3, 4],
    ['Int? [min: 1]', null, 0],
    ['Int { min: 1 }?', null, 0],
    ['Decimal { precision: 2 }', 0.07, 0.075],
    ['String { minLength: 2 }', 'ab', 'a'],
    ['String { length: 2..3 }', 'abc', 'abcd'],
    ['String { pattern: /^[a-z]+$/ }', 'abc', 'aBc'],
    ['String { format: email }', 'a@b.co', 'a@b'],
    ['String { format: "url" }', 'https://example.com', 'example com'],
    ['String [values: ["a", "b"]]', 'a', 'c'],
    ['List<Int { min: 0 }> { max_length: 2 }', [0], [-1]],
    ['Map<String, Int>', { a: 1 }, { a: 'x' }],
    ['enum { A, B }', 'A', 'a'],
    ['"asc" | "desc"', 'asc', 'up'],
    ['{ n: Int { min: 0 } }', { n: 0 }, { n: -1 }],
    ['Tree', { kids: [{ kids: [] }] }, { kids: [{ kids: 1 }] }],
  ])('%s takes %j and not %j', (type, good, bad) => {
    const declarations = 'type Tree = { kids: List<Tree> }';
    const statuses = (parts) =>
      Object.values(
        derived(`${declarations}\nbehavior Do { input { x: ${type} } output { success: { x: ${type} } } }`, [
          call(parts),
        ]),
      );
    expect(statuses({ input: { x: good }, result: { x: good } })).toEqual(['proven', 'proven']);
    expect(statuses({ input: { x: bad }, result: { x: bad } })).toEqual(['violated', 'violated']);
    expect(statuses({ input: { x: bad }, result: undefined, error: { code: 'NO' } })).toEqual([]);
    const valid = (x) => judge('x.is_valid', { input: { x } }, { declarations, input: `x: ${type}` }).status;
    expect([valid(good), valid(bad)]).toEqual(['proven', 'violated']);
  });

  it('breaks on a result that lacks a required field', () => {
    const spec = 'behavior Do { output { success: { a: Int, b: Int? } } }';
    expect(derived(spec, [call({ result: {} })])).toEqual({ 'result.a: Int': 'violated', 'result.b: Int?': 'proven' });
    expect(derived(spec, [call({ result: null })])['result.a: Int']).toBe('violated');
  });

  it('leaves a constraint that it does not know unproven', () => {
    for (const type of ['Int { mni: 0 }', 'String { format: iban }']) {
      expect(
        Object.values(
          derived(`behavior Do { input { x: ${type} } }`, [call({ input: { x: type.startsWith('Int') ? 1 : 'a' } })]),
        ),
      ).toEqual(['not_proven']);
    }
  });

  it('does not call a value valid when its type says nothing', () => {
    expect(judge('x.is_valid', { input: { x: 1 } }, { input: 'x: Mystery' }).status).toBe('not_proven');
    expect(judge('x.is_valid_format', { input: { x: 'a' } }, { input: 'x: String' }).status).toBe('not_proven');
  });

  it('gives an input that was left out its default', () => {
    expect(judge('limit == 20', {}, { input: 'limit: Int = 20 [min: 1]' }).status).toBe('proven');
  });

  it('only warns about what was never recorded', () => {
    const { clauses, warnings } = checkCalls('entity Box { n: Int [min: 0] }\nbehavior Do { }', [call()]);
    expect(clauses).toEqual([]);
    expect(warnings[0].message).toContain('Box.n');
  });

  it('checks error codes against their list', () => {
    const status = (code) =>
      derived('behavior Do { output { errors { A, B } } }', [call({ error: { code } })])['error.code in [A, B]'];
    expect([status('A'), status('TypeError')]).toEqual(['proven', 'violated']);
  });
});

describe('rows', () => {
  const spec = `enum Status { OPEN PAID SENT }
    type Code = String { unique: true }
    entity Order {
      id: String
      mail: String? [unique]
      code: Code
      owner: String [immutable]
      status: Status
      lifecycle { OPEN -> PAID -> SENT }
    }
    behavior Do { }`;
  const order = (parts) => ({ id: 'a', mail: null, code: 'c', owner: 'o', status: 'OPEN', ...parts });
  const step = (before, after) =>
    derived(spec, [call({ before: { Order: before.map(order) }, after: { Order: after.map(order) } })]);

  it('are unique where the field says so, nulls aside', () => {
    expect(step([], [{}, { id: 'b' }])['Order.mail is unique']).toBeUndefined();
    expect(step([], [{ mail: 'x' }, { id: 'b', mail: 'y' }])['Order.mail is unique']).toBe('proven');
    expect(step([], [{ mail: 'x' }, { id: 'b', mail: 'x' }])['Order.mail is unique']).toBe('violated');
    expect(step([], [{ mail: 'x' }, { id: 'b', mail: '[REDACTED]' }])['Order.mail is unique']).toBe('not_proven');
    expect(Object.values(step([], [{}, { id: 'b' }]))).not.toContain('violated');
  });

  it('keep their immutable fields', () => {
    expect(step([{}], [{}])['Order.owner is immutable']).toBe('proven');
    expect(step([{}], [{ owner: 'p' }])['Order.owner is immutable']).toBe('violated');
  });

  it.each([
    ['OPEN', 'PAID', 'proven'],
    ['PAID', 'PAID', 'proven'],
    ['PAID', 'OPEN', 'violated'],
    ['OPEN', 'SENT', 'violated'],
  ])('going from %s to %s is %s', (from, to, status) => {
    expect(step([{ status: from }], [{ status: to }])['Order.status follows its lifecycle']).toBe(status);
  });
});
