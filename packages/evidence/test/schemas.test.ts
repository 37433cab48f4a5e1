import { describe, expect, it } from 'vitest';
import {
  buildResult,
  callSchema,
  clauseResultSchema,
  createClauseResult,
  createError,
  verificationResultSchema,
  waiverSchema,
} from '../src/index.js';
import { shardPositionSchema } from '../src/internal.js';
import { foldOf, tally } from './folds.js';

const faults = (schema, value) => schema.safeParse(value).error?.issues.map(({ message }) => message) ?? [];
const location = { file: 'a.isl', line: 1, column: 2 };
const named = { entity: 'User', outcome: 'success', derived: true, sourceLocation: location };
const counterexample = {
  input: 1,
  result: 2,
  error: { code: 'NO', message: 'no' },
  values: { left: 1 },
  confirmed: true,
};
const clause = createClauseResult({
  ...{ ...tally({}, named).clause, status: 'not_proven', suggestion: 'look', traceId: 'a:1', counterexample },
  ...{ calls: { held: 1, violated: 2, unknown: 3 }, proofCheck: { steps: 2, trusted: 1 } },
});
const cited = { file: 'a', position: 1, test: 't' };
const counts = {
  ...{ heldInSilence: [['Pay', 1]], firstHeld: cited, firstViolation: { ...cited, counterexample } },
  firstUnknown: { ...cited, category: 'timeout', reason: 'slow', suggestion: 'wait' },
};
const fold = foldOf([tally(counts, named)], { strays: [{ name: 'Pya', count: 1, closest: 'Pay' }] });
const shard = {
  index: 1,
  total: 2,
  waivers: [{ clause: 'c', reason: 'r' }],
  failOnIncomplete: true,
  fold,
  folded: ['c'],
};
const result = () =>
  buildResult({
    ...{ clauses: [clause], shard, timestamp: 'then', errors: [createError('timeout', 'slow', { location })] },
    ...{ warnings: [{ code: 'w', message: 'm', location }], timing: { totalMs: 1, stages: { parse: 1 } } },
    tests: { total: 3, passed: 1, failed: 1, skipped: 1 },
    coverage: { lines: 1, statements: 2, functions: 3, branches: 4 },
  });

describe('a stored result', () => {
  it('is read back with nothing lost', () => {
    expect(verificationResultSchema.parse(JSON.parse(JSON.stringify(result())))).toEqual(result());
  });

  it.each([
    ['reward', [-2, -1, 0, 1]],
    ['exitCode', [0, 1, 2]],
    ['verdict', ['PROVEN', 'FAILED', 'INCOMPLETE_PROOF']],
    [
      'evidenceRefs',
      ['trace', 'test', 'smt_proof', 'runtime_check'].map((type) => [{ clauseId: 'c', type, ref: 'r', summary: 's' }]),
    ],
  ])('takes each %s', (field, values) => {
    for (const value of values) expect(faults(verificationResultSchema, { ...result(), [field]: value })).toEqual([]);
  });

  it.each([
    ['type', 'precondition postcondition invariant safety termination property equivalence test tool policy seal'],
    ['status', 'proven violated not_proven skipped'],
    ['belnap', 'T F N B'],
    ['basis', 'observed generated proved inspected'],
    ['unknownCategory', 'missing_trace missing_data evaluation_error unsupported_expr timeout smt_unknown'],
  ])('takes each %s of a clause, and no other', (field, values) => {
    const fits = (value) => clauseResultSchema.safeParse({ ...clause, [field]: value }).success;
    expect([...values.split(' '), 'other', ''].filter(fits).join(' ')).toBe(values);
  });

  it('is refused with a shard beyond the total, or a negative count', () => {
    const read = (changes) => faults(verificationResultSchema, { ...result(), shard: { ...shard, ...changes } });
    expect(read({ index: 3 })).toEqual(['the index of a shard is at most the total']);
    expect(read({ fold: foldOf([tally({ violated: -1 })]) })).toHaveLength(1);
  });
});

it.each([
  [1, 1, true],
  [2, 1000, true],
  [0, 1, false],
  [3, 2, false],
  [1.5, 2, false],
  [1, 1001, false],
])('takes %d/%d for a shard: %s', (index, total, fits) => {
  expect(shardPositionSchema.safeParse({ index, total }).success).toBe(fits);
});

describe('a call', () => {
  const call = { v: 1, behavior: 'Pay', input: {} };

  it.each([
    [{ result: 0 }, true],
    [{ result: 0, error: null }, true],
    [{ result: null, error: { code: 'NO' } }, true],
    [{ error: { code: 404, message: null } }, true],
    [{ error: {} }, false],
    [{ behavior: '' }, false],
    [{ v: 2 }, false],
  ])('with %j fits: %s', (fields, fits) => {
    expect(callSchema.safeParse({ ...call, ...fields }).success).toBe(fits);
  });

  it('cannot both succeed and fail', () => {
    expect(faults(callSchema, { ...call, result: 0, error: { code: 'NO' } })).toEqual([
      'a call has a result or an error, not both',
    ]);
  });
});

it('takes a waiver with a clause and a reason', () => {
  expect(faults(waiverSchema, { clause: 'a > 0', behavior: 'Pay', reason: 'known' })).toEqual([]);
  expect(faults(waiverSchema, { clause: 'a > 0', reason: ' ' })).toEqual(['a waiver needs a reason']);
  expect(faults(waiverSchema, { clause: '', reason: 'known' })).toHaveLength(1);
});

it.each([
  ['a call', callSchema],
  ['a waiver', waiverSchema],
])('describes each field of %s, for editors', (_, schema) => {
  expect(Object.keys(schema.shape).filter((name) => !schema.shape[name].description)).toEqual([]);
});
