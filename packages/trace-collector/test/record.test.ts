import { describe, expect, expectTypeOf, it, onTestFinished, vi } from 'vitest';
import { type RecordOptions, record } from '../src/record.js';
import { recorded, startRun } from './support.js';

function fail(thrown: unknown): never {
  throw thrown;
}

describe('the wrapped function', () => {
  it('keeps this, name, length, properties and type', async () => {
    const add = Object.assign(
      function add(this: { base: number }, left: number, right: number): number {
        return this.base + left + right;
      },
      { label: 'adder' },
    );
    const calls = await recorded(() => {
      const wrapped = record('Add', add, { input: ['left', 'right'], domain: 'Sums' });
      expectTypeOf(wrapped).toEqualTypeOf(add);
      expect([wrapped.name, wrapped.length, wrapped.label]).toEqual([add.name, 2, 'adder']);
      expect(wrapped.call({ base: 10 }, 1, 2)).toBe(13);
    });
    expect(calls).toEqual([
      {
        ...{ v: 1, behavior: 'Add', domain: 'Sums', input: { left: 1, right: 2 }, result: 13, logs: [] },
        ...{ startedAt: expect.any(String), endedAt: expect.any(String) },
        test: 'the wrapped function > keeps this, name, length, properties and type',
      },
    ]);
  });

  it('returns the same promise, and throws the same value', async () => {
    const error = new RangeError('no');
    const promise = Object.assign(Promise.resolve(1), { cancel: true });
    const calls = await recorded(async () => {
      const cached = record('Cached', () => promise);
      expect([cached() === promise, cached() === promise]).toEqual([true, true]);
      await promise;
      await expect(record('Rejects', async () => fail(error))()).rejects.toBe(error);
      await expect(async () => record('Throws', () => fail(error))()).rejects.toBe(error);
    });
    expect(calls.map((call) => call.result ?? call.error?.code)).toEqual([1, 1, 'RangeError', 'RangeError']);
    expect(Object.getOwnPropertyNames(promise)).toEqual(['cancel']);
  });

  it('takes snapshots that later mutation does not reach', async () => {
    const [call] = await recorded(async () => {
      const fill = record('Fill', async (cart: { items: number[] }) => {
        cart.items.push(1);
        return cart.items;
      });
      (await fill({ items: [] })).push(2);
    });
    expect(call).toMatchObject({ input: { items: [] }, result: [1] });
  });
});

describe('lazy thenables', () => {
  class Query {
    runs = 0;
    constructor(private readonly run: () => unknown) {}
    // biome-ignore lint/suspicious/noThenProperty: a query builder
    then(onValue: (value: unknown) => unknown, onThrown: (thrown: unknown) => unknown): Promise<unknown> {
      this.runs++;
      return Promise.resolve().then(this.run).then(onValue, onThrown);
    }
  }

  it('are run once, by the caller, and are a trace error until then', async () => {
    const finish = startRun();
    const rows: number[] = [];
    const query = record('Insert', () => new Query(() => rows.push(7)), { state: () => ({ Row: rows }) })();
    expect((await finish()).errors[0]?.message).toContain('thenable');
    expect([query.runs, await query, query.runs]).toEqual([0, 1, 1]);
    const after = { Row: [7] };
    expect(await finish()).toMatchObject({ errors: [], calls: [{ result: 1, before: { Row: [] }, after }] });
  });

  it('pass their failure on', async () => {
    const [call] = await recorded(async () => {
      const insert = record('Insert', () => new Query(() => fail({ code: 'FULL' })));
      await expect(async () => await insert()).rejects.toEqual({ code: 'FULL' });
    });
    expect(call?.error).toEqual({ code: 'FULL' });
  });
});

describe('input', () => {
  it.each([
    [[], {}],
    [[{ a: 1 }], { a: 1 }],
    [[{ a: 1 }, undefined], { a: 1 }],
    [['x'], { args: ['x'] }],
    [[[1]], { args: [[1]] }],
    [[new Date(0)], { args: [{ $isl: 'date', value: '1970-01-01T00:00:00.000Z' }] }],
    [[{ a: 1 }, 2], { args: [{ a: 1 }, 2] }],
  ])('defaults for %j to %j', async (args, input) => {
    const [call] = await recorded(() => record('B', (..._: unknown[]) => undefined)(...args));
    expect([call?.input, call?.result]).toEqual([input, null]);
  });

  it('can be a function of the arguments', async () => {
    const input = (id: string): object => ({ id: id.trim() });
    const [call] = await recorded(() => record('B', (id: string) => id, { input })(' a '));
    expect(call?.input).toEqual({ id: 'a' });
  });
});

