import { buildResult } from '@isl-lang/evidence';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { named, readMarkdown } from '../../../tooling/support/readers.js';
import { formatResult } from '../src/index.js';
import { MIXED, many } from './sample.js';

it('starts with the verdict, and folds only the proven clauses away', () => {
  const elements = readMarkdown(formatResult(MIXED, 'markdown'));
  expect(elements[0]).toMatchObject({ name: 'h2', text: '✗ FAILED: 1 clause violated' });
  const statuses = named(elements, 'td').filter((_, index) => index % 3 === 0);
  expect(statuses.map(({ text }) => text.slice(2))).toEqual([
    'error',
    'violated',
    'unproven',
    'warning',
    'waived',
    'proven',
  ]);
  expect(named(elements, 'details')[0].text).toMatch(/^\s*1 proven clause.*held on 12 calls/s);
  expect(named(elements, 'details')[0].text).not.toContain('violated');
  expect(named(elements, 'li').map(({ text }) => text)).toContain('Basis: 1 held on the recorded calls');
});

it('fits a step summary', () => {
  const clauses = many(3000, 'violated', { reason: 'é'.repeat(900) });
  const bytes = Buffer.byteLength(formatResult(buildResult({ clauses }), 'markdown'));
  expect(bytes).toBeLessThanOrEqual(1024 * 1024);
  expect(bytes).toBeGreaterThan(1000 * 1024);
});

it('keeps to any size, drops proven rows first, and accounts for every row', () => {
  const result = buildResult({ clauses: [...many(10, 'proven', { reason: '😀' }), ...many(10, 'violated')] });
  fc.assert(
    fc.property(fc.integer({ min: 500, max: 3000 }), (maxBytes) => {
      const text = formatResult(result, 'markdown', { maxBytes });
      const rows = (kind) => text.split(`&nbsp;${kind}`).length - 1;
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
      expect(rows('violated') + rows('proven') + Number(/(\d+) more row/.exec(text)?.[1] ?? 0)).toBe(20);
      expect(rows('proven') === 0 || rows('violated') === 10).toBe(true);
    }),
  );
  expect(formatResult(result, 'markdown', { maxBytes: 0 })).toMatch(/^## ✗ FAILED/);
});
