import { describe, expect, it } from 'vitest';
import { createClauseResult } from '../src/index.js';
import { inSpecOrder, reportOnFold } from '../src/internal.js';
import { foldOf, tally } from './folds.js';

const report = (counts, clause = {}, rest = {}) => reportOnFold(foldOf([tally(counts, clause)], rest));
const counterexample = { input: { n: 1 }, confirmed: true };
const FIRSTS = {
  firstHeld: { file: 'h.jsonl', position: 1, test: 'holds' },
  firstViolation: { file: 'v.jsonl', position: 2, counterexample },
  firstUnknown: { file: 'u.jsonl', position: 3, category: 'timeout', reason: 'too slow', suggestion: 'wait' },
};

describe('from counts to a status', () => {
  const { clause } = tally();

  it('proves what held on every call, and cites the first', () => {
    expect(report({ held: 2, ...FIRSTS })).toStrictEqual({
      clauses: [
        {
          ...{ ...clause, status: 'proven', triStateResult: true, belnap: 'T', basis: 'observed' },
          ...{ reason: 'held on 2 calls', traceId: 'h.jsonl:1', test: 'holds' },
          calls: { held: 2, violated: 0, unknown: 0 },
        },
      ],
      warnings: [],
    });
  });

  it('lets one violation outweigh all other calls', () => {
    expect(report({ held: 4, violated: 1, unknown: 2, ...FIRSTS }).clauses).toStrictEqual([
      {
        ...{ ...clause, status: 'violated', triStateResult: false, belnap: 'F', counterexample },
        ...{ reason: 'violated by 1 of 7 calls', traceId: 'v.jsonl:2', calls: { held: 4, violated: 1, unknown: 2 } },
      },
    ]);
    expect(report({ held: 1, violated: 1 }).clauses).toMatchObject([{ status: 'violated' }]);
  });

  it('lets one unknown call outweigh those that held', () => {
    expect(report({ held: 4, unknown: 1, ...FIRSTS }).clauses).toStrictEqual([
      {
        ...{ ...clause, status: 'not_proven', triStateResult: 'unknown', belnap: 'N', unknownCategory: 'timeout' },
        ...{ reason: 'too slow (1 of 5 calls)', suggestion: 'wait', traceId: 'u.jsonl:3' },
        calls: { held: 4, violated: 0, unknown: 1 },
      },
    ]);
  });

  it('never proves an informal clause', () => {
    expect(report({ held: 1, problem: 'it is prose' }).clauses).toMatchObject([
      {
        ...{ status: 'not_proven', unknownCategory: 'unsupported_expr', reason: 'it is informal: it is prose' },
        suggestion: 'write it as an expression, or waive it in the config with a reason',
      },
    ]);
  });

  it('trusts an empty log only of a behavior that was seen to log', () => {
    const counts = { held: 1, heldInSilence: Object.entries({ Pay: 2, Ship: 4 }) };
    expect(report(counts, {}, { loggingBehaviors: ['Pay', 'Ship'] }).clauses).toMatchObject([
      { status: 'proven', reason: 'held on 7 calls' },
    ]);
    expect(report(counts, {}, { loggingBehaviors: ['Pay'] }).clauses).toMatchObject([
      {
        ...{ status: 'not_proven', unknownCategory: 'missing_data', calls: { held: 3, violated: 0, unknown: 4 } },
        reason: 'nothing was seen to be logged, and a logger may bypass the console (4 of 7 calls)',
        suggestion: 'send your logger to logSink() from the recorder, or record a call that logs a line',
      },
    ]);
  });
});

