import { buildResult } from '@isl-lang/evidence';
import { expect, it } from 'vitest';
import { named, readXml } from '../../../tooling/support/readers.js';
import { formatResult } from '../src/index.js';
import { clause, MIXED } from './sample.js';

it('has a test for the verdict, each error and each clause, and counts them', () => {
  const elements = readXml(formatResult(MIXED, 'junit'));
  const cases = elements.flatMap(({ name, attributes }, index) =>
    name === 'testcase' ? [[attributes.name, attributes.line, elements[index + 1].name]] : [],
  );
  expect(cases).toEqual([
    ['verdict', undefined, 'failure'],
    ['trace_error: this line is not JSON', '2', 'error'],
    ['Transfer, on success: result.moved == amount', '31', 'failure'],
    ['Transfer, on REFUSED: result.moved == amount', '34', 'failure'],
    ['Transfer, on success: is fast', '36', 'skipped'],
    ['Transfer, on success: result.moved == amount (2)', '30', 'system-out'],
  ]);
  expect(named(elements, 'testsuite')).toMatchObject([
    { attributes: { name: 'Bank 1.0.0', tests: '6', failures: '3', errors: '1', skipped: '1' } },
  ]);
  expect(named(elements, 'failure')[1].text).toContain('\nleft 44, right 45, with amount = 10');
  expect(elements.at(-1).text).toContain('not checked: temporal');
});

it('gives no two tests one name', () => {
  const clauses = ['a', 'a (2)', 'a', 'a'].map((expression) => clause(1, 'violated', { expression }));
  const cases = named(readXml(formatResult(buildResult({ clauses }), 'junit')), 'testcase');
  expect(new Set(cases.map(({ attributes }) => attributes.name)).size).toBe(5);
});
