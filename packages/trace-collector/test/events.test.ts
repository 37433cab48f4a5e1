import type { Call } from '@isl-lang/evidence';
import { describe, expect, it } from 'vitest';
import { readTraceValues } from '../src/internal.js';
import { folderWith, read } from './support.js';

const call = (handler: string, rest = {}): object => ({ kind: 'handler_call', handler, ...rest });
const back = (handler: string, rest = {}): object => ({ kind: 'handler_return', handler, ...rest });
const change = (path: unknown, newValue: unknown, oldValue?: unknown): object => ({
  kind: 'state_change',
  stateChange: { path, oldValue, newValue },
});

function replay(events: unknown[], rest = {}): { calls: Call[]; errors: string[] } {
  const calls: Call[] = [];
  const { errors } = readTraceValues([{ events, ...rest }], {}, (found) => calls.push(found));
  return { calls, errors: errors.map(({ message }) => message) };
}

it('reads the flat format', () => {
  const error = { name: 'Error', code: 'REFUSED', message: 'no' };
  const events = [
    call('Pay', { time: 't1', inputs: { amount: 1 } }),
    change('Account', [2], [1]),
    back('Pay', { time: 't2', outputs: { result: 'a field' } }),
    call('Pay'),
    { kind: 'handler_error', handler: 'Pay', error },
  ];
  const common = { v: 1, behavior: 'Pay', domain: 'Bank', test: 'pays', after: { Account: [2] } };
  const first = { input: { amount: 1 }, result: { result: 'a field' }, startedAt: 't1', endedAt: 't2' };
  expect(replay(events, { domain: 'Bank', name: 'pays' })).toEqual({
    errors: [],
    calls: [
      { ...common, ...first, before: { Account: [1] } },
      { ...common, input: {}, error, before: { Account: [2] } },
    ],
  });
});

it('reads the nested format, and ignores its checks', () => {
  const changed = { kind: 'state_change', inputs: { path: ['N', 0, 'n'] }, outputs: { newValue: 2 }, events: [] };
  const events = [
    call('Bump', { events: [changed, { kind: 'check', outputs: { passed: false }, events: [] }] }),
    back('Bump', { outputs: { result: 2, duration: 5 }, events: [] }),
    call('Bump'),
    back('Bump', { outputs: { error: { code: 'FULL' } }, events: [] }),
  ];
  expect(replay([{ kind: 'nested', events }], { initialState: { N: [{ n: 1 }] } })).toMatchObject({
    errors: [],
    calls: [{ result: 2, before: { N: [{ n: 1 }] }, after: { N: [{ n: 2 }] } }, { error: { code: 'FULL' } }],
  });
});

describe('state', () => {
  const [a, b] = [
    { id: 'a', n: 1 },
    { id: 0, n: 2 },
  ];
  const through = (...changes: object[]): Call | undefined =>
    replay([call('B'), ...changes, back('B')], { initialState: { Row: [a, b] } }).calls[0];

  it.each([
    ['Row.1.n', 9, [a, { ...b, n: 9 }]],
    ['Row[1].n', 9, [a, { ...b, n: 9 }]],
    ['Row.a.n', 9, [{ ...a, n: 9 }, b]],
    ['Row.a.n', undefined, [{ id: 'a' }, b]],
    ['Row.c', { id: 'c' }, [a, b, { id: 'c' }]],
    ['Row.2', { id: 'c' }, [a, b, { id: 'c' }]],
    ['Row.a', null, [b]],
    ['Row.0.n', 9, undefined],
    ['Row.z.n', 9, undefined],
    ['Row.1', null, undefined],
  ])('after setting %s to %j is %j', (path, value, rows) => {
    const found = through(change(path, value));
    expect([found?.before?.Row, found?.after?.Row]).toEqual([[a, b], rows]);
  });

  it('forgets rows that an old value contradicts', () => {
    expect(through(change('Row.a.n', 9, 5))).toEqual({ v: 1, behavior: 'B', input: {}, result: null });
    expect(through(change('Row', [b], [a]))).toEqual({ ...through(change('Row.a', null)), before: undefined });
  });

  it('takes only the first old value of a call as its state before', () => {
    expect(through(change('New', [2], [1]), change('New', [3], [2]))?.before?.New).toEqual([1]);
    expect(through(change('New.0', 2), change('New', [3], [2]))?.before).not.toHaveProperty('New');
  });

  it('charges a change between calls to neither', () => {
    const events = [call('A'), back('A'), change('Row', [2]), call('B'), back('B')];
    expect(replay(events, { initialState: { Row: [1] } }).calls).toMatchObject([
      { before: { Row: [1] }, after: { Row: [1] } },
      { before: { Row: [2] }, after: { Row: [2] } },
    ]);
  });
});

describe('pairing', () => {
  const one = { inputs: { n: 1 } };
  const two = { inputs: { n: 2 } };
  const [x, y] = [{ correlationId: 'x' }, { correlationId: 'y' }];

  it.each([
    [[call('A', one), call('A', two), back('A'), back('A')], '2 before after, 1 before after'],
    [[call('A', one), call('B', two), back('A'), back('B')], '1 overlapped, 2 overlapped after'],
    [[call('A', one), call('A', two), back('A', one), back('A', two)], '1 overlapped, 2 overlapped after'],
    [
      [call('A', { ...one, ...x }), call('A', { ...two, ...y }), back('A', y), back('A', x)],
      '2 overlapped, 1 overlapped after',
    ],
  ])('pairs case %#', (events, expected) => {
    const shapes = replay(events, { initialState: { Row: [] } }).calls.map((found) =>
      [found.input.n, ...['overlapped', 'before', 'after'].filter((key) => key in found)].join(' '),
    );
    expect(shapes.join(', ')).toBe(expected);
  });

  it.each([
    [[call('A')], 'event 1 is a call that never returns'],
    [[back('A')], 'event 1 ends a call that never began'],
    [[call('A'), { kind: 'handler_error', handler: 'A' }], 'event 2 is a failure with no code'],
    [[{ kind: 'state_changed' }], 'event 1 has no known kind'],
    [[change('', 1)], 'event 1 is a state_change with no usable path'],
  ])('reports %j and reads on', (events, message) => {
    const { calls, errors } = replay([...events, call('B'), back('B')]);
    expect([calls.length, errors]).toEqual([1, [`traces[0]: ${message}`]]);
  });
});

it('refuses a file over maxEvents, counting nested events', async () => {
  const folder = folderWith({ 'a.json': JSON.stringify({ events: [call('A', { events: [back('A')] })] }) });
  expect(await read(folder, 2)).toMatchObject({ calls: [{ behavior: 'A' }], errors: [] });
  expect(await read(folder, 1)).toMatchObject({ calls: [], errors: [{ category: 'trace_error' }] });
});

it('reads very deeply nested events', async () => {
  const inner = `${JSON.stringify(call('A'))},${JSON.stringify(back('A'))}`;
  const text = `${'{"kind":"nested","events":['.repeat(50_000)}${inner}${']}'.repeat(50_000)}`;
  expect(await read(folderWith({ 'a.json': text }), 60_000)).toMatchObject({ calls: [{ behavior: 'A' }], errors: [] });
});
