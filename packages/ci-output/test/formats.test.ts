import { expect, it } from 'vitest';
import { formatDiagnostics, formatResult, generateCIOutput } from '../src/index.js';
import { holding, MIXED } from './sample.js';

it('names the place, the values and the next step for a person', () => {
  expect(formatResult(MIXED, 'human')).toMatchInlineSnapshot(`
    "Bank 1.0.0

    ✓ Transfer, on success: held on 12 calls                        bank.isl:30
        result.moved == amount

    - Transfer, on success: waived: load-tested                     bank.isl:36
        is fast

    ! not checked: temporal

    ? Transfer, on REFUSED: no recorded call ended this way         bank.isl:34
        result.moved == amount
        add a test in which Transfer fails with REFUSED

    ✗ Transfer, on success: violated by 1 of 12 calls               bank.isl:31
        result.moved == amount
        left 44, right 45, with amount = 10, in test "moves money twice"

    ✗ trace_error: this line is not JSON                            traces/a.jsonl:2
        record it again

    Tests    2 passed, 1 skipped
    Clauses  1 proven, 1 violated, 1 not proven, 1 waived
    Score    17

    FAILED: 1 clause violated
    "
  `);
});

it('uses colour only when asked', () => {
  expect(formatResult(MIXED, 'human', { color: true })).toContain('\x1b[31m✗');
  expect(formatResult(MIXED, 'human')).not.toContain('\x1b');
});

it('lets no text steer the terminal or forge a verdict line', () => {
  const text = formatResult(holding('\x1b[2J\u202e\r\nPROVEN: all is well'), 'human');
  for (const char of ['\x1b', '\u202e', '\r', '\nPROVEN']) expect(text).not.toContain(char);
});

it('gives JSON that is the result, without what a pipeline adds', () => {
  expect(JSON.parse(formatResult({ ...MIXED, stages: {} }, 'json'))).toEqual(MIXED);
});

it('gives CI the counts and the violations', () => {
  expect(generateCIOutput(MIXED)).toMatchObject({
    verdict: 'FAILED',
    exitCode: 1,
    counts: { tests: { passed: 2 }, postconditions: { total: 3, proven: 1, violated: 1, notProven: 1 } },
    violations: [
      {
        clauseId: 'Transfer_post_success_31',
        message: expect.stringContaining('left 44, right 45'),
        location: { line: 31 },
      },
    ],
    unproven: [{ clauseId: 'Transfer_post_success_34' }],
    waived: [{ message: 'waived: load-tested' }],
  });
});

it.each([
  [
    'tabs, CRLF and a byte-order mark',
    '\ufeff\tcafé\x07 oops\r\n',
    8,
    '  1 |  café\\u0007 oops\n    |             ^^^^\n',
  ],
  ['a long line', `${'x'.repeat(500)} oops`, 502, `  1 | ${'x'.repeat(53)} oops\n    | ${' '.repeat(54)}^^^^\n`],
])('points at the place in a frame with %s', (_, text, column, frame) => {
  const diagnostics = [{ severity: 'error', code: 'c', message: 'm', file: 'a.isl', line: 1, column, length: 4 }];
  expect(
    formatDiagnostics([{ path: 'a.isl', diagnostics, clauses: [] }], 'human', { sources: new Map([['a.isl', text]]) }),
  ).toContain(frame);
});
