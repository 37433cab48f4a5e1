import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Unit } from '../../src/ir/program.js';
import { type Data, FLOAT, optional, type Type } from '../../src/ir/types.js';
import { Unsupported } from '../../src/ir/unsupported.js';
import type { Outcome } from '../../src/language.js';
import { type Driver, runBatch, wireArguments } from '../../src/replay/batch.js';
import { inScratchFolder } from '../../src/replay/scratch.js';
import { asciiJson, fromWire, toWire } from '../../src/replay/wire.js';

const unit: Unit = {
  name: 'f',
  qualifiedName: 'f',
  site: { file: 'f', start: 0, end: 0, line: 1, column: 1, text: '' },
  comments: [],
  lower: () => {
    throw new Unsupported('this function');
  },
};

const ECHO = `
const { mark, calls } = JSON.parse(fs.readFileSync(0, 'utf8'));
const say = (reply) => fs.writeSync(1, '\\n' + mark + JSON.stringify(reply) + '\\n');
say({ kind: 'ready' });
for (const [value] of calls) {
  fs.writeSync(1, '{"kind":"failed"} noise without a line break');
  if (value === 'hang') for (;;);
  if (value === 'crash') { console.error('panic'); process.exit(3); }
  say({ kind: 'returned', value: value === 'pid' ? String(process.pid) : value });
}
setInterval(() => {}, 1000);`;

function echo(values: Data[], script = ECHO, overrides: Partial<Driver> = {}): Promise<Outcome[]> {
  const calls = values.map((value) => ({ unit, args: [value] }));
  const command: Driver['command'] = (first, mark) => ({
    program: process.execPath,
    args: ['-e', script],
    input: asciiJson({ mark, calls: calls.slice(first).map(wireArguments) }),
  });
  return runBatch({ command, ...overrides }, calls, 1500);
}

describe('a batch of calls', () => {
  it('carries values exactly, whatever else is printed', async () => {
    const values = [-(10n ** 40n), Number.NaN, -0, -Infinity, 5e-324, '\ud800é😀\n', null, undefined, true];
    const all: Data[] = [...values, values, new Map([['__proto__', values]])];
    expect(await echo(all)).toEqual(all.map((value) => ({ kind: 'returned', value })));
  });

  it('loses only the call that hangs or crashes', async () => {
    expect(await echo([1, 'hang', 2, 'crash', 3])).toEqual([
      { kind: 'returned', value: 1 },
      { kind: 'failed', reason: 'the call did not end within 1500 ms' },
      { kind: 'returned', value: 2 },
      { kind: 'failed', reason: 'the call ended the process (3): panic' },
      { kind: 'returned', value: 3 },
    ]);
  });

  it('lets the driver explain a crash', async () => {
    const explainCrash: Driver['explainCrash'] = ({ errors }) => ({
      kind: 'faulted',
      fault: 'overflow',
      message: errors,
    });
    expect(await echo(['crash'], ECHO, { explainCrash })).toEqual([
      { kind: 'faulted', fault: 'overflow', message: 'panic\n' },
    ]);
  });

  it('fails every call if the file does not load', async () => {
    const failure = { kind: 'failed', reason: 'loading the file ended the process (7)' };
    expect(await echo([1, 2], 'process.exit(7)')).toEqual([failure, failure]);
  });

  it('says that a toolchain is missing', async () => {
    const command: Driver['command'] = () => ({ program: 'isl-no-such-compiler', args: [] });
    expect(await echo([1], '', { command })).toEqual([
      { kind: 'unavailable', reason: 'isl-no-such-compiler was not found on PATH' },
    ]);
  });

  it('leaves no process, listener or folder behind', async () => {
    const listeners = process.listenerCount('SIGINT');
    const [outcome] = await echo(['pid']);
    expect(() => process.kill(Number((outcome as { value: string }).value), 0)).toThrow('ESRCH');
    expect(process.listenerCount('SIGINT')).toBe(listeners);
    expect(existsSync(await inScratchFolder(async (folder) => folder))).toBe(false);
  });
});

describe('the wire format', () => {
  const fields = (...names: string[]): Map<string, Type> => new Map(names.map((name) => [name, optional(FLOAT)]));

  it('tells tuples from arrays by the type', () => {
    const pair: Type = { kind: 'record', isTuple: true, fields: fields('0') };
    expect(toWire(new Map([['0', null]]), pair)).toEqual({ tuple: [null] });
    expect(fromWire([null], pair)).toEqual(new Map([['0', null]]));
  });

  it('gives a record its declared fields', () => {
    const read = fromWire({ record: [['extra', true]] }, { kind: 'record', fields: fields('a') });
    expect(read).toEqual(new Map([['a', undefined]]));
  });
});
