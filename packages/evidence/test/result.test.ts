import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  buildResult,
  type ClauseResult,
  type ClauseStatus,
  createClauseResult,
  createError,
  ERROR_CATEGORIES,
  type ResultParts,
  type TestCounts,
  verificationResultSchema,
} from '../src/index.js';
import { messageOf, unreadClause } from '../src/internal.js';

function clause(status: ClauseStatus, rest: Partial<ClauseResult> = {}): ClauseResult {
  return createClauseResult({ clauseId: `B_${status}`, type: 'postcondition', expression: 'x', status, ...rest });
}

function tests(passed: number, failed = 0): TestCounts {
  return { total: passed + failed, passed, failed, skipped: 0 };
}

const [proven, violated, unknown, waived] = [
  clause('proven'),
  clause('violated'),
  clause('not_proven'),
  clause('skipped'),
];

describe('the verdict', () => {
  it.each<[string, ResultParts, string, number]>([
    ['all proven', { clauses: [proven], tests: tests(1) }, 'PROVEN', 0],
    ['a waiver', { clauses: [proven, waived] }, 'PROVEN', 0],
    ['a warning', { clauses: [proven], warnings: [{ code: 'w', message: 'w' }] }, 'PROVEN', 0],
    ['a violation', { clauses: [proven, unknown, violated] }, 'FAILED', 1],
    ['a failed test', { clauses: [proven], tests: tests(1, 1) }, 'FAILED', 1],
    ['an unproven clause', { clauses: [proven, unknown] }, 'INCOMPLETE_PROOF', 2],
    ['no clause', { clauses: [] }, 'INCOMPLETE_PROOF', 2],
    ['only waivers', { clauses: [waived] }, 'INCOMPLETE_PROOF', 2],
    ['only derived clauses', { clauses: [clause('proven', { derived: true })] }, 'INCOMPLETE_PROOF', 2],
    ['no passing test', { clauses: [proven], tests: tests(0) }, 'INCOMPLETE_PROOF', 2],
    ['failOnIncomplete', { clauses: [unknown], failOnIncomplete: true }, 'FAILED', 1],
  ])('with %s', (_, parts, verdict, exitCode) => {
    expect(buildResult(parts)).toMatchObject({ verdict, exitCode });
  });

  it.each(ERROR_CATEGORIES)('with a %s', (category) => {
    const isFatal = ['config_error', 'spec_error', 'internal_error'].includes(category);
    const { verdict } = buildResult({ clauses: [proven], errors: [createError(category, 'x')] });
    expect(verdict).toBe(isFatal ? 'FAILED' : 'INCOMPLETE_PROOF');
  });
});

it.each<[ResultParts, number]>([
  [{ clauses: [] }, 0],
  [{ clauses: [waived] }, 0],
  [{ clauses: [proven, waived] }, 100],
  [{ clauses: [proven, proven, unknown] }, 67],
  [{ clauses: [proven, violated] }, 25],
  [{ clauses: [violated] }, 0],
  [{ clauses: [proven], tests: tests(1, 1) }, 0],
])('scores case %#', (parts, score) => {
  expect(buildResult(parts).score).toBe(score);
});

it('explains each unproven clause, and cites each call', () => {
  const why = { unknownCategory: 'missing_trace', reason: 'no call', suggestion: 'add a test' } as const;
  const result = buildResult({ clauses: [clause('not_proven', why), clause('violated', { traceId: 'a.jsonl:3' })] });
  expect(result.unknownReasons).toEqual([
    { clauseId: 'B_not_proven', category: 'missing_trace', message: 'no call', details: { suggestion: 'add a test' } },
  ]);
  expect(result.evidenceRefs).toMatchObject([{ clauseId: 'B_violated', ref: 'a.jsonl:3' }]);
});

