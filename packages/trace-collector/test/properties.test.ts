import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { callSchema } from '@isl-lang/evidence';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTraceValues } from '../src/internal.js';
import { isCall } from '../src/reader/call-guard.js';
import { mayHoldRoundedNumber } from '../src/reader/exact-numbers.js';
import { parseJson } from '../src/reader/parse-json.js';
import { folderWith, read } from './support.js';

const json = fc.jsonValue({ maxDepth: 2 });
const mostly = (usual: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> =>
  fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: json, weight: 1 });
const text = mostly(fc.string());
const fields = mostly(fc.dictionary(fc.oneof(fc.string(), fc.constantFrom('constructor', '__proto__')), json));
const flag = mostly(fc.boolean());

const nearCall = fc.record(
  {
    ...{ v: mostly(fc.constant(1)), behavior: text, input: fields, result: json, before: fields, after: fields },
    error: mostly(
      fc.record({ code: mostly(fc.oneof(fc.string(), fc.integer())), message: text }, { requiredKeys: [] }),
    ),
    logs: mostly(fc.array(text, { maxLength: 2 })),
    ...{ logSink: flag, overlapped: flag, domain: text, stateError: text, startedAt: text, endedAt: text, test: text },
  },
  { requiredKeys: ['v', 'behavior', 'input'] },
);

const step = fc.constantFrom('Row', '0', '1', 'a', 'id', '__proto__', 'length');
const rows = mostly(fc.array(fc.record({ id: fc.constantFrom('a', 0, 1) }), { maxLength: 3 }));
const event = fc.letrec((tie) => ({
  event: fc.record(
    {
      kind: mostly(fc.constantFrom('handler_call', 'handler_return', 'handler_error', 'state_change', 'nested')),
      handler: mostly(fc.constantFrom('A', 'B')),
      stateChange: fc.record({ path: mostly(fc.array(step, { maxLength: 3 })), oldValue: rows, newValue: rows }),
      events: fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.array(tie('event'), { maxLength: 2 })),
      ...{ inputs: fields, outputs: fields, error: json, time: json, correlationId: fc.constantFrom('x', 'y') },
    },
    { requiredKeys: ['kind', 'handler'] },
  ),
})).event;
const nearTrace = fc.record({ events: fc.array(mostly(event)), initialState: mostly(fc.record({ Row: rows })) });

it('has a guard that agrees with the schema', () => {
  const answers = new Set<boolean>();
  const agree = fc.property(mostly(nearCall), (drawn) => {
    const value: unknown = JSON.parse(JSON.stringify(drawn));
    answers.add(isCall(value));
    expect(isCall(value)).toBe(callSchema.safeParse(value).success);
  });
  fc.assert(agree, { numRuns: 3000 });
  expect(answers.size).toBe(2);
});

it('yields only valid calls from damaged files', async () => {
  const folder = folderWith();
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.oneof(nearCall, nearTrace, json), damage, async (value, edits) => {
      const bytes = Buffer.from(JSON.stringify(value));
      for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
      for (const name of ['a.json', 'b.jsonl']) writeFileSync(path.join(folder, name), bytes);
      const { calls, errors } = await read(folder);
      for (const call of calls) callSchema.parse(call);
      for (const error of errors) expect(error).toMatchObject({ category: 'trace_error' });
    }),
  );
});

it('yields only valid calls from any value in memory', () => {
  const anything = fc.anything({ withBigInt: true, withDate: true, withMap: true, withSparseArray: true });
  fc.assert(
    fc.property(fc.array(fc.oneof(anything, nearCall, nearTrace)), (values) => {
      readTraceValues(values, {}, (call) => expect(callSchema.safeParse(call).error).toBeUndefined());
    }),
  );
});

it('reads every decimal literal as exactly its value', () => {
  const scaled = (literal: string): bigint => {
    const [mantissa = '', exponent = '0'] = literal.split('e');
    const [whole, fraction = ''] = mantissa.split('.');
    return BigInt(`${whole}${fraction}`) * 10n ** BigInt(500 + Number(exponent) - fraction.length);
  };
  const literals = fc
    .tuple(fc.stringMatching(/^-?(0|[1-9]\d{0,10})\.\d{1,10}$/), fc.option(fc.integer({ min: -400, max: 400 })))
    .map(([mantissa, exponent]) => (exponent === null ? mantissa : `${mantissa}e${exponent}`));
  const exact = fc.property(literals, (literal) => {
    const [value] = parseJson(`[${literal}]`, mayHoldRoundedNumber(`[${literal}]`)) as unknown[];
    if (typeof value === 'number') expect(scaled(String(value))).toBe(scaled(literal));
    else expect(value).toEqual({ $isl: 'decimal', value: literal });
  });
  fc.assert(exact, { numRuns: 3000 });
});
