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