describe('for any findings', () => {
  const error = fc.constantFrom(...ERROR_CATEGORIES).map((category) => createError(category, 'x'));
  const findings = fc.record(
    {
      clauses: fc.array(fc.constantFrom(proven, proven, proven, violated, unknown, waived), { maxLength: 4 }),
      errors: fc.array(error, { maxLength: 1 }),
      tests: fc.tuple(fc.nat(2), fc.nat(1)).map(([passed, failed]) => tests(passed, failed)),
      failOnIncomplete: fc.boolean(),
    },
    { requiredKeys: ['clauses'] },
  );

  it('PROVEN means evidence and nothing amiss', () => {
    fc.assert(
      fc.property(findings, (parts) => {
        const clausesHold = parts.clauses.includes(proven) && parts.clauses.every((c) => c === proven || c === waived);
        const testsPass = !parts.tests || (parts.tests.passed > 0 && parts.tests.failed === 0);
        expect(buildResult(parts).verdict === 'PROVEN').toBe(clausesHold && testsPass && !parts.errors?.length);
      }),
    );
  });

  it('the result fits its schema, and the order of clauses decides nothing', () => {
    fc.assert(
      fc.property(findings, (parts) => {
        const result = buildResult(parts);
        const { verdict, score, summary } = result;
        expect(verificationResultSchema.parse(result)).toEqual(result);
        expect(buildResult({ ...parts, clauses: parts.clauses.toReversed() })).toMatchObject({
          verdict,
          score,
          summary,
        });
      }),
    );
  });
});

const NOTHING = 'there is no written clause to prove; add a precondition, a postcondition or an invariant';
const failing = (...categories) => ({
  clauses: [proven],
  errors: categories.map((category) => createError(category, 'x')),
});
const inShard = (total) => ({ shard: { index: 1, total, waivers: [], failOnIncomplete: false, folded: [] } });

it.each<[ResultParts, string, string]>([
  [{ clauses: [proven], failOnIncomplete: true }, 'PROVEN', '1 clause held'],
  [{ clauses: [proven, clause('proven', { derived: true }), waived] }, 'PROVEN', '2 clauses held, 1 waived'],
  [{ clauses: [proven], ...inShard(1) }, 'PROVEN', '1 clause held'],
  [{ clauses: [proven], ...inShard(2) }, 'INCOMPLETE_PROOF', 'this is only shard 1/2; isl merge gives the verdict'],
  [{ clauses: [violated], ...inShard(2) }, 'FAILED', '1 clause violated'],
  [{ clauses: [violated, violated], tests: tests(0, 1) }, 'FAILED', '2 clauses violated, 1 test failed'],
  [{ clauses: [violated], tests: tests(1) }, 'FAILED', '1 clause violated'],
  [{ clauses: [unknown], tests: tests(1) }, 'INCOMPLETE_PROOF', '1 clause not proven'],
  [failing('config_error', 'config_error', 'timeout'), 'FAILED', 'the configuration has an error'],
  [failing('spec_error'), 'FAILED', 'a spec or a source file has an error'],
  [failing('internal_error'), 'FAILED', 'an internal error stopped the run'],
  [failing('timeout', 'trace_error'), 'INCOMPLETE_PROOF', '2 errors'],
  [{ clauses: [] }, 'INCOMPLETE_PROOF', NOTHING],
  [{ clauses: [clause('proven', { derived: true })] }, 'INCOMPLETE_PROOF', NOTHING],
  [{ clauses: [waived] }, 'INCOMPLETE_PROOF', 'all that could be proven is waived or skipped'],
  [{ clauses: [waived, proven], tests: tests(0) }, 'INCOMPLETE_PROOF', 'no test passed'],
  [{ clauses: [unknown], tests: tests(0) }, 'INCOMPLETE_PROOF', '1 clause not proven, no test passed'],
  [{ clauses: [unknown], failOnIncomplete: true }, 'FAILED', '1 clause not proven (failOnIncomplete)'],
])('gives the reason for verdict %#', (parts, verdict, verdictReason) => {
  expect(buildResult(parts)).toMatchObject({ verdict, verdictReason });
});

