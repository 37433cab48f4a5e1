import { setImmediate } from 'node:timers/promises';
import type { Call } from '@isl-lang/evidence';
import { describe, expect, it } from 'vitest';
import { record } from '../src/record.js';
import { gate, recorded } from './support.js';

function shape({ behavior, overlapped, before, after }: Call): string {
  return [behavior, overlapped && 'overlapped', before && 'before', after && 'after'].filter(Boolean).join(' ');
}

describe('state', () => {
  it('writes any iterable as an array, before and after', async () => {
    const row = { id: 'a', n: 1 };
    const byId = new Map([['a', row]]);
    const state = (): Record<string, Iterable<unknown> & object> => ({
      ...{ List: [row], Map: byId },
      ...{ Set: new Set([row]), Values: byId.values() },
    });
    const [call] = await recorded(() => record('Bump', () => row.n++, { state })());
    expect(Object.values(call?.before ?? {})).toEqual(Array(4).fill([{ id: 'a', n: 1 }]));
    expect(Object.values(call?.after ?? {})).toEqual(Array(4).fill([{ id: 'a', n: 2 }]));
  });

  it('awaits async state, and async rows, for an async function', async () => {
    const rows: number[] = [];
    const push = async (n: number): Promise<number> => rows.push(n);
    const calls = await recorded(async () => {
      await record('A', push, { state: async () => ({ Row: await setImmediate(rows) }) })(1);
      await record('B', push, { state: () => ({ Row: setImmediate(rows) }) })(2);
    });
    expect(calls).toMatchObject([
      { before: { Row: [] }, after: { Row: [1] }, result: 1 },
      { before: { Row: [1] }, after: { Row: [1, 2] }, result: 2 },
    ]);
  });

  it.each<[string, () => unknown]>([
    ['not declared async', () => Promise.reject(new Error('ignored'))],
    ['state threw', () => JSON.parse('{')],
    ['no list of rows for User', () => ({ User: { id: 'a' } })],
    ['rows by entity name', () => []],
  ])('leaves the state out and says: %s', async (reason, state) => {
    const calls = await recorded(() => expect(record('B', () => 1, { state: state as () => never })()).toBe(1));
    expect(calls.map(shape)).toEqual(['B']);
    expect(calls[0]?.stateError).toContain(reason);
  });

  it('does not record the calls that state makes', async () => {
    const calls = await recorded(async () => {
      const list = record('List', async () => setImmediate([1]));
      await record('B', async () => 1, { state: async () => ({ Row: [...(await list()), ...(await list())] }) })();
    });
    expect(calls.map(shape)).toEqual(['B before after']);
  });

  it('still records later calls made from a callback that state set up', async () => {
    const calls = await recorded(async () => {
      let later: Promise<number> | undefined;
      const state = (): Record<string, never> => {
        later ??= setImmediate().then(record('Later', () => 2));
        return {};
      };
      record('B', () => 1, { state })();
      await later;
    });
    expect(calls.map((call) => call.behavior)).toEqual(['B', 'Later']);
  });
});

describe.each([
  ['sync', () => ({ Row: [1] })],
  ['async', async () => setImmediate({ Row: [1] })],
])('overlap, with %s state', (_, state) => {
  const run = (behavior: string, work: () => unknown): Promise<unknown> =>
    record(behavior, async () => work(), { state })();

  it('keeps only the last state of a race', async () => {
    const calls = await recorded(async () => {
      const { opened, open } = gate();
      const racing = Promise.all([run('A', () => opened), run('B', () => opened)]);
      await setImmediate().then(open);
      await racing;
      await run('C', () => 1);
    });
    expect(calls.map(shape)).toEqual(['A overlapped', 'B overlapped after', 'C before after']);
  });

  it('does not count a call made from another', async () => {
    const calls = await recorded(() => run('Top', () => run('Middle', () => run('Leaf', () => setImmediate()))));
    expect(calls.map(shape)).toEqual(['Leaf before after', 'Middle before after', 'Top before after']);
  });

  it('counts siblings against each other, but not against their parent', async () => {
    const calls = await recorded(() => run('Top', () => Promise.all([run('A', () => 1), run('B', () => 2)])));
    expect(calls.map(shape)).toEqual(['A overlapped', 'B overlapped after', 'Top before after']);
  });

  it('counts a child that outlives its parent', async () => {
    const calls = await recorded(async () => {
      const { opened, open } = gate();
      let child: Promise<unknown> | undefined;
      await run('Parent', () => {
        child = run('Child', () => opened);
      });
      open();
      await child;
    });
    expect(calls.map(shape)).toEqual(['Parent overlapped', 'Child overlapped after']);
  });
});

it('drops a state that another call changed while it was being read', async () => {
  const calls = await recorded(async () => {
    const reading = gate();
    const resume = gate();
    let isDone = false;
    const state = async (): Promise<{ Row: number[] }> => {
      if (isDone) await Promise.all([reading.open(), resume.opened]);
      return { Row: [] };
    };
    const slow = record('Slow', async () => (isDone = true), { state })();
    await reading.opened;
    record('Quick', () => 1)();
    resume.open();
    await slow;
  });
  expect(calls.map(shape)).toEqual(['Quick overlapped', 'Slow overlapped']);
});
