import { buildResult, createClauseResult, createError } from '@isl-lang/evidence';

export const clause = (line, status, more = {}) =>
  createClauseResult({
    clauseId: `Transfer_post_success_${line}`,
    type: 'postcondition',
    behavior: 'Transfer',
    outcome: 'success',
    expression: 'result.moved == amount',
    status,
    sourceLocation: { file: 'bank.isl', line, column: 7 },
    ...more,
  });

export const MIXED = buildResult({
  domain: 'Bank',
  version: '1.0.0',
  timestamp: '2026-03-01T10:00:00.000Z',
  tests: { total: 3, passed: 2, failed: 0, skipped: 1 },
  clauses: [
    clause(30, 'proven', { basis: 'observed', reason: 'held on 12 calls' }),
    clause(31, 'violated', {
      reason: 'violated by 1 of 12 calls',
      test: 'moves money twice',
      counterexample: { input: { amount: 10, memo: 'rent' }, values: { left: 44, right: 45 }, confirmed: true },
    }),
    clause(34, 'not_proven', {
      outcome: 'REFUSED',
      reason: 'no recorded call ended this way',
      suggestion: 'add a test in which Transfer fails with REFUSED',
    }),
    clause(36, 'skipped', { expression: 'is fast', reason: 'waived: load-tested' }),
  ],
  errors: [
    createError('trace_error', 'this line is not JSON', {
      suggestion: 'record it again',
      location: { file: 'traces/a.jsonl', line: 2, column: 1 },
    }),
  ],
  warnings: [{ code: 'unchecked-blocks', message: 'not checked: temporal' }],
});

/** A result with `text` in every place that a user controls. */
export const holding = (text) =>
  buildResult({
    domain: text,
    version: text,
    clauses: [['violated'], ['not_proven'], ['not_proven', 'seal'], ['skipped'], ['proven']].map(
      ([status, type = 'postcondition']) =>
        clause(1, status, {
          type,
          clauseId: text,
          behavior: text,
          outcome: text,
          expression: text,
          reason: text,
          suggestion: text,
          test: text,
          sourceLocation: { file: text, line: 1, column: 1 },
          ...((status === 'violated' || type === 'seal') && {
            counterexample: { input: { [text]: text }, values: { left: text, [text]: text }, confirmed: true },
          }),
        }),
    ),
    errors: [createError('test_failure', text, { suggestion: text })],
    warnings: [{ code: 'unused-waiver', message: text }],
  });

export const HELD = clause(30, 'proven', { basis: 'observed', reason: 'held on 12 calls' });

/** `count` clauses that differ in their text and line. */
export const many = (count, status, more = {}) =>
  Array.from({ length: count }, (_, index) => clause(index + 1, status, { expression: `n != ${index}`, ...more }));
