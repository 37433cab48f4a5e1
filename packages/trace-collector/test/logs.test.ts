import pino from 'pino';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import winston from 'winston';
import { logSink, record } from '../src/record.js';
import { gate, recorded } from './support.js';

beforeEach(() => void vi.spyOn(console, 'log').mockImplementation(() => undefined));
afterEach(() => void vi.restoreAllMocks());

it('captures the console, passes it on, and restores it', async () => {
  const original = { ...console };
  const [call] = await recorded(() => {
    console.log('outside');
    record('B', () => {
      console.log('hello %s', 'ada', { n: 1 });
      expect(console.log).toHaveBeenLastCalledWith('hello %s', 'ada', { n: 1 });
      console.assert(true, 'not printed');
      console.table([{ shown: 'yes', hidden: 'no' }], ['shown']);
    })();
  });
  expect(call?.logs).toEqual(['hello ada { n: 1 }', expect.stringContaining('yes')]);
  expect(call?.logs?.join()).not.toContain('hidden');
  expect(call).not.toHaveProperty('logSink');
  expect({ ...console }).toEqual(original);
});

it('gives a line to every call in flight, and leaves out what state logs', async () => {
  const calls = await recorded(async () => {
    const { opened, open } = gate();
    const waiting = record('Waiting', () => opened)();
    record('Logs', () => console.log('line'), { state: () => ({ Row: [console.log('select')] }) })();
    open();
    await waiting;
  });
  expect(calls.map((call) => call.logs)).toEqual([['line'], ['line']]);
});

it('keeps a spy that was set during a call, and captures once through it', async () => {
  const calls = await recorded(() => {
    const { info } = console;
    onTestFinished(() => void Object.assign(console, { info }));
    console.info = (): void => undefined;
    const spy = record('Spies', () => vi.spyOn(console, 'info'))();
    expect(console.info).toBe(spy);
    record('Logs', () => console.info('once'))();
    expect(spy).toHaveBeenCalledOnce();
  });
  expect(calls[1]?.logs).toEqual(['once']);
});

it('takes lines from a sink, by hand and from pino and winston', async () => {
  const sink = logSink();
  sink.write('outside a call');
  const viaPino = pino({ base: null, timestamp: false }, sink);
  const format = winston.format.printf(({ message }) => `winston ${message}`);
  const viaWinston = winston.createLogger({ format, transports: [new winston.transports.Stream({ stream: sink })] });
  const calls = await recorded(() => {
    record('Logs', () => {
      sink.write('by hand\n');
      sink.write(Buffer.from('bytes'));
      viaPino.info('pino');
      viaWinston.info('line', { password: 'never printed' });
    })();
    record('Silent', () => 1)();
  });
  expect(calls).toMatchObject([
    { logSink: true, logs: ['by hand', 'bytes', '{"level":30,"msg":"pino"}', 'winston line'] },
    { logSink: true, logs: [] },
  ]);
});
