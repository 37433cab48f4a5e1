import { buildResult, createError } from '@isl-lang/evidence';
import { expect, it } from 'vitest';
import { formatResult } from '../src/index.js';
import { clause, HELD, MIXED, many } from './sample.js';
import { readSarif } from './sarif-reader.js';

const sarif = (parts, options) => readSarif(formatResult(buildResult(parts), 'sarif', options));
const placeOf = ({ locations }) => locations[0].physicalLocation;

it('is read against a schema that can refuse', () => {
  expect(() => readSarif(formatResult(MIXED, 'sarif').replace('"note"', '"hint"'))).toThrow();
});

it('has a result for all but the proven clauses', () => {
  const { results } = readSarif(formatResult(MIXED, 'sarif'));
  expect(results.map((result) => [result.ruleId, result.level, placeOf(result).artifactLocation.uri])).toEqual([
    ['error/trace_error', 'error', 'traces/a.jsonl'],
    ['violated/postcondition', 'error', 'bank.isl'],
    ['unproven/postcondition', 'error', 'bank.isl'],
    ['warning/unchecked-blocks', 'warning', 'bank.isl'],
    ['waived/postcondition', 'note', 'bank.isl'],
  ]);
  expect(results[1].message.text).toContain('left 44, right 45');
  expect(placeOf(results[1]).region).toEqual({ startLine: 31, startColumn: 7 });
});

it('gives percent-encoded paths from the repository, and a valid region whatever the place', () => {
  const clauses = [clause(1, 'violated', { sourceLocation: { file: 'my spéc#1.isl', line: 0, column: -1 } })];
  expect(placeOf(sarif({ clauses }, { repositoryPath: (file) => `apps/a b/${file}` }).results[0])).toEqual({
    artifactLocation: { uri: 'apps/a%20b/my%20sp%C3%A9c%231.isl' },
    region: { startLine: 1, startColumn: 1 },
  });
});

it('keeps the fingerprint of a clause that moves or fails on other values, and tells twins apart', () => {
  const prints = (...clauses) =>
    sarif({ clauses }).results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  const [first, twin] = prints(clause(1, 'violated', { reason: 'by 1 call' }), clause(2, 'violated'));
  expect(prints(clause(9, 'violated', { reason: 'by 2 calls' }))).toEqual([first]);
  expect(twin).not.toBe(first);
});

it('says when an error stopped the checking', () => {
  const run = sarif({ clauses: [], errors: [createError('spec_error', 'cannot read it')] });
  expect(run.invocations).toEqual([{ executionSuccessful: false }]);
  expect(sarif({ clauses: [HELD] })).toMatchObject({ invocations: [{ executionSuccessful: true }], results: [] });
});

it('stays within 25,000 results, drops the least important, and says so', () => {
  const { results } = sarif({ clauses: [...many(25_010, 'skipped'), clause(1, 'violated')] });
  expect(results).toHaveLength(25_000);
  expect(results[0].message.text).toContain('12 more findings did not fit');
  expect(results[1].ruleId).toBe('violated/postcondition');
});