describe('a result', () => {
  it('has defaults for what was not given, and no empty fields', () => {
    expect(buildResult({ clauses: [unknown, waived], timestamp: 'then' })).toStrictEqual({
      ...{ schemaVersion: '1.0.0', runId: 'verify-64bfa6080cbc6d04', timestamp: 'then' },
      ...{ domain: '', version: '', verdict: 'INCOMPLETE_PROOF', verdictReason: '1 clause not proven', score: 0 },
      clauseResults: [unknown, waived],
      unknownReasons: [{ clauseId: 'B_not_proven', category: 'missing_data', message: 'no reason was given' }],
      summary: { totalClauses: 2, proven: 0, violated: 0, unknown: 1, skipped: 1 },
      ...{ evidenceRefs: [], errors: [], warnings: [], timing: { totalMs: 0 }, exitCode: 2 },
    });
  });

  it('keeps what was given', () => {
    const coverage = { lines: 1, statements: 2, functions: 3, branches: 4 };
    const given = { domain: 'Bank', version: '2', specHash: 'hash', tests: tests(1), coverage, timing: { totalMs: 3 } };
    expect(buildResult({ clauses: [], ...given })).toMatchObject(given);
  });

  it('sums up a cited call by the reason, or else the status', () => {
    const clauses = [clause('proven', { traceId: 'a:1', reason: 'held' }), clause('violated', { traceId: 'a:2' })];
    expect(buildResult({ clauses }).evidenceRefs).toEqual([
      { clauseId: 'B_proven', type: 'trace', ref: 'a:1', summary: 'held', location: { traceId: 'a:1' } },
      { clauseId: 'B_violated', type: 'trace', ref: 'a:2', summary: 'violated', location: { traceId: 'a:2' } },
    ]);
  });

  it('has an id that follows the spec and the findings, but not the time or the order of keys', () => {
    const idOf = (parts) => buildResult({ clauses: [proven], ...parts }).runId;
    const others = [{}, { specHash: 'a' }, { clauses: [clause('proven', { expression: 'y' })] }, { tests: tests(1) }];
    expect(new Set(others.map(idOf)).size).toBe(4);
    expect(idOf({ timestamp: 'then', clauses: [Object.fromEntries(Object.entries(proven).reverse())] })).toBe(idOf({}));
  });
});

it.each([
  ['proven', true, 'T'],
  ['violated', false, 'F'],
  ['not_proven', 'unknown', 'N'],
  ['skipped', 'unknown', 'N'],
] as const)('gives a %s clause its truth values', (status, triStateResult, belnap) => {
  expect(clause(status)).toMatchObject({ triStateResult, belnap });
});

it('keeps the gate closed for a file that was not read', () => {
  expect(buildResult({ clauses: [proven, unreadClause('a.ts', 'too large', 'split it')] })).toMatchObject({
    verdict: 'INCOMPLETE_PROOF',
    clauseResults: [
      proven,
      {
        ...{ clauseId: 'a.ts_unread', type: 'property', behavior: 'a.ts', expression: 'it holds something to prove' },
        ...{ status: 'not_proven', unknownCategory: 'missing_data', reason: 'too large', suggestion: 'split it' },
        sourceLocation: { file: 'a.ts', line: 1, column: 1 },
      },
    ],
  });
});

describe('errors', () => {
  it('are recoverable only if more time might help', () => {
    const where = (recoverable) =>
      ERROR_CATEGORIES.filter((each) => createError(each, 'x').recoverable === recoverable);
    expect(where(true)).toEqual(['smt_timeout', 'smt_unknown', 'timeout']);
    expect(where(false)).toEqual([
      ...['config_error', 'spec_error', 'test_failure', 'trace_error', 'evaluation_error'],
      ...['invariant_violation', 'postcondition_violation', 'internal_error'],
    ]);
  });

  it('have a message, whatever was thrown', () => {
    expect([new TypeError('no'), 'text', undefined].map(messageOf)).toEqual(['no', 'text', 'undefined']);
  });
});
