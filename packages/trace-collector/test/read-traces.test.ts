import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readTraces } from '../src/index.js';
import { readTraceValues } from '../src/internal.js';
import { MAX_NESTING, MAX_TEXT_BYTES } from '../src/reader/limits.js';
import { folderWith, line, read } from './support.js';

describe('finding files', () => {
  it('reads any depth in code-unit order, and skips what is not a trace', async () => {
    const names = ['B.JSONL', 'a.ndjson', 'a/b/c.json', 'a0.jsonl', 'é.jsonl'];
    const others = { 'index.json': '{}', 'a/index.json': '{}', 'notes.txt': 'x' };
    const folder = folderWith({
      ...others,
      ...Object.fromEntries(names.toReversed().map((name) => [name, line('B')])),
    });
    expect(await read(folder)).toMatchObject({ files: 5, errors: [], origins: names.map((file) => ({ file })) });
  });

  it('follows links without looping, and reports a broken one', async () => {
    const folder = folderWith({ 'a.jsonl': line('A') });
    symlinkSync(folder, path.join(folder, 'loop'));
    symlinkSync(folderWith({ 'b.jsonl': line('B') }), path.join(folder, 'linked'));
    symlinkSync('nowhere', path.join(folder, 'broken'));
    const { origins, errors } = await read(folder);
    expect(origins.map(({ file }) => file)).toEqual(['a.jsonl', 'linked/b.jsonl']);
    expect(errors.map(({ location }) => location?.file)).toEqual([path.join(folder, 'broken')]);
  });

  it('takes one file in place of a folder', async () => {
    const file = path.join(folderWith({ 'calls.log': `${line('A')}\nbad` }), 'calls.log');
    const expected = { origins: [{ file: 'calls.log', position: 1 }], errors: [{ location: { file, line: 2 } }] };
    expect(await read(file)).toMatchObject(expected);
  });

  it('reports a missing folder as it was given', async () => {
    const errors = [{ category: 'trace_error', location: { file: path.join('no', 'such') } }];
    expect(await read('no/such')).toMatchObject({ files: 0, errors });
  });
});