describe('a clause that no call exercised', () => {
  const NOT_SO = 'no recorded call ended this way';
  it.each([
    [
      { behavior: 'Ship' },
      0,
      'no call of Ship was recorded',
      "wrap the function in record('Ship', ...) and call it in a test",
    ],
    [
      { behavior: undefined, entity: 'User' },
      1,
      'no recorded User put it to the test',
      'record User values, as with state: () => ({ User: rows }), and among them one that meets any guard of the clause',
    ],
    [
      {},
      1,
      'its guard was never true, or its collection always empty, in 1 call',
      'add a test in which the clause has something to check',
    ],
    [{ behavior: undefined }, 0, 'no call was recorded', 'wrap a function in record() and call it in a test'],
    [{ type: 'precondition' }, 0, 'no recorded call succeeded', 'add a test in which Pay succeeds'],
    [{ outcome: 'success' }, 0, NOT_SO, 'add a test in which Pay succeeds'],
    [{ outcome: 'failure' }, 0, NOT_SO, 'add a test in which Pay fails'],
    [{ outcome: 'any_error' }, 0, NOT_SO, 'add a test in which Pay fails'],
    [{ outcome: 'error' }, 0, NOT_SO, 'add a test in which Pay fails'],
    [{ outcome: 'LOCKED' }, 0, NOT_SO, 'add a test in which Pay fails with LOCKED'],
  ])('is not proven: %j, applied to %i calls', (clause, applied, reason, suggestion) => {
    const { clauses } = report({ applied }, clause);
    expect(clauses).toMatchObject([{ status: 'not_proven', unknownCategory: 'missing_trace', reason, suggestion }]);
    expect(clauses[0]).not.toHaveProperty('traceId');
  });
});

describe('a derived clause', () => {
  it.each([
    [{}, []],
    [{ unknown: 2, unrecorded: 2 }, []],
    [{ unknown: 2, unrecorded: 1 }, ['not_proven']],
    [{ held: 1, unknown: 2, unrecorded: 2 }, ['not_proven']],
    [{ violated: 1 }, ['violated']],
    [{ held: 1 }, ['proven']],
  ])('is left out only if no call recorded its subject: %j', (counts, statuses) => {
    expect(report(counts, { derived: true }).clauses.map(({ status }) => status)).toEqual(statuses);
  });

  it.each([
    ['aab', 'a; b'],
    ['abcdefgh', 'a; b; c; d; e; f; g; h'],
    ['abcdefghij', 'a; b; c; d; e; f; g; h; and 2 more'],
  ])('is named in a warning when left out: %s', (expressions, list) => {
    const unrecorded = [...expressions].map((expression) => tally({}, { expression, derived: true }));
    expect(reportOnFold(foldOf([tally({ held: 1 }), ...unrecorded])).warnings).toEqual([
      { code: 'never-recorded', message: `never recorded, so not checked: ${list}` },
    ]);
  });
});

describe('calls of behaviors that no spec declares', () => {
  const warnings = (strays) => reportOnFold(foldOf([], { strays })).warnings;

  it('are counted, with the closest name', () => {
    expect(
      warnings([
        { name: 'Pya', count: 2, closest: 'Pay' },
        { name: 'Other', count: 1 },
      ]),
    ).toEqual([
      { code: 'unknown-behavior', message: "1 call of 'Other', which no spec declares" },
      { code: 'unknown-behavior', message: "2 calls of 'Pya', which no spec declares; did you mean 'Pay'?" },
    ]);
  });

  it('give at most eight warnings, by name', () => {
    const names = warnings([...'ebjachdigf'].map((name) => ({ name, count: 1 }))).map(
      ({ message }) => message.split("'")[1],
    );
    expect(names.join('')).toBe('abcdefgh');
  });
});

it('orders clauses by file, then line, then invariants last, and ends with what is in no spec', () => {
  const at = (type, file, line) =>
    createClauseResult({
      clauseId: 'c',
      type,
      expression: 'x',
      status: 'proven',
      sourceLocation: file && { file, line, column: 1 },
    });
  const ordered = [
    ...[at('invariant', 'z.isl', 2), at('precondition', 'z.isl', 10), at('invariant', 'z.isl', 10)],
    ...[at('precondition', 'a.isl', 1), at('policy', undefined, 0), at('test', 'a.test.js', 1)],
  ];
  const files = ['z.isl', 'a.isl', 'z.isl'];
  expect(inSpecOrder(ordered.toReversed(), files)).toEqual(ordered);
  expect(inSpecOrder(ordered, files)).toEqual(ordered);
});