describe('errors', () => {
  type Result = { ok: true; value: number } | { ok: false; error: string | { code: string }; retryAfter?: number };

  it.each([
    [Object.assign(new Error('wait'), { code: 'LOCKED', after: 3 }), { code: 'LOCKED', message: 'wait', after: 3 }],
    [new TypeError('bad'), { code: 'TypeError', message: 'bad' }],
    ['DENIED', { code: 'DENIED', message: 'DENIED' }],
    [undefined, { code: 'Error' }],
  ])('describes a thrown %s', async (thrown, error) => {
    const [call] = await recorded(() => record('B', async () => fail(thrown))().catch(() => undefined));
    expect(call?.error).toEqual(error);
    expect(call).not.toHaveProperty('result');
  });

  it.each<RecordOptions<(result: Result | null) => Promise<Result>>['error']>([
    'result',
    (r) => (r.ok ? undefined : r.error),
  ])('reads failed results with %s', async (error) => {
    const calls = await recorded(async () => {
      const echo = async (result: Result | null): Promise<Result> => result ?? fail(null);
      const wrapped = record('B', echo, { error, result: (r) => r.ok && r.value });
      await wrapped({ ok: true, value: 1 });
      await wrapped({ ok: false, error: 'LOCKED', retryAfter: 30 });
      await wrapped({ ok: false, error: { code: 'GONE' } });
      await expect(wrapped(null)).rejects.toBeNull();
    });
    const outcomes = [1, { code: 'LOCKED', retryAfter: 30 }, { code: 'GONE' }, { code: 'Error' }];
    expect(calls.map((call) => call.error ?? call.result)).toEqual(outcomes);
  });

  it('lets a function name the code of a throw', async () => {
    const [call] = await recorded(() => {
      const error = (outcome: unknown, how: string): string | false => how === 'thrown' && (outcome as Error).message;
      expect(record('B', () => fail(new Error('GONE')), { error })).toThrow('GONE');
    });
    expect(call?.error).toEqual({ code: 'GONE', message: 'GONE' });
  });
});

describe('an option that throws', () => {
  it.each(['input', 'error'])('%s: leaves a trace error that names the behavior', async (option) => {
    const finish = startRun();
    expect(record('Pay', () => 1, { [option]: () => fail('oops') })()).toBe(1);
    const { calls, errors } = await finish();
    expect(calls).toEqual([]);
    expect(errors).toMatchObject([{ message: expect.stringContaining(`the ${option} option`) }]);
    expect(errors[0]?.location?.file).toContain('Pay-');
  });

  it('result: leaves the result unknown', async () => {
    const [call] = await recorded(() => expect(record('B', () => 1, { result: () => fail('oops') })()).toBe(1));
    expect(call?.result).toMatchObject({ $isl: 'opaque' });
  });
});

describe('time', () => {
  it('follows fake timers', async () => {
    const [call] = await recorded(() => {
      vi.useFakeTimers({ now: 1000 });
      record('Wait', () => void vi.advanceTimersByTime(500))();
      vi.useRealTimers();
    });
    expect(call).toMatchObject({ startedAt: '1970-01-01T00:00:01.000Z', endedAt: '1970-01-01T00:00:01.500Z' });
  });

  it('follows a spy on Date.now without using up its values', async () => {
    const [call] = await recorded(() => {
      const now = vi.spyOn(Date, 'now').mockReturnValue(9000).mockReturnValueOnce(2000);
      onTestFinished(() => now.mockRestore());
      record('Now', () => Date.now())();
    });
    expect(call).toMatchObject({ result: 2000, endedAt: '1970-01-01T00:00:09.000Z' });
  });
});

it('prefers the test name that the runner announces', async () => {
  vi.stubGlobal(Symbol.for('isl.currentTest'), 'from mocha');
  onTestFinished(() => void vi.unstubAllGlobals());
  const [call] = await recorded(() => record('B', () => 1)());
  expect(call?.test).toBe('from mocha');
});