describe('lines', () => {
  it('accepts a BOM, CRLF, blank lines and no final newline', async () => {
    const { origins, errors } = await read(folderWith({ 'a.jsonl': `\uFEFF${line('A')}\r\n\r\n \t \n${line('B')}` }));
    expect([origins.map(({ position }) => position), errors]).toEqual([[1, 4], []]);
  });

  it('keeps characters and line numbers whole across chunks', async () => {
    const results = Array.from({ length: 300 }, (_, index) => '€😀'.repeat(index % 50 === 0 ? 40_000 : index));
    const { calls, origins } = await read(
      folderWith({ 'a.jsonl': results.map((result) => line('B', { result })).join('\n') }),
    );
    expect(calls.map(({ result }) => result)).toEqual(results);
    expect(origins.map(({ position }) => position - 1)).toEqual([...results.keys()]);
  });

  it.each<[string, string | Buffer]>([
    ['not valid JSON', '{"password":hunter2}'],
    ['unsupported trace version', line('B', { v: 'hunter2' })],
    ['input: expected record', line('B', { input: 'hunter2' })],
    ['a result or an error', line('B', { result: 'hunter2', error: { code: 'X' } })],
    ['not a valid call', '"hunter2"'],
    ['an event trace', '{"events":[]}'],
    ['not valid UTF-8', Buffer.from(line('hunter2é'), 'latin1')],
    ['nested deeper', '['.repeat(MAX_NESTING + 1)],
    ['longer than the limit', Buffer.alloc(MAX_TEXT_BYTES + 100, 'x')],
  ])('says "%s" without quoting the line, and reads on', async (message, bad) => {
    const parts = [`${line('A')}\n`, bad, `\n${line('B')}\n${line('C')}`];
    const folder = folderWith({ 'a.jsonl': Buffer.concat(parts.map((part) => Buffer.from(part))) });
    const { origins, errors } = await read(folder);
    expect(origins.map(({ position }) => position)).toEqual([1, 3, 4]);
    const location = { file: path.join(folder, 'a.jsonl'), line: 2 };
    expect(errors).toMatchObject([
      { message: expect.stringContaining(message), location, suggestion: expect.any(String) },
    ]);
    expect(JSON.stringify(errors)).not.toContain('hunter2');
  });

  it('reads very deep values', async () => {
    const deep = `{"v":1,"behavior":"B","input":{},"result":${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
    const { calls, errors } = await read(folderWith({ 'a.jsonl': deep, 'b.json': deep }));
    expect([calls.length, errors]).toEqual([2, []]);
  });

  it('lists twenty errors and counts the rest', async () => {
    const { errors, calls } = await read(folderWith({ 'a.jsonl': `${'bad\n'.repeat(50)}${line('B')}` }));
    expect([errors.length, errors.at(-1)?.message, calls.length]).toEqual([21, 'and 30 more trace errors', 1]);
  });
});

describe('files', () => {
  it.each(['a.jsonl', 'a.json'])('names UTF-16 in %s, with or without a BOM', async (name) => {
    const text = `${line('A')}\n${line('B')}`;
    const marked = Buffer.from(`\uFEFF${text}`, 'utf16le');
    for (const bytes of [marked, Buffer.from(marked).swap16(), Buffer.from(text, 'utf16le')]) {
      const { errors } = await read(folderWith({ [name]: bytes }));
      expect(errors).toMatchObject([{ message: expect.stringContaining('UTF-16') }]);
    }
  });

  it('reads a call, or a list of calls, from .json', async () => {
    const { calls, errors } = await read(
      folderWith({ 'a.json': line('A'), 'b.json': `[${line('B')},1,${line('C')}]` }),
    );
    expect(calls.map(({ behavior }) => behavior)).toEqual(['A', 'B', 'C']);
    expect(errors).toMatchObject([{ message: expect.stringContaining('item 2') }]);
  });

  it.each(['', 'null', '{"name":"package"}', `${line('A')}\n${line('B')}`])('refuses %j as .json', async (text) => {
    expect(await read(folderWith({ 'a.json': text }))).toMatchObject({ errors: [{ category: 'trace_error' }] });
  });

  it('refuses a .json file over the limit', async () => {
    const { errors } = await read(folderWith({ 'a.json': Buffer.alloc(MAX_TEXT_BYTES + 1, ' ') }));
    expect(errors).toMatchObject([{ message: expect.stringContaining('larger than the limit') }]);
  });

  it.each(['a.jsonl', 'a.json'])('lets an exception from onCall through, for %s', async (name) => {
    const error = new Error('from onCall');
    const reading = readTraces({ traceDir: folderWith({ [name]: line('B') }) }, () => {
      throw error;
    });
    await expect(reading).rejects.toBe(error);
  });
});

describe('numbers', () => {
  const resultOf = async (literal: string): Promise<unknown[]> => {
    const text = `{"v":1,"behavior":"B\\\\","input":{},"result":${literal}}`;
    return (await read(folderWith({ 'a.jsonl': text, 'b.json': text }))).calls.map(({ result }) => result);
  };

  it.each(['0.10000000000000000001', '-1e-400', '1E+400', '9007199254740993.0', '9007199254740993e0', '3e-324'])(
    'keeps %s exact',
    async (value) => expect(await resultOf(value)).toEqual(Array(2).fill({ $isl: 'decimal', value })),
  );

  it.each([
    ...['0.30000000000000004', '1.50000000000000000000', '9007199254740993', '1e-300', '0e999'],
    ...['"0.10000000000000000001"', '"\\", 1e-400, "'],
  ])('leaves %s as it is', async (literal) => {
    expect(await resultOf(literal)).toEqual(Array(2).fill(JSON.parse(literal)));
  });

  it('does not mend an invalid literal', async () => {
    expect(await resultOf('00.10000000000000000001')).toEqual([]);
  });
});

it('normalises values held in memory', () => {
  class Input {
    id = 5n;
    secret = { $isl: 'redacted' };
  }
  const seen: unknown[] = [];
  const call = { v: 1, behavior: 'B', input: new Input(), result: new Map([[2 ** 60, new Date(0)]]) };
  const summary = readTraceValues([{ ...call, startedAt: new Date(0) }, 7], {}, (...args) => seen.push(...args));
  const value = '1970-01-01T00:00:00.000Z';
  expect(seen).toStrictEqual([
    {
      ...call,
      input: { id: { $isl: 'bigint', value: '5' }, secret: { $isl: 'redacted' } },
      result: { $isl: 'map', value: [[2 ** 60, { $isl: 'date', value }]] },
      startedAt: value,
    },
    { file: 'traces[0]', position: 1 },
  ]);
  expect(summary).toMatchObject({ calls: 1, errors: [{ message: expect.stringContaining('traces[1]: ') }] });
});
